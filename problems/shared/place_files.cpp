#include "place_files.hpp"

#include <metaopt/score.hpp>

namespace shared {

void Reading::declare(metaopt::Parameters& parameters) {
  parameters.choice("distance", distance, {"auto", "file", "exact", "great-circle", "rounded", "tenths"},
                    "How coordinates give distances: as the file says, unrounded, in km between degrees, rounded to "
                    "whole numbers, or cut down to one decimal");
  parameters.number("no-road", no_road, {-metaopt::infinity, metaopt::infinity},
                    "The number that a matrix has where there is no road");
  shared::declare(parameters, letter_case);
  table.declare(parameters);
}

std::optional<Metric> Reading::metric() const {
  constexpr std::array named{Metric::exact, Metric::great_circle, Metric::euclidean, Metric::tenths};
  return distance < Distance::exact ? std::nullopt : std::optional(named[static_cast<std::size_t>(distance) - 2]);
}

void Reading::require_fit(const Places& places, const std::string& source) const {
  if (metric() && places.metric == Metric::matrix)
    throw metaopt::InputError(source + " gives distances, and --distance is for coordinates");
  if (no_road && places.metric != Metric::matrix)
    throw metaopt::InputError(source + " gives coordinates, and --no-road is for a matrix of distances");
}

std::string read_place_file(const std::string& path) {
  std::string text = metaopt::read_text_file(path, most_matrix_cities * most_matrix_cities / 10 + 1000);
  // By way of a filler, so that the text moves only once.
  for (std::size_t at = 0; (at = text.find("\u00A0", at)) != std::string::npos;) text.replace(at, 2, " \x1a");
  std::erase(text, '\x1a');
  if (metaopt::trimmed(text).empty()) throw metaopt::InputError(path + ":1: the file is empty");
  return text;
}

void refuse_likely_degrees(const std::vector<Point>& points, const std::string& source, bool is_called_plane) {
  const auto has_digits = [&](const Point& point) {
    const double scale = is_called_plane ? 100 : 1;
    return std::abs(std::remainder(scale * point[0], 1)) + std::abs(std::remainder(scale * point[1], 1)) > 1e-6;
  };
  const auto may_be_latitude = [&](std::size_t axis) {
    const auto [south, north] = std::ranges::minmax(points, {}, [&](const Point& point) { return point[axis]; });
    const double furthest = std::max(-south[axis], north[axis]);
    const bool is_one_region = north[axis] - south[axis] < furthest / 3;
    return furthest > 1 && furthest <= 90 && (is_one_region || !is_called_plane) &&
           std::ranges::all_of(points,
                               [&](const Point& point) { return std::abs(point[1 - axis]) <= 180 && point[2] == 0; });
  };
  if (points.size() < 3 || std::ranges::none_of(points, has_digits) || !(may_be_latitude(0) || may_be_latitude(1)))
    return;
  refuse(source,
         "the coordinates look like degrees; give --distance great-circle if they are, and "
         "--distance file if they are x and y");
}

}  // namespace shared
