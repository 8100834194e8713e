#include <metaopt/score.hpp>

#include "keywords.hpp"
#include "numbering.hpp"
#include "place_files.hpp"

namespace shared {
namespace {

using metaopt::excerpt;
using metaopt::TextReader;

constexpr std::pair<std::string_view, Metric> weight_types[] = {
    {"EUC_2D", Metric::euclidean},     {"EUC_3D", Metric::euclidean}, {"CEIL_2D", Metric::ceiling},
    {"ATT", Metric::pseudo_euclidean}, {"GEO", Metric::geographic},   {"MAN_2D", Metric::manhattan},
    {"MAN_3D", Metric::manhattan},     {"MAX_2D", Metric::maximum},   {"MAX_3D", Metric::maximum},
    {"EXACT_2D", Metric::exact},       {"EXACT_3D", Metric::exact},   {"GEOM", Metric::metres},
    {"FLOAT_2D", Metric::exact},       {"EXPLICIT", Metric::matrix}};

class LibraryReader {
 public:
  LibraryReader(std::string_view text, const std::string& source, const Reading& reading)
      : keywords_(text, source), source_(source), reading_(reading) {}

  LibraryFile read(bool has_vehicles) {
    if (const std::optional<TextReader> name = keywords_.take("NAME"))
      places_.name = metaopt::trimmed(name->line().substr(name->line().starts_with(':') ? 1 : 0));
    const std::string_view type = has_vehicles
                                      ? keywords_.choose("TYPE", {"CVRP", "ACVRP", "VRP", "DCVRP", "VRPTW", "CVRPTW"})
                                      : keywords_.choose("TYPE", {"TSP", "ATSP"});
    if (std::optional<TextReader> size = keywords_.take("DIMENSION")) {
      places_.size = size->number<std::size_t>(size->word_in_line(), "DIMENSION");
      if (places_.size < 1 || places_.size > most_cities) size->fail("DIMENSION must be from 1 to 1000000");
    }
    read_places();
    if (type == "TSP" && !places_.symmetric)
      refuse(source_, "TYPE is TSP, but the matrix is not symmetric; use TYPE: ATSP");
    has_vehicles ? read_vehicle_rules() : read_fixed_edges();
    // Beside a matrix, only the demands show whether the places are numbered from 0.
    file_.depots = read_cities("DEPOT_SECTION");
    for (City city = 0; city < places_.size && first_number_ == 0; ++city)
      places_.names.push_back(std::to_string(city));
    keywords_.take("DISPLAY_DATA_TYPE");
    pass_over_the_rest(has_vehicles);
    return std::move(file_);
  }

 private:
  void read_places() {
    std::vector<std::string_view> names;
    for (const auto& [name, metric] : weight_types) names.push_back(name);
    // --distance replaces the type, even one that is not known.
    if (std::optional<TextReader> own = Keywords(keywords_).take("EDGE_WEIGHT_TYPE"); own && reading_.metric())
      names.push_back(own->word_in_line());
    const std::string_view type = keywords_.choose("EDGE_WEIGHT_TYPE", names);
    const bool is_solid =
        keywords_.choose("NODE_COORD_TYPE", {"TWOD_COORDS", "THREED_COORDS", "NO_COORDS"}) == "THREED_COORDS";
    if (type.ends_with("2D") && is_solid) refuse(source_, "NODE_COORD_TYPE contradicts EDGE_WEIGHT_TYPE");
    places_.points = read_points("NODE_COORD_SECTION", is_solid || type.ends_with("3D") ? 3 : 2);
    places_.display = read_points("DISPLAY_DATA_SECTION", 2);
    read_weights(type == "EXPLICIT");
    if (reading_.metric() && places_.points.empty()) places_.points.swap(places_.display);
    if (type == "EXPLICIT" && (!reading_.metric() || places_.points.empty())) {
      if (places_.display.empty()) places_.display.swap(places_.points);
      places_.points.clear();
      use_matrix(places_, reading_, source_);
    } else {
      if (places_.points.empty()) keywords_.end.fail("the file ends without a NODE_COORD_SECTION");
      if (type.empty() && !reading_.metric())
        refuse(source_,
               "no EDGE_WEIGHT_TYPE says what the coordinates are; give --distance exact for x and "
               "y, or --distance great-circle for latitude and longitude");
      const Metric metric =
          reading_.metric() ? *reading_.metric() : weight_types[std::ranges::find(names, type) - names.begin()].second;
      refuse_other_coordinates(metric);
      places_.matrix = {};
      places_.use_metric(metric);
    }
  }

