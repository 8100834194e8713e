#pragma once

#include "../shared/number_rows.hpp"
#include "customer_rows.hpp"

namespace cvrp {

/// Solomon's files have the vehicles and their capacity above the table. Coursera's have the number of rows before
/// those.
inline std::optional<Layout> find_counted(std::string_view text, const std::string& source, const Reading& reading,
                                          Instance& instance) {
  shared::NumberRows head(text, source);
  while (head.next() && head.words.size() < 2) continue;
  if (head.words.empty() || head.words.size() > 3 || reading.table.header == shared::Header::no) return std::nullopt;
  std::vector<Role> roles = customer_roles();
  roles.insert(roles.end(), {{"name"}, {"x"}, {"y"}});
  Layout layout =
      metaopt::detail::empty_layout(text, source, roles, {reading.table.columns, {}, reading.table.decimal});
  if (layout.rows.separator() == '\t') layout.rows = shared::CsvReader(text, ' ');  // tabs only align the columns
  layout.start_at(head.line_number() + 1);
  const bool is_solomons = head.words.size() == 2;
  std::size_t below = 0;
  for (shared::CsvReader row = layout.rows; !is_solomons && layout.next(row);) ++below;
  const std::string above = metaopt::lower_case(text.substr(0, head.at(0).data() - text.data()));
  if (is_solomons ? above.find("capacity") == std::string::npos
                  : head.at(0) != std::to_string(below) || above.find("demand") != std::string::npos)
    return std::nullopt;
  if (!is_solomons && !reading.table.columns.empty() && reading.table.header == shared::Header::automatic)
    layout.ask_for_header(layout.rows, "have the counts and the capacity", "a place");
  instance.vehicles = head.number<std::size_t>(head.at(is_solomons ? 0 : 1), "the number of vehicles");
  instance.capacity = head.number<double>(head.words.back(), "the capacity");
  if (instance.vehicles == 0) head.fail("there are no vehicles");
  return metaopt::detail::assume_layout(layout, is_solomons ? "name,x,y,demand,ready,due,service" : "demand,x,y");
}

}  // namespace cvrp
