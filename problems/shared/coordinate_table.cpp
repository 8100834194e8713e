#include "place_files.hpp"

namespace shared {
namespace {

/// Maps have the latitude as their y, and people say it first. So where x comes first, only the numbers can tell.
bool has_latitude_in_y(const Layout& layout, const std::vector<Point>& points) {
  const auto is_beyond = [&](std::size_t axis) {
    return std::ranges::any_of(points, [&](const Point& point) { return std::abs(point[axis]) > 90; });
  };
  if (layout.column("y") < layout.column("x") || !layout.has_headings()) return layout.column("y") < layout.column("x");
  if (is_beyond(0) || is_beyond(1)) return is_beyond(0);
  const auto option = [&](const char* x, const char* y) {
    Layout other = layout;
    for (Layout::Column& one : other.columns)
      one.role = one.role == "x" ? x : one.role == "y" ? y : one.role == "z" ? "skip" : one.role;
    return other.as_option();
  };
  layout.fail("either x or y may be the latitude; give " + option("longitude", "latitude") + " or " +
              option("latitude", "longitude"));
}

}  // namespace

Role place_name_role() {
  return {"name",
          {"town", "city", "customer", "client", "place", "location", "label", "stop", "site", "id", "node", "city id",
           "node id", "cust no", "customer id"}};
}

std::optional<Layout> find_coordinates(std::string_view text, const std::string& source, const Reading& reading,
                                       const std::vector<Role>& others) {
  const auto find_with = [&](std::vector<Role> roles) {
    roles.push_back(place_name_role());
    roles.insert(roles.end(), others.begin(), others.end());
    return metaopt::detail::find_layout(text, source, roles, reading.table);
  };
  const std::vector<Role> on_plane{
      {"x", {"xcoord", "easting"}}, {"y", {"ycoord", "northing"}}, {"z", {"zcoord"}, Role::optional_number}};
  const std::vector<Role> on_globe{{"latitude", {"lat"}}, {"longitude", {"lon", "lng", "long"}}};
  if (!reading.table.columns.empty())
    return find_with(reading.names("lon") || reading.names("lng") ? on_globe : on_plane);
  const std::optional<Layout> plane = find_with(on_plane);
  const std::optional<Layout> globe = find_with(on_globe);
  if (plane && globe && !reading.metric())
    refuse(source,
           "the table has both x and y and a latitude and longitude; choose with --distance exact or --distance "
           "great-circle");
  // Beside LatD and LatM, a heading LatS is no plural.
  const auto has_minutes = [](const Layout::Column& column) { return metaopt::Label(column.heading).is("latm"); };
  if (globe && std::ranges::any_of(globe->columns, has_minutes))
    refuse(source, "the table has degrees, minutes and seconds; convert them to decimal degrees");
  return globe && (!plane || reading.metric() == Metric::great_circle) ? globe : plane;
}

Places read_coordinates(const Layout& layout, const Reading& reading, std::size_t most,
                        const std::function<void(const TableReader&)>& visit, std::optional<Point> last) {
  const bool has_degrees = layout.has("latitude");
  const Metric metric = reading.metric().value_or(has_degrees ? Metric::great_circle : Metric::exact);
  const bool on_globe = metric == Metric::great_circle;
  Places places;
  TableReader table(layout);
  while (table.next()) {
    if (places.points.size() == most) table.fail("there are more than " + std::to_string(most) + " places");
    const Point point{table.number(has_degrees ? "latitude" : "x"), table.number(has_degrees ? "longitude" : "y"),
                      table.has("z") && !on_globe ? table.number("z") : 0};
    if (std::ranges::any_of(point, [](double value) { return std::abs(value) > greatest_coordinate; }))
      table.fail("a coordinate is outside -1e9 to 1e9");
    if (on_globe && has_degrees && !is_on_globe(point)) table.fail(beyond_globe);
    places.points.push_back(point);
    if (table.has("name")) places.names.push_back(table.text("name"));
    if (visit) visit(table);
  }
  if (places.points.empty()) table.fail("the table has no rows");
  if (last) places.points.push_back(*last);
  places.size = places.points.size();
  places.layout = layout.description();

  const bool is_unsaid = reading.distance == Reading::Distance::automatic && reading.table.columns.empty();
  if (!on_globe && is_unsaid) refuse_likely_degrees(places.points, layout.source, layout.has_headings());
  const bool swaps = has_degrees ? !on_globe : on_globe && has_latitude_in_y(layout, places.points);
  for (std::size_t at = 0; swaps && at < places.size; ++at) std::swap(places.points[at][0], places.points[at][1]);
  if (on_globe && !has_degrees)
    places.layout += swaps ? ", of which y is the latitude" : ", of which x is the latitude";
  if (on_globe && !std::ranges::all_of(places.points, is_on_globe)) layout.fail(beyond_globe);
  places.use_metric(metric);
  return places;
}

}  // namespace shared
