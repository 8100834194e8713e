#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "columns.hpp"
#include "names.hpp"
#include "places.hpp"

// The files of tours and of routes. The readers throw metaopt::InputError with `source`, the line and the cause.

namespace shared {

/// What the user has said of the file.
struct Reading {
  enum class Distance { automatic, file, exact, great_circle, rounded, tenths };

  void declare(metaopt::Parameters& parameters);
  /// The one that --distance names, if it does.
  [[nodiscard]] std::optional<Metric> metric() const;
  /// Whether --columns mentions it.
  [[nodiscard]] bool names(const char* role) const {
    return metaopt::lower_case(table.columns).find(role) != std::string::npos;
  }
  /// Refuses the options that are for another kind of file.
  void require_fit(const Places& places, const std::string& source) const;

  Distance distance = Distance::automatic;
  std::optional<double> no_road;  ///< the number that a matrix has for a missing road
  LetterCase letter_case = LetterCase::automatic;
  metaopt::TableOptions table;
};

/// With plain spaces for the no-break ones of a web page. Refuses an empty file.
std::string read_place_file(const std::string& path);

/// A TSPLIB file, with what CVRPLIB adds.
struct LibraryFile {
  Places places;
  std::map<std::string, double> numbers;          ///< by keyword; 0 if it is absent
  std::vector<Point> demands, services, windows;  ///< by place
  std::vector<City> depots;
};

bool is_tsplib(std::string_view text);
LibraryFile read_tsplib(std::string_view text, const std::string& source, const Reading& reading, bool has_vehicles);

/// Once `matrix` has the file's numbers, of which some may stand for missing roads.
void use_matrix(Places& places, const Reading& reading, const std::string& source);
/// A matrix, or a list of roads with their lengths; nothing if the text is neither.
std::optional<Places> read_distances(std::string_view text, const std::string& source, const Reading& reading);

Role place_name_role();
/// A table with x and y or a latitude and a longitude, and these other roles.
std::optional<Layout> find_coordinates(std::string_view text, const std::string& source, const Reading& reading,
                                       const std::vector<Role>& others);
/// Calls `visit` on each row. `last` is one more place, with x or the latitude first.
Places read_coordinates(const Layout& layout, const Reading& reading, std::size_t most,
                        const std::function<void(const TableReader&)>& visit = {}, std::optional<Point> last = {});

/// Refuses points on a plane that may well be degrees. If the file calls them x and y, that takes stronger signs.
void refuse_likely_degrees(const std::vector<Point>& points, const std::string& source, bool is_called_plane);

}  // namespace shared
