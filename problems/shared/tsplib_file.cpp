#include <map>
#include <tuple>

#include <metaopt/score.hpp>
#include <metaopt/services.hpp>

#include "keyword.hpp"
#include "matrix_shape.hpp"
#include "place_files.hpp"

namespace shared {
namespace {

using metaopt::excerpt;

struct WeightType {
  std::string_view name;
  Metric metric;
  std::size_t axes;
};

constexpr WeightType weight_types[] = {
    {"EUC_2D", Metric::euclidean, 2},     {"EUC_3D", Metric::euclidean, 3}, {"CEIL_2D", Metric::ceiling, 2},
    {"ATT", Metric::pseudo_euclidean, 2}, {"GEO", Metric::geographic, 2},   {"MAN_2D", Metric::manhattan, 2},
    {"MAN_3D", Metric::manhattan, 3},     {"MAX_2D", Metric::maximum, 2},   {"MAX_3D", Metric::maximum, 3},
    {"EXACT_2D", Metric::exact, 2},       {"EXACT_3D", Metric::exact, 3},   {"GEOM", Metric::metres, 2},
    {"FLOAT_2D", Metric::exact, 2},       {"EXPLICIT", Metric::matrix, 0}};

/// The parts of each row that a file lists. A triangle by columns is the other triangle by rows.
struct Format {
  std::string_view name;
  bool left;
  bool diagonal;
  bool right;
};

constexpr Format formats[] = {{"FULL_MATRIX", true, true, true},     {"UPPER_ROW", false, false, true},
                              {"LOWER_ROW", true, false, false},     {"UPPER_DIAG_ROW", false, true, true},
                              {"LOWER_DIAG_ROW", true, true, false}, {"UPPER_COL", true, false, false},
                              {"LOWER_COL", false, false, true},     {"UPPER_DIAG_COL", true, true, false},
                              {"LOWER_DIAG_COL", false, true, true}, {"FUNCTION", false, false, false}};

struct TourType {
  std::string_view name;
  bool symmetric;
};

constexpr TourType tour_types[] = {{"TSP", true}, {"ATSP", false}};
constexpr TourType route_types[] = {{"CVRP", false},  {"ACVRP", false}, {"VRP", false},
                                    {"DCVRP", false}, {"VRPTW", false}, {"CVRPTW", false}};

struct CoordinateType {
  std::string_view name;
  std::size_t axes;
};

constexpr CoordinateType coordinate_types[] = {{"TWOD_COORDS", 2}, {"THREED_COORDS", 3}, {"NO_COORDS", 0}};

class LibraryReader {
 public:
  LibraryReader(std::string_view text, const std::string& source, const Reading& reading, bool has_vehicles)
      : reader_(text, source, ":"), source_(source), reading_(reading), has_vehicles_(has_vehicles) {}

  LibraryFile read() {
    while (reader_.next_line()) {
      const Keyword keyword = read_keyword(reader_);
      if (keyword.name == "eof") break;
      if (keyword.name.ends_with("_section")) {
        read_section(keyword);
      } else {
        read_setting(keyword);
      }
    }
    if (!reader_.word().empty()) reader_.fail("the file goes on after EOF");
    const Metric metric = settle_metric();
    if (metric == Metric::matrix) {
      if (places_.matrix.empty()) reader_.fail("the file ends without an EDGE_WEIGHT_SECTION");
      if (places_.display.empty()) places_.display.swap(places_.points);
      places_.points.clear();
    } else if (places_.points.empty()) {
      reader_.fail("the file ends without a NODE_COORD_SECTION");
    }
    refuse_other_coordinates(metric);
    for (City city = 0; city < places_.size && first_number_ == 0; ++city) {
      places_.names.push_back(std::to_string(city));
    }
    places_.use_metric(metric);
    fix_edges();
    if (!ignored_.empty()) metaopt::warn(source_ + ": these are no keywords of TSPLIB, and are ignored: " + ignored_);
    for (const std::int64_t depot : depots_) file_.depots.push_back(city_numbered(depot, "DEPOT_SECTION"));
    return std::move(file_);
  }

