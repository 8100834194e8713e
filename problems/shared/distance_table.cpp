#include <metaopt/score.hpp>

#include "matrix.hpp"
#include "place_files.hpp"

namespace shared {
namespace {

using metaopt::infinity;

/// A mileage chart leaves one half empty, and a program fills it with zeros.
bool mirror_if_triangle(Matrix& matrix, std::optional<double> no_road) {
  for (const bool lower_is_empty : {true, false}) {
    const auto half = [&](std::size_t high, std::size_t low, bool lower) -> double& {
      return lower ? matrix.at(high, low) : matrix.at(low, high);
    };
    const double filler = half(1, 0, lower_is_empty);
    bool is_empty = filler == 0 || filler >= 9e18 || filler == no_road;
    for (std::size_t high = 1; high < matrix.size && is_empty; ++high) {
      for (std::size_t low = 0; low < high; ++low) is_empty = is_empty && half(high, low, lower_is_empty) == filler;
    }
    for (std::size_t high = 1; high < matrix.size && is_empty; ++high) {
      for (std::size_t low = 0; low < high; ++low) half(high, low, lower_is_empty) = half(high, low, !lower_is_empty);
    }
    if (is_empty) return true;
  }
  return false;
}

/// A 0 is a distance for certain only between two places that are equally far from all others.
void refuse_likely_marks(Matrix& matrix, const std::string& source) {
  const auto row = [&](std::size_t place) { return std::span(&matrix.at(place, 0), matrix.size); };
  for (std::size_t from = 0; from < matrix.size; ++from) {
    const auto first_zero = static_cast<std::size_t>(std::ranges::find(row(from), 0) - row(from).begin());
    for (std::size_t to = 0; to < matrix.size; ++to) {
      const double entry = matrix.at(from, to);
      // Comparing each row with one other is enough, and keeps the time in proportion to the matrix.
      const bool is_twin =
          entry == 0 && matrix.at(to, from) == 0 && (to != first_zero || std::ranges::equal(row(from), row(to)));
      if ((entry != 0 && entry != -1) || is_twin) continue;
      const std::string mark = entry == 0 ? "0" : "-1";
      refuse(source, mark + " may be a distance or mean that there is no road; give --no-road=" + mark +
                         " if it means that, and --distance file if it is a distance");
    }
  }
}

/// A road that is listed once goes both ways, unless others have a length for each direction.
std::optional<Matrix> read_road_list(std::string_view text, const std::string& source, const Reading& reading,
                                     std::string& description) {
  const std::vector<Role> roles{{"from", {"source", "origin", "start", "city1", "node1"}, Role::text},
                                {"to", {"target", "destination", "end", "city2", "node2"}, Role::text},
                                {"distance", {"dist", "length", "km", "miles", "cost", "weight"}}};
  if (!reading.table.columns.empty() && !reading.names("from")) return std::nullopt;
  std::optional<Layout> layout = metaopt::detail::find_layout(text, source, roles, reading.table);
  if (!layout) return std::nullopt;
  const auto is_rule = [](const metaopt::Label& label) {
    return label.has({"time", "minute", "min", "duration", "toll"});
  };
  refuse_ignored_rules(*layout, is_rule, "a road has only one number, its distance");
  description = "a list of roads; " + layout->description();
  if (layout->counts.size() == 2) layout->counts.erase(layout->counts.begin());  // the places, and then the roads
  NameNumbers numbers(reading.letter_case, most_matrix_cities);
  TableReader table(*layout);
  while (table.next()) {
    if (table.text("from").empty() || table.text("to").empty()) table.fail("a road needs two ends");
    for (const char* end : {"from", "to"}) numbers.number_of(table, end);
  }
  const std::size_t size = numbers.names.size();
  if (size < 2) table.fail("the list has no roads");
  metaopt::require_memory(static_cast<double>(size * size * sizeof(double)), "a matrix of this size");
  Matrix matrix{size, std::vector<double>(size * size, NAN), numbers.names};
  bool has_directions = false;
  for (table = TableReader(*layout); table.next();) {
    const City from = numbers.number_of(table, "from");
    const City to = numbers.number_of(table, "to");
    const double length = marks_no_road(table.text("distance")) ? infinity : table.number("distance");
    if (std::islessgreater(matrix.at(from, to), length)) table.fail("this road has another length further up");
    has_directions = has_directions || std::islessgreater(matrix.at(to, from), length);
    matrix.at(from, to) = length;
  }
  for (std::size_t at = 0; at < size * size; ++at) {
    const double back = matrix.at(at % size, at / size);
    if (!std::isnan(matrix.entries[at])) continue;
    if (has_directions && std::isfinite(back))
      refuse(source, "some roads have a length for each direction, but that from " +
                         metaopt::excerpt(matrix.names[at / size]) + " to " +
                         metaopt::excerpt(matrix.names[at % size]) + " has none; list it too, with - if it is one-way");
    matrix.entries[at] = std::isnan(back) ? infinity : back;
  }
  return matrix;
}

}  // namespace

void use_matrix(Places& places, const Reading& reading, const std::string& source) {
  for (std::size_t at = 0; at < places.matrix.size(); ++at) {
    // Programs write the largest float, or the largest 64-bit integer, in place of infinity.
    double& entry = places.matrix[at];
    entry = at % (places.size + 1) == 0 ? 0 : entry >= 9e18 || entry == reading.no_road ? infinity : entry;
    if (entry != infinity && std::abs(entry) > greatest_weight)
      refuse(source, "a distance is outside -1e11 to 1e11; if it means no road, give it as --no-road");
  }
  places.use_metric(Metric::matrix);
}

std::optional<Places> read_distances(std::string_view text, const std::string& source, const Reading& reading) {
  std::optional<Matrix> matrix = read_matrix(text, source, reading.table, infinity);
  Places places;
  if (!matrix) matrix = read_road_list(text, source, reading, places.layout);
  if (!matrix) return std::nullopt;
  for (std::size_t place = 0; place < matrix->size; ++place) matrix->at(place, place) = 0;
  if (places.layout.empty() && mirror_if_triangle(*matrix, reading.no_road))
    places.layout = "one triangle, taken for both directions";
  if (!reading.no_road && reading.distance == Reading::Distance::automatic) refuse_likely_marks(*matrix, source);
  places.size = matrix->size;
  places.matrix = std::move(matrix->entries);
  places.names = std::move(matrix->names);
  use_matrix(places, reading, source);
  return places;
}

}  // namespace shared
