#include "files.hpp"

namespace tsp {
namespace {

using metaopt::Role;
using metaopt::TableReader;
using metaopt::detail::CsvReader;
using Roles = std::vector<Role>;

Role name_role() {
  return {"name", {"town", "city", "place", "location", "label", "stop", "site", "id", "node", "city id", "node id"}};
}

Roles plane_roles() {
  return {name_role(),
          {"x", {"xcoord", "easting"}},
          {"y", {"ycoord", "northing"}},
          {"z", {"zcoord"}, Role::optional_number}};
}

Roles globe_roles() { return {name_role(), {"latitude", {"lat"}}, {"longitude", {"lon", "lng", "long"}}}; }

/// The columns of a table without known headings: two numbers, perhaps with a name or a running number beside them.
std::optional<std::string> columns_by_look(CsvReader rows) {
  std::vector<std::string_view> last;
  std::size_t counted = 0;  // rows in a row whose first cells count up
  for (std::size_t seen = 0; seen < 50 && rows.next();) {
    if (rows.looks_like_comment() || std::ranges::count_if(rows.cells(), metaopt::detail::is_amount) < 2) continue;
    const bool counts_on = !last.empty() && metaopt::parse_number<double>(rows.cell(0)) ==
                                                metaopt::parse_number<double>(last[0]).value_or(-2) + 1;
    counted = counts_on ? counted + 1 : 1;
    last.assign(rows.cells().begin(), rows.cells().begin() + static_cast<std::ptrdiff_t>(rows.used()));
    ++seen;
  }
  std::string look;  // a letter for each number or name; between blanks, a name may be several words
  for (const std::string_view cell : last) {
    const bool continues_name = rows.separator() == CsvReader::blanks && look.ends_with('t');
    look += metaopt::detail::is_amount(cell) ? "n" : continues_name ? "" : "t";
  }
  if (look == "nn") return "x,y";
  if (look == "tnn" || (look == "nnn" && counted > 2)) return "name,x,y";
  if (look == "nnt") return "x,y,name";
  if (look == "ntnn" && counted > 2) return "skip,name,x,y";
  return std::nullopt;
}

TableReader open_table(std::string_view text, const std::string& source, const Reading& reading) {
  TableReader plane(text, source, reading.table);
  TableReader globe = plane;
  const auto refuse = [&](const std::string& cause) {
    throw metaopt::InputError(source + ": " + cause +
                              "; give each column's role in order, as in --columns name,x,y or --columns "
                              "skip,latitude,longitude");
  };
  if (!reading.table.columns.empty()) {
    const std::string list = metaopt::lower_case(reading.table.columns);
    const bool on_globe = list.find("lat") != std::string::npos || list.find("lon") != std::string::npos;
    plane.find_columns(on_globe ? globe_roles() : plane_roles());
    return plane;
  }
  const bool has_plane = plane.find_columns(plane_roles());
  const bool has_globe = globe.find_columns(globe_roles());
  if (has_plane && has_globe && reading.distance == Reading::Distance::automatic) {
    refuse("the table has both x and y and a latitude and longitude");
  }
  // Beside LatD and LatM, a heading LatS is no plural.
  const auto has_minutes = [](std::string_view heading) { return metaopt::Label(heading).is("latm"); };
  if (has_globe && std::ranges::any_of(globe.headings(), has_minutes)) {
    throw metaopt::InputError(source + ": the table has degrees, minutes and seconds; convert them to decimal degrees");
  }
  if (has_globe && (!has_plane || reading.distance == Reading::Distance::great_circle)) return globe;
  if (has_plane) return plane;
  const std::optional<std::string> columns = columns_by_look(plane.rows());
  if (!columns) refuse("this is no TSPLIB file, no square matrix, and no table with x and y or latitude and longitude");
  plane.assume_columns(plane_roles(), *columns);
  // They may well say "Breite" and "Länge", or "cost" and "time".
  if (!plane.headings().empty() && reading.distance == Reading::Distance::automatic) {
    refuse("the headings are not x and y, or latitude and longitude");
  }
  return plane;
}

/// Of a table that says nothing of what its numbers are.
void warn_of_unsaid(const Instance& instance, const std::string& source) {
  const auto [first, second, third] = instance.points.front();
  if (first == static_cast<double>(instance.size - 1) && second == 2 && instance.size > 4) {
    metaopt::warn(source + ": the first row is taken as a city; if it is a count, leave it out with --header yes");
  }
  const auto are_degrees = [&](std::size_t latitude) {
    return std::ranges::all_of(instance.points, [&](const Point& point) {
      return std::abs(point[latitude]) <= 90 && std::abs(point[1 - latitude]) <= 180;
    });
  };
  const bool has_fractions = std::ranges::any_of(instance.points, [](const Point& point) {
    return point[0] != std::trunc(point[0]) || point[1] != std::trunc(point[1]);
  });
  if (has_fractions && std::max(std::abs(first), std::abs(second)) > 1 && (are_degrees(0) || are_degrees(1))) {
    metaopt::warn(source +
                  ": the numbers are taken as x and y; if they are latitude and longitude, give --distance "
                  "great-circle, and if not, --distance exact");
  }
}

/// --distance great-circle takes the latitude first, but maps have it as their y.
void warn_of_axes(const TableReader& table, std::string_view latitude, const std::string& source) {
  std::string other_order;
  for (std::size_t column = 0; column < table.headings().size(); ++column) {
    std::string_view role = table.role_at(column);
    if (role != "name" && role != "skip") role = role == "z" ? "skip" : role == latitude ? "longitude" : "latitude";
    other_order.append(column > 0 ? "," : "").append(role);
  }
  metaopt::warn(source + ": the column " + metaopt::excerpt(table.headings()[table.column(latitude)]) +
                " is taken as the latitude; if it is the longitude, give --columns " + other_order);
}

void warn_of_sums(std::span<const Point> points, const std::string& source) {
  Point sums{};
  for (const Point& point : points.first(points.size() - 1)) sums = {sums[0] + point[0], sums[1] + point[1], 0};
  const auto is_sum = [&](std::size_t axis) {
    return std::abs(sums[axis] - points.back()[axis]) < 1e-6 * std::abs(sums[axis]);
  };
  if (points.size() < 6 || !is_sum(0) || !is_sum(1)) return;
  metaopt::warn(source +
                ": the last row equals the sum of those above, but is taken as a city; remove it if it is none");
}

}  // namespace

Instance read_coordinates(std::string_view text, const std::string& source, const Reading& reading) {
  TableReader table = open_table(text, source, reading);
  const bool has_degrees = table.has("latitude");
  const bool on_globe = reading.distance == Reading::Distance::great_circle ||
                        (has_degrees && reading.distance == Reading::Distance::automatic);
  std::array<std::string_view, 2> axes{"x", "y"};
  if (has_degrees) axes = {"longitude", "latitude"};
  if (on_globe && (has_degrees || table.column("y") < table.column("x"))) std::swap(axes[0], axes[1]);
  const bool is_solid = table.has("z") && !on_globe;

  Instance instance;
  while (table.next()) {
    if (instance.points.size() == most_cities) {
      table.fail("there are more than " + std::to_string(most_cities) + " cities");
    }
    const double first = table.number(axes[0]);
    const double second = table.number(axes[1]);
    const Point point{first, second, is_solid ? table.number("z") : 0};
    if (std::ranges::any_of(point, [](double value) { return std::abs(value) > greatest_coordinate; })) {
      table.fail("a coordinate is outside -1e9 to 1e9");
    }
    if (on_globe && !is_on_globe(point)) {
      table.fail(
          "a latitude is beyond 90 degrees, or a longitude beyond 360; if the longitude comes first, say so "
          "as in --columns name,longitude,latitude");
    }
    instance.points.push_back(point);
    if (table.has("name")) instance.names.push_back(table.text("name"));
  }
  if (instance.points.empty()) table.fail("the table has no cities");
  instance.size = instance.points.size();
  instance.drop_plain_names();
  warn_of_sums(instance.points, source);
  const bool is_unsaid = table.headings().empty() && reading.table.columns.empty();
  if (is_unsaid && reading.distance == Reading::Distance::automatic) warn_of_unsaid(instance, source);

  instance.layout = table.description();
  if (on_globe && !has_degrees) {
    instance.layout += ", of which " + std::string(axes[0]) + " is the latitude";
    if (!table.headings().empty()) warn_of_axes(table, axes[0], source);
  }
  instance.use_metric(on_globe ? Metric::great_circle : Metric::exact);
  return instance;
}

}  // namespace tsp