 private:
  Metric settle_metric() {
    const std::optional<Metric> wanted = reading_.metric();
    if (!wanted) {
      if (weight_type_ != nullptr) return weight_type_->metric;
      throw metaopt::InputError(source_ +
                                ": no EDGE_WEIGHT_TYPE says what the coordinates are; give --distance exact for x and "
                                "y, or --distance great-circle for latitude and longitude");
    }
    if (places_.points.empty()) places_.points.swap(places_.display);
    if (places_.points.empty() && !places_.matrix.empty()) return Metric::matrix;
    places_.matrix = {};
    places_.symmetric = true;
    return *wanted;
  }

  void refuse_other_coordinates(Metric metric) const {
    const std::vector<Point>& points = places_.points;
    const bool asks = reading_.distance == Reading::Distance::automatic;
    if (metric == Metric::great_circle || metric == Metric::metres || (metric == Metric::geographic && asks)) {
      const auto beyond = std::ranges::find_if_not(points, is_on_globe);
      if (beyond != points.end()) {
        throw metaopt::InputError(
            source_ + ": city " + std::to_string(beyond - points.begin() + first_number_) +
            " has a latitude beyond 90 degrees or a longitude beyond 360; the latitude comes first" +
            (metric == Metric::geographic ? ". To take the file as it is, give --distance file" : ""));
      }
    } else if (asks && metric != Metric::matrix) {
      refuse_likely_degrees(points, source_, true);
    }
    const auto has_decimals = [](const Point& point) {
      return std::ranges::any_of(point, [](double angle) {
        const double minutes = 100 * std::abs(angle - std::trunc(angle));
        return minutes > 59.5 || std::abs(minutes - std::round(minutes)) > 1e-6;
      });
    };
    // A few are slips: TSPLIB's own ali535 has them.
    if (metric != Metric::geographic || !asks || 10 * std::ranges::count_if(points, has_decimals) <= std::ssize(points))
      return;
    throw metaopt::InputError(
        source_ +
        ": GEO takes 48.30 for 48 degrees and 30 minutes, but these look like decimal degrees; give "
        "--distance great-circle if they are, and --distance file if not");
  }

  void read_setting(const Keyword& keyword) {
    const std::string& name = keyword.name;
    if (name == "comment" || name == "display_data_type") return;
    if (name == "name") {
      places_.name = keyword.value;
      return;
    }
    if (metaopt::parse_number<double>(name) && !sections_.empty()) refuse_surplus();
    if (has_vehicles_ && (name == "capacity" || name == "vehicles" || name == "distance" || name == "service_time")) {
      const auto number = reader_.number<double>(reader_.word_in_line(), keyword.as_written);
      if (!file_.numbers.emplace(name, number).second) reader_.fail(excerpt(keyword.as_written) + " comes twice");
      if (number < 0 || number > greatest_amount) reader_.fail(excerpt(keyword.as_written) + " is outside 0 to 1e12");
      return;
    }
    constexpr std::array known{"dimension", "type", "edge_weight_type", "edge_weight_format", "node_coord_type"};
    if (std::ranges::count(known, name) == 0) return ignore(keyword);
    const std::string value = metaopt::lower_case(reader_.word_in_line());  // remarks may follow it
    if (settings_.emplace(name, value).first->second != value) {
      reader_.fail(excerpt(keyword.as_written) + " comes twice, with different values");
    }
    if (name == "dimension") {
      places_.size = reader_.number<std::size_t>(keyword.value, "DIMENSION");
      if (places_.size < 1 || places_.size > most_cities) {
        reader_.fail("DIMENSION must be from 1 to " + std::to_string(most_cities) + ", not " + value);
      }
    } else if (name == "type") {
      tour_type_ =
          has_vehicles_ ? look_up(route_types, "TYPE", value, keyword) : look_up(tour_types, "TYPE", value, keyword);
    } else if (name == "edge_weight_type") {
      const bool is_known = std::ranges::any_of(
          weight_types, [&](const WeightType& type) { return metaopt::lower_case(type.name) == value; });
      if (is_known || !reading_.metric()) {
        weight_type_ = look_up(weight_types, "EDGE_WEIGHT_TYPE", value, keyword, ", or be replaced by --distance");
      }
    } else if (name == "edge_weight_format") {
      format_ = look_up(formats, "EDGE_WEIGHT_FORMAT", value, keyword);
    } else {
      coordinate_type_ = look_up(coordinate_types, "NODE_COORD_TYPE", value, keyword);
    }
    refuse_contradictions();
  }