  void refuse_other_coordinates(Metric metric) const {
    const std::vector<Point>& points = places_.points;
    const bool asks = reading_.distance == Reading::Distance::automatic;
    const bool on_globe =
        metric == Metric::great_circle || metric == Metric::metres || (metric == Metric::geographic && asks);
    if (!on_globe && asks) refuse_likely_degrees(points, source_, true);
    if (const auto beyond = std::ranges::find_if_not(points, is_on_globe); on_globe && beyond != points.end())
      refuse(source_, "city " + std::to_string(beyond - points.begin() + first_number_) +
                          " has a latitude beyond 90 degrees or a longitude beyond 360; the latitude comes first" +
                          (metric == Metric::geographic ? ". To take the file as it is, give --distance file" : ""));
    const auto has_decimals = [](const Point& point) {
      return std::ranges::any_of(point, [](double angle) {
        const double minutes = 100 * std::abs(angle - std::trunc(angle));
        return minutes > 59.5 || std::abs(minutes - std::round(minutes)) > 1e-6;
      });
    };
    // A few are slips: TSPLIB's own ali535 has them.
    if (metric == Metric::geographic && asks && 10 * std::ranges::count_if(points, has_decimals) > std::ssize(points))
      refuse(source_,
             "GEO takes 48.30 for 48 degrees and 30 minutes, but these look like decimal degrees; give "
             "--distance great-circle if they are, and --distance file if not");
  }

  void read_vehicle_rules() {
    for (const std::string name : {"CAPACITY", "VEHICLES", "DISTANCE", "SERVICE_TIME"}) {
      std::optional<TextReader> reader = keywords_.take(name);
      const double number = file_.numbers[name] = reader ? reader->number<double>(reader->word_in_line(), name) : 0;
      if (reader && (number < 0 || number > greatest_amount)) reader->fail(name + " is outside 0 to 1e12");
    }
    file_.demands = read_points("DEMAND_SECTION", 1, "number");
    file_.services = read_points("SERVICE_TIME_SECTION", 1, "number");
    file_.windows = read_points("TIME_WINDOW_SECTION", 2, "number");
  }

  void read_fixed_edges() {
    const std::vector<City> ends = read_cities("FIXED_EDGES_SECTION");
    for (std::size_t at = 0; at < ends.size(); at += 2) {
      if (at + 1 == ends.size() || !places_.fix_edge(ends[at], ends[at + 1]))
        refuse(source_, "edge " + std::to_string(at / 2 + 1) +
                            " of the FIXED_EDGES_SECTION lacks an end, is no road, or is one too many at its city");
    }
  }

  /// Other programs add keys of their own, and people a title.
  void pass_over_the_rest(bool has_vehicles) const {
    std::string ignored;
    for (auto [word, reader] : keywords_.left) {
      if (Keywords::ends_section(word)) reader.fail("the section " + excerpt(word) + " is not supported");
      const bool is_title = reader.line_number() == 1 && !reader.line().starts_with(':');
      if (has_vehicles && !is_title && metaopt::parse_number<double>(reader.word_in_line()))
        reader.fail(excerpt(word) + " is not supported, and may be a rule; remove the line if it is none");
      if (ignored.size() < 200) ignored.append(ignored.empty() ? "" : ", ").append(excerpt(word));
    }
    if (!ignored.empty()) metaopt::warn(source_ + ": these are no keywords of TSPLIB, and are ignored: " + ignored);
  }

  static std::string_view next_of(TextReader& reader, std::size_t read, std::size_t count, const char* items) {
    const std::string_view word = reader.word();
    if (metaopt::parse_number<double>(word) || !Keywords::ends_section(word)) return word;
    reader.fail("the section ends after " + std::to_string(read) + " of its " + std::to_string(count) + " " + items);
  }

  void require_end(TextReader& reader) const {
    for (std::string_view word = reader.word(); !Keywords::ends_section(word);
         reader.skip_line(), word = reader.word()) {
      if (is_entry(word))
        reader.fail("the section holds more than DIMENSION " + std::to_string(places_.size) + " allows");
    }
  }

  std::vector<City> read_cities(const std::string& section) {
    std::vector<City> cities;
    std::optional<TextReader> reader = keywords_.take(section);
    Numbering numbering{places_.size, first_number_, static_cast<City>(places_.size)};
    std::string_view word;
    while (reader && metaopt::parse_number<double>(word = reader->word()).value_or(-1) != -1)
      cities.push_back(numbering.take(*reader, reader->number<std::int64_t>(word, "a city"), "city") - first_number_);
    if (reader && word != "-1" && !Keywords::ends_section(word))
      reader->fail("the list should end with -1, not " + excerpt(word));
    return cities;
  }

