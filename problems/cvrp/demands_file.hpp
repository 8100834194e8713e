#pragma once

#include <unordered_map>

#include "customer_rows.hpp"

namespace cvrp {

/// Has the rows give their demands in the order of the places, by name if both have names. A place without a row has
/// none.
inline void read_demands(Instance& instance, CustomerRows& rows, const Reading& reading) {
  const std::string text = metaopt::read_text_file(reading.demands, 2 * most_customers);
  std::vector<Role> roles = customer_roles();
  roles.push_back(shared::place_name_role());
  const std::optional<Layout> layout = metaopt::detail::find_layout(text, reading.demands, roles, reading.table);
  if (!layout)
    refuse(reading.demands, "there is no heading 'demand'; give each column's role, as in --columns name,demand");
  check_columns(*layout);
  std::vector<std::string>& names = instance.places.names;
  const bool by_name = layout->has("name") && !names.empty();
  std::unordered_map<std::string, std::size_t> place_called;
  for (std::size_t place = 0; place < names.size(); ++place)
    place_called.emplace(shared::loose_spelling(names[place]), place);
  std::vector<std::optional<TableReader>> at_place(instance.places.size);
  TableReader table(*layout);
  for (std::size_t count = 0; table.next(); ++count) {
    const auto found = place_called.find(shared::loose_spelling(table.text("name")));
    if (by_name && found == place_called.end())
      table.fail("the distances have no place called " + excerpt(table.text("name")));
    const std::size_t place = by_name ? found->second : count;
    if (place >= at_place.size()) table.fail("there are more rows than places");
    if (std::exchange(at_place[place], table)) table.fail(excerpt(table.text("name")) + " comes twice");
    if (!by_name && layout->has("name")) names.push_back(table.text("name"));
  }
  const auto missing = std::ranges::count(at_place, false, &std::optional<TableReader>::has_value);
  if (missing > (by_name ? 1 : 0))
    table.fail(std::to_string(missing) +
               " of the places have no row; each needs one, and the depot's has the demand 0");
  instance.has_times = has_times(*layout);
  for (std::size_t place = 0; place < at_place.size(); ++place) {
    const std::optional<TableReader>& row = at_place[place];
    row ? rows.add(*row) : rows.add_place(reading.demands + ", for " + excerpt(names[place]), false);
  }
}

}  // namespace cvrp
