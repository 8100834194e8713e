#include "counted_file.hpp"
#include "demands_file.hpp"

namespace cvrp {
namespace {

std::optional<Point> point_in(const std::string& text) {
  metaopt::TextReader words(text, "", ",;");
  const std::optional<double> first = metaopt::parse_number<double>(words.word());
  const std::optional<double> second = metaopt::parse_number<double>(words.word());
  if (!first || !second || !words.word().empty()) return std::nullopt;
  if (std::max(std::abs(*first), std::abs(*second)) > shared::greatest_coordinate)
    throw metaopt::InputError("--depot is outside -1e9 to 1e9");
  return Point{*first, *second, 0};
}

}  // namespace

Instance read_customer_table(std::string_view text, const std::string& source, const Reading& reading) {
  Instance instance;
  CustomerRows rows(instance);
  const std::optional<Point> depot_point = reading.demands.empty() ? point_in(reading.depot) : std::nullopt;
  if (reading.demands.empty()) {
    std::optional<Layout> layout = find_counted(text, source, reading, instance);
    shared::Reading said = reading;
    if (layout && !said.metric()) said.distance = shared::Reading::Distance::file;
    if (!layout) layout = shared::find_coordinates(text, source, reading, customer_roles());
    if (!layout)
      refuse(source,
             "this is no CVRPLIB file, and no table with the headings x, y and demand; give each "
             "column's role in order, as in --columns name,x,y,demand. For a table of distances, give --demands");
    if (!instance.vehicles) check_columns(*layout);
    instance.has_times = has_times(*layout);
    instance.places = shared::read_coordinates(
        *layout, said, most_customers + 1, [&](const TableReader& table) { rows.add(table); }, depot_point);
  } else {
    Reading of_roads = reading;
    Reading of_demands = reading;
    (reading.names("from") ? of_demands : of_roads).table.columns = "";
    std::optional<shared::Places> places = shared::read_distances(text, source, of_roads);
    if (!places)
      refuse(
          source,
          "this is no matrix, and no list with the headings from, to and distance; --demands goes with one of those");
    instance.places = std::move(*places);
    read_demands(instance, rows, of_demands);
  }
  std::vector<std::string>& names = instance.places.names;
  if (depot_point) rows.add_place(source, true);
  if (depot_point && !names.empty()) names.emplace_back();
  const std::size_t depot = rows.find_depot(names, depot_point ? "" : reading.depot, source);
  instance.places.layout += std::string(instance.places.layout.empty() ? "" : "; ") + "the depot is " +
                            (depot_point     ? "at " + reading.depot
                             : names.empty() ? "row " + std::to_string(depot + 1)
                                             : excerpt(names[depot]));
  make_depot(instance, static_cast<Customer>(depot));
  return instance;
}

}  // namespace cvrp