  /// Without a DIMENSION, the first section has a city on each line that starts with a number.
  std::vector<Point> read_points(const std::string& section, std::size_t axes, const std::string& what = "coordinate") {
    std::optional<TextReader> reader = keywords_.take(section);
    if (!reader) return {};
    if (places_.size == 0) {
      for (TextReader ahead = *reader; ahead.next_line() && is_entry(ahead.word_in_line());) ++places_.size;
      if (places_.size < 1 || places_.size > most_cities) reader->fail("a section has from 1 to 1000000 cities");
    }
    std::vector<Point> points(places_.size + 1);
    Numbering numbering{places_.size};
    const double greatest = what == "coordinate" ? greatest_coordinate : greatest_amount;
    for (std::size_t read = 0; read < places_.size; ++read) {
      Point& point = points[numbering.take_once(*reader, next_of(*reader, read, places_.size, "cities"), "city")];
      for (double& value : std::span(point).first(axes)) {
        value = reader->number<double>(reader->word_in_line(), "a " + what);
        if (std::abs(value) > greatest)
          reader->fail("a " + what + " is outside the limit of " + std::to_string(std::llround(greatest)));
      }
      if (!reader->line().empty())
        reader->fail("a city has " + std::to_string(axes) + " " + what + (axes > 1 ? "s" : "") + " here, not more");
    }
    require_end(*reader);
    first_number_ = numbering.first;
    points.erase(first_number_ == 0 ? points.end() - 1 : points.begin());
    return points;
  }

  void read_weights(bool is_explicit) {
    const std::string_view format = keywords_.choose(
        "EDGE_WEIGHT_FORMAT", {"FULL_MATRIX", "UPPER_ROW", "LOWER_ROW", "UPPER_DIAG_ROW", "LOWER_DIAG_ROW", "UPPER_COL",
                               "LOWER_COL", "UPPER_DIAG_COL", "LOWER_DIAG_COL", "FUNCTION"});
    std::optional<TextReader> reader = keywords_.take("EDGE_WEIGHT_SECTION");
    const std::size_t size = places_.size;
    if (!reader && is_explicit) keywords_.end.fail("the file ends without an EDGE_WEIGHT_SECTION");
    if (!reader) return;
    if (!is_explicit || format.empty() || format == "FUNCTION" || size < 1 || size > most_matrix_cities)
      reader->fail("the section needs EDGE_WEIGHT_TYPE: EXPLICIT, its EDGE_WEIGHT_FORMAT, and a DIMENSION up to 10000");
    // A triangle by columns is the other triangle by rows.
    const bool is_full = format == "FULL_MATRIX";
    const bool is_upper = format.starts_with("UPPER") == format.ends_with("ROW");
    const bool has_diagonal = is_full || format.find("DIAG") != std::string_view::npos;
    const std::size_t count = size * (size - 1) / (is_full ? 1 : 2) + (has_diagonal ? size : 0);
    if (count > reader->most_words_left())
      reader->fail("the file is too short for " + std::to_string(count) + " weights");
    metaopt::require_memory(static_cast<double>(size * size * sizeof(double)), "the distance matrix");
    places_.matrix.resize(size * size);
    for (std::size_t row = 0, read = 0; row < size; ++row) {
      for (std::size_t column = 0; column < size; ++column) {
        if (!is_full && !(column == row ? has_diagonal : (column > row) == is_upper)) continue;
        const std::string_view word = next_of(*reader, read++, count, "weights");
        const double weight = marks_no_road(word) ? metaopt::infinity : reader->number<double>(word, "a weight");
        places_.matrix[row * size + column] = weight;
        if (!is_full) places_.matrix[column * size + row] = weight;
      }
    }
    require_end(*reader);
  }

  Keywords keywords_;
  const std::string& source_;
  const Reading& reading_;
  LibraryFile file_;
  Places& places_ = file_.places;
  City first_number_ = 1;
};

}  // namespace

/// By a keyword that no table would have.
bool is_tsplib(std::string_view text) {
  TextReader reader(text, "", ":");
  for (int line = 0; line < 1000 && reader.next_line(); ++line) {
    const std::string word = metaopt::lower_case(reader.word_in_line());
    if (word == "dimension" || word == "edge_weight_type" || word.ends_with("_section")) return true;
  }
  return false;
}

LibraryFile read_tsplib(std::string_view text, const std::string& source, const Reading& reading, bool has_vehicles) {
  if (!reading.table.columns.empty()) refuse(source, "this is TSPLIB's format, and --columns is for tables");
  return LibraryReader(text, source, reading).read(has_vehicles);
}

}  // namespace shared