  /// Other programs add keys of their own, and people a title.
  void ignore(const Keyword& keyword) {
    if (metaopt::parse_number<double>(keyword.name) && !settings_.empty()) {
      reader_.fail("numbers come before any section, such as NODE_COORD_SECTION");
    }
    if (has_vehicles_ && metaopt::parse_number<double>(keyword.value) &&
        (reader_.line().starts_with(':') || !settings_.empty()))
      reader_.fail(excerpt(keyword.as_written) + " is not supported, and may be a rule; remove the line if it is none");
    const bool is_remark = keyword.name.find_first_of("#%") == 0 || keyword.name.empty();
    if (!is_remark && ignored_.size() < 200)
      ignored_.append(ignored_.empty() ? "" : ", ").append(excerpt(keyword.as_written));
  }

  template <class Row, std::size_t Count>
  const Row* look_up(const Row (&table)[Count], const char* what, const std::string& value, const Keyword& keyword,
                     const char* remedy = "") {
    std::string names;
    for (const Row& row : table) {
      if (metaopt::lower_case(row.name) == value) return &row;
      names.append(names.empty() ? "" : ", ").append(row.name);
    }
    reader_.fail(std::string(what) + " " + excerpt(keyword.value) + " is not supported; it can be " + names + remedy);
  }

  [[nodiscard]] bool lists_weights() const { return format_ != nullptr && (format_->left || format_->right); }

  void refuse_contradictions() const {
    if (tour_type_ != nullptr && tour_type_->symmetric && !places_.symmetric) {
      reader_.fail("TYPE is TSP, but the matrix is not symmetric; use TYPE: ATSP");
    }
    if (weight_type_ == nullptr) return;
    const std::string type = " contradicts EDGE_WEIGHT_TYPE " + std::string(weight_type_->name);
    const bool is_explicit = weight_type_->metric == Metric::matrix;
    if (format_ != nullptr && lists_weights() != is_explicit) {
      reader_.fail("EDGE_WEIGHT_FORMAT " + std::string(format_->name) + type);
    }
    if (coordinate_type_ != nullptr && !is_explicit && coordinate_type_->axes != weight_type_->axes) {
      reader_.fail("NODE_COORD_TYPE " + std::string(coordinate_type_->name) + type);
    }
  }

  [[nodiscard]] std::string dimension() const { return "DIMENSION " + std::to_string(places_.size); }
  [[noreturn]] void refuse_surplus() const { reader_.fail("the section holds more than " + dimension() + " allows"); }

  void require_words(std::size_t count) const {
    if (count <= reader_.most_words_left()) return;
    reader_.fail(dimension() + " needs " + std::to_string(count) + " numbers here, more than the file holds");
  }

  /// Refuses the end of the file, or a keyword, where a section should go on.
  void require_more(std::string_view word, std::size_t read, std::size_t count, const char* items) const {
    if (!word.empty() && (metaopt::parse_number<double>(word) || !is_keyword(word))) return;
    reader_.fail("the section ends after " + std::to_string(read) + " of its " + std::to_string(count) + " " + items);
  }

  static bool is_keyword(std::string_view word) {
    const std::string name = metaopt::lower_case(word);
    return name == "eof" || name.ends_with("_section");
  }

