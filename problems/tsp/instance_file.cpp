#include "files.hpp"

namespace tsp {
namespace {

using shared::CsvReader;
using shared::Layout;
using shared::Reading;

/// People who cut the header off a TSPLIB file leave its last line.
std::string_view without_eof(std::string_view text) {
  const std::string_view content = metaopt::trimmed(text);
  const std::size_t last_line = content.find_last_of("\r\n") + 1;
  if (metaopt::lower_case(metaopt::trimmed(content.substr(last_line))) != "eof") return text;
  return text.substr(0, content.data() + last_line - text.data());
}

/// The columns of a table without known headings: two numbers, perhaps with a name or a running number beside them.
std::string columns_by_look(CsvReader rows) {
  std::vector<std::string_view> last;
  std::size_t counted = 0;  // rows in a row whose first cells count up
  for (std::size_t seen = 0; seen < 50 && rows.next();) {
    if (rows.looks_like_comment() || rows.numbers() < 2) continue;
    const bool counts_on = !last.empty() && metaopt::parse_number<double>(rows.cell(0)) ==
                                                metaopt::parse_number<double>(last[0]).value_or(-2) + 1;
    counted = counts_on ? counted + 1 : 1;
    last.assign(rows.cells().begin(), rows.cells().begin() + static_cast<std::ptrdiff_t>(rows.used()));
    ++seen;
  }
  std::string look;  // a letter for each number or name; between blanks, a name may be several words
  for (const std::string_view cell : last)
    look += metaopt::detail::is_amount(cell) ? "n" : rows.has_blanks() && look.ends_with('t') ? "" : "t";
  if (look == "nn") return "x,y";
  if (look == "tnn" || (look == "nnn" && counted > 2)) return "name,x,y";
  if (look == "nnt") return "x,y,name";
  return look == "ntnn" && counted > 2 ? "skip,name,x,y" : "";
}

Layout layout_by_look(std::string_view text, const std::string& source, const Reading& reading) {
  const auto refuse = [&](const std::string& cause) {
    shared::refuse(source, cause +
                               "; give each column's role in order, as in --columns name,x,y, --columns "
                               "skip,latitude,longitude or --columns from,to,distance");
  };
  const Layout empty = metaopt::detail::empty_layout(text, source, {{"name"}, {"x"}, {"y"}}, reading.table);
  const std::string columns = columns_by_look(empty.rows);
  if (columns.empty()) refuse("this is no TSPLIB file, no square matrix, and no table with known headings");
  Layout layout = metaopt::detail::assume_layout(empty, columns);
  // They may well say "Breite" and "Länge", or "cost" and "time".
  if (layout.has_headings() && !reading.metric()) refuse("the headings are not x and y, or latitude and longitude");
  return layout;
}

Instance read_table(std::string_view text, const std::string& source, const Reading& reading) {
  if (std::optional<Instance> distances = shared::read_distances(text, source, reading)) return std::move(*distances);
  const std::optional<Layout> headed = shared::find_coordinates(text, source, reading, {});
  const auto is_rule = [](const metaopt::Label& label) {
    return label.has(
        {"demand", "ready", "due", "deadline", "earliest", "latest", "window", "tw", "prize", "readytime", "duedate"});
  };
  if (headed)
    shared::refuse_ignored_rules(*headed, is_rule, "tsp knows only distances, and cvrp has demands and times");
  Instance instance =
      shared::read_coordinates(headed ? *headed : layout_by_look(text, source, reading), reading, most_cities);
  const bool may_count = instance.size > 4 && instance.points[0] == Point{static_cast<double>(instance.size - 1), 2, 0};
  if (may_count && !headed && reading.table.header == shared::Header::automatic)
    shared::refuse(source, "the first row may be a count; if so, give --header yes, and if it is a city, --header no");
  return instance;
}

}  // namespace

Instance read_instance(std::string_view text, const std::string& source, const Reading& reading) {
  Instance instance = shared::is_tsplib(text) ? shared::read_tsplib(text, source, reading, false).places
                                              : read_table(without_eof(text), source, reading);
  reading.require_fit(instance, source);
  instance.drop_plain_names();
  instance.settle_constraints();
  return instance;
}

}  // namespace tsp