  void read_section(const Keyword& keyword) {
    const std::string& name = keyword.name;
    const std::string shown = excerpt(keyword.as_written);
    if (std::ranges::count(sections_, name) > 0) reader_.fail(shown + " comes twice");
    sections_.push_back(name);
    if (name == "edge_weight_section") {
      read_weights();
    } else if (name == "display_data_section") {
      places_.display = read_points(2);
    } else if (name == "node_coord_section") {
      const bool solid = (coordinate_type_ != nullptr && coordinate_type_->axes == 3) ||
                         (weight_type_ != nullptr && weight_type_->axes == 3);
      places_.points = read_points(solid ? 3 : 2);
    } else if (has_vehicles_ &&
               (name == "demand_section" || name == "service_time_section" || name == "time_window_section")) {
      file_.sections[name] = read_points(name == "time_window_section" ? 2 : 1, "number", greatest_amount);
    } else if (!has_vehicles_ && name == "fixed_edges_section") {
      fixed_ends_ = read_list();
    } else if (name == "depot_section") {
      depots_ = read_list();
      if (!has_vehicles_) depots_.clear();  // a round trip passes it wherever it starts
    } else {
      reader_.fail("the section " + shown + " is not supported");
    }
  }

  /// Cities' numbers, up to a -1 or a keyword.
  std::vector<std::int64_t> read_list() {
    std::vector<std::int64_t> numbers;
    while (metaopt::parse_number<double>(metaopt::TextReader(reader_).word())) {
      const auto number = reader_.number<std::int64_t>(reader_.word(), "a city's number");
      if (number == -1) break;
      numbers.push_back(number);
    }
    return numbers;
  }

  [[nodiscard]] City city_numbered(std::int64_t number, const std::string& section) const {
    if (number >= first_number_ && std::cmp_less(number - first_number_, places_.size))
      return static_cast<City>(number - first_number_);
    throw metaopt::InputError(source_ + ": the " + section + " has the city " + std::to_string(number) +
                              ", which does not exist");
  }

  void fix_edges() {
    const std::string section = "FIXED_EDGES_SECTION";
    const auto refuse = [&](const std::string& cause) {
      throw metaopt::InputError(source_ + ": the " + section + " " + cause);
    };
    if (fixed_ends_.size() % 2 != 0) refuse("ends in the middle of an edge");
    for (std::size_t at = 0; at < fixed_ends_.size(); at += 2) {
      const std::int64_t from = fixed_ends_[at];
      const std::int64_t to = fixed_ends_[at + 1];
      if (places_.fix_edge(city_numbered(from, section), city_numbered(to, section))) continue;
      refuse("has the edge " + std::to_string(from) + " " + std::to_string(to) +
             ", which is no road, or is one too many at its city");
    }
  }

  /// Without a DIMENSION before it, the section has a city on each line that starts with a number.
  void count_cities() {
    for (metaopt::TextReader ahead = reader_;
         ahead.next_line() && metaopt::parse_number<double>(ahead.word_in_line());) {
      if (++places_.size > most_cities) {
        reader_.fail("the section has more than " + std::to_string(most_cities) + " cities");
      }
    }
    if (places_.size == 0) reader_.fail("the section has no cities");
    settings_.emplace("dimension", std::to_string(places_.size));
  }

  /// The cities are numbered from 1, or from 0.
  std::vector<Point> read_points(std::size_t axes, const std::string& what = "coordinate",
                                 double greatest = greatest_coordinate) {
    if (places_.size == 0) count_cities();
    const std::size_t size = places_.size;
    require_words(size * (axes + 1));
    std::vector<Point> points(size + 1);
    std::vector<bool> seen(size + 1);
    for (std::size_t read = 0; read < size; ++read) {
      const std::string_view first = reader_.word();
      require_more(first, read, size, "cities");
      const City number = read_city_number(reader_, first, seen);
      for (std::size_t axis = 0; axis < axes; ++axis) {
        const std::string_view word = reader_.word_in_line();
        points[number][axis] = reader_.number<double>(word, "a " + what);
        if (std::abs(points[number][axis]) > greatest) {
          reader_.fail("the " + what + " " + excerpt(word) + " is outside the limit of " +
                       std::to_string(std::llround(greatest)));
        }
      }
      if (!reader_.line().empty())
        reader_.fail("a city has " + std::to_string(axes) + " " + what + (axes > 1 ? "s" : "") + " here, not more");
    }
    first_number_ = seen[0] ? 0 : 1;
    points.erase(seen[0] ? points.end() - 1 : points.begin());
    return points;
  }

  void read_weights() {
    if (places_.size == 0) reader_.fail("DIMENSION must come before the EDGE_WEIGHT_SECTION");
    if (weight_type_ == nullptr || weight_type_->metric != Metric::matrix) {
      reader_.fail("EDGE_WEIGHT_TYPE: EXPLICIT must come before the EDGE_WEIGHT_SECTION");
    }
    if (!lists_weights()) reader_.fail("EDGE_WEIGHT_FORMAT must come before the EDGE_WEIGHT_SECTION");
    const std::size_t size = places_.size;
    if (size > most_matrix_cities) {
      reader_.fail("a matrix can have " + std::to_string(most_matrix_cities) + " cities, not " + dimension());
    }
    const bool full = format_->left && format_->right;
    const std::size_t count = size * (size - 1) / (full ? 1 : 2) + (format_->diagonal ? size : 0);
    require_words(count);
    metaopt::require_memory(static_cast<double>(size * size * sizeof(double)), "the distance matrix");
    places_.matrix.resize(size * size);
    std::size_t read = 0;
    for (std::size_t row = 0; row < size; ++row) {
      for (std::size_t column = 0; column < size; ++column) {
        if (!(column < row ? format_->left : column == row ? format_->diagonal : format_->right)) continue;
        const std::string_view word = reader_.word();
        require_more(word, read++, count, "weights");
        if (row != column) {
          store_weight(row, column, word, full);
        } else if (!marks_no_road(word)) {
          std::ignore = reader_.number<double>(word, "a weight");  // no tour uses the diagonal
        }
      }
    }
    if (!reader_.line().empty()) refuse_surplus();
  }

  void store_weight(std::size_t row, std::size_t column, std::string_view word, bool full) {
    double weight = marks_no_road(word) ? metaopt::infinity : reader_.number<double>(word, "a weight");
    if (means_no_road(weight, reading_.no_road)) {
      weight = metaopt::infinity;
    } else if (std::abs(weight) > greatest_weight) {
      reader_.fail("the weight " + excerpt(word) +
                   " is outside -1e11 to 1e11; if it means no road, give it as --no-road");
    }
    places_.matrix[row * places_.size + column] = weight;
    double& mirrored = places_.matrix[column * places_.size + row];
    if (!full) {
      mirrored = weight;
    } else if (column < row && mirrored != weight && places_.symmetric) {
      places_.symmetric = false;
      refuse_contradictions();
    }
  }

  metaopt::TextReader reader_;
  const std::string& source_;
  const Reading& reading_;
  bool has_vehicles_;
  LibraryFile file_;
  Places& places_ = file_.places;
  std::vector<std::int64_t> depots_;
  std::int64_t first_number_ = 1;
  std::vector<std::int64_t> fixed_ends_;  ///< two for each edge, as the file numbers them
  std::string ignored_;
  std::map<std::string, std::string> settings_;
  std::vector<std::string> sections_;
  const TourType* tour_type_ = nullptr;
  const WeightType* weight_type_ = nullptr;
  const Format* format_ = nullptr;
  const CoordinateType* coordinate_type_ = nullptr;
};

}  // namespace

/// By a keyword that no table would have.
bool is_tsplib(std::string_view text) {
  metaopt::TextReader reader(text, "", ":");
  for (int line = 0; line < 1000 && reader.next_line(); ++line) {
    const std::string word = metaopt::lower_case(reader.word_in_line());
    if (word == "dimension" || word == "edge_weight_type" || word.ends_with("_section")) return true;
  }
  return false;
}

LibraryFile read_tsplib(std::string_view text, const std::string& source, const Reading& reading, bool has_vehicles) {
  if (!reading.table.columns.empty())
    throw metaopt::InputError(source + " is in TSPLIB's format, and --columns is for tables");
  return LibraryReader(text, source, reading, has_vehicles).read();
}

}  // namespace shared
