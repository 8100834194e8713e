#include <map>
#include <tuple>

#include <metaopt/services.hpp>

#include "keyword.hpp"
#include "tsplib.hpp"

namespace tsp {
namespace {

using metaopt::excerpt;

struct WeightType {
  std::string_view name;
  Metric metric;
  std::size_t axes;
};

constexpr WeightType weight_types[] = {{"EUC_2D", Metric::euclidean, 2}, {"EUC_3D", Metric::euclidean, 3},
                                       {"CEIL_2D", Metric::ceiling, 2},  {"ATT", Metric::pseudo_euclidean, 2},
                                       {"GEO", Metric::geographic, 2},   {"MAN_2D", Metric::manhattan, 2},
                                       {"MAN_3D", Metric::manhattan, 3}, {"MAX_2D", Metric::maximum, 2},
                                       {"MAX_3D", Metric::maximum, 3},   {"EXPLICIT", Metric::matrix, 0}};

/// The parts of each row that a file lists. A triangle by columns is the other triangle by rows.
struct Layout {
  std::string_view name;
  bool left;
  bool diagonal;
  bool right;
};

constexpr Layout layouts[] = {{"FULL_MATRIX", true, true, true},     {"UPPER_ROW", false, false, true},
                              {"LOWER_ROW", true, false, false},     {"UPPER_DIAG_ROW", false, true, true},
                              {"LOWER_DIAG_ROW", true, true, false}, {"UPPER_COL", true, false, false},
                              {"LOWER_COL", false, false, true},     {"UPPER_DIAG_COL", true, true, false},
                              {"LOWER_DIAG_COL", false, true, true}, {"FUNCTION", false, false, false}};

struct TourType {
  std::string_view name;
  bool symmetric;
};

constexpr TourType tour_types[] = {{"TSP", true}, {"ATSP", false}};

struct CoordinateType {
  std::string_view name;
  std::size_t axes;
};

constexpr CoordinateType coordinate_types[] = {{"TWOD_COORDS", 2}, {"THREED_COORDS", 3}, {"NO_COORDS", 0}};

class InstanceReader {
 public:
  InstanceReader(std::string_view text, const std::string& source) : reader_(text, source, ":") {}

  Instance read() {
    if (!metaopt::TextReader(reader_).next_line()) reader_.fail("the file is empty");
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
    require_header("the end of the file");
    if (weight_type_->metric == Metric::matrix) {
      if (instance_.matrix.empty()) reader_.fail("the file ends without an EDGE_WEIGHT_SECTION");
      if (instance_.display.empty()) instance_.display.swap(instance_.points);
      instance_.points.clear();
    } else if (instance_.points.empty()) {
      reader_.fail("the file ends without a NODE_COORD_SECTION");
    }
    instance_.metric = weight_type_->metric;
    if (instance_.metric == Metric::geographic) instance_.convert_geographic();
    return std::move(instance_);
  }

 private:
  void read_setting(const Keyword& keyword) {
    const std::string& name = keyword.name;
    if (name == "comment" || name == "display_data_type") return;
    if (name == "name") {
      instance_.name = keyword.value;
      return;
    }
    const std::string value = metaopt::lower_case(reader_.word_in_line());  // remarks may follow it
    if (settings_.emplace(name, value).first->second != value) {
      reader_.fail(excerpt(keyword.as_written) + " comes twice, with different values");
    }
    if (name == "dimension") {
      instance_.size = reader_.number<std::size_t>(keyword.value, "DIMENSION");
      if (instance_.size < 1 || instance_.size > most_cities) {
        reader_.fail("DIMENSION must be from 1 to " + std::to_string(most_cities) + ", not " + value);
      }
    } else if (name == "type") {
      tour_type_ = look_up(tour_types, "TYPE", value, keyword);
    } else if (name == "edge_weight_type") {
      weight_type_ = look_up(weight_types, "EDGE_WEIGHT_TYPE", value, keyword);
    } else if (name == "edge_weight_format") {
      layout_ = look_up(layouts, "EDGE_WEIGHT_FORMAT", value, keyword);
    } else if (name == "node_coord_type") {
      coordinate_type_ = look_up(coordinate_types, "NODE_COORD_TYPE", value, keyword);
    } else if (metaopt::parse_number<double>(name)) {
      if (sections_.empty()) reader_.fail("numbers come before any section; a TSPLIB header must go first");
      refuse_surplus();
    } else {
      reader_.fail(excerpt(keyword.as_written) + " is not a keyword of a TSPLIB .tsp or .atsp file");
    }
    refuse_contradictions();
  }

  template <class Row, std::size_t Count>
  const Row* look_up(const Row (&table)[Count], const char* what, const std::string& value, const Keyword& keyword) {
    std::string names;
    for (const Row& row : table) {
      if (metaopt::lower_case(row.name) == value) return &row;
      names.append(names.empty() ? "" : ", ").append(row.name);
    }
    reader_.fail(std::string(what) + " " + excerpt(keyword.value) + " is not supported; it can be " + names);
  }

  [[nodiscard]] bool lists_weights() const { return layout_ != nullptr && (layout_->left || layout_->right); }

  void refuse_contradictions() const {
    if (tour_type_ != nullptr && tour_type_->symmetric && !instance_.symmetric) {
      reader_.fail("TYPE is TSP, but the matrix is not symmetric; use TYPE: ATSP");
    }
    if (weight_type_ == nullptr) return;
    const std::string type = " contradicts EDGE_WEIGHT_TYPE " + std::string(weight_type_->name);
    const bool is_explicit = weight_type_->metric == Metric::matrix;
    if (layout_ != nullptr && lists_weights() != is_explicit) {
      reader_.fail("EDGE_WEIGHT_FORMAT " + std::string(layout_->name) + type);
    }
    if (coordinate_type_ != nullptr && !is_explicit && coordinate_type_->axes != weight_type_->axes) {
      reader_.fail("NODE_COORD_TYPE " + std::string(coordinate_type_->name) + type);
    }
  }

  void require_header(const std::string& before) const {
    if (instance_.size == 0) reader_.fail("DIMENSION must come before " + before);
    if (weight_type_ == nullptr) reader_.fail("EDGE_WEIGHT_TYPE must come before " + before);
  }

  [[nodiscard]] std::string dimension() const { return "DIMENSION " + std::to_string(instance_.size); }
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
    if (name != "node_coord_section" && name != "display_data_section" && name != "edge_weight_section") {
      reader_.fail("the section " + shown + " is not supported");
    }
    require_header(shown);
    if (std::ranges::count(sections_, name) > 0) reader_.fail(shown + " comes twice");
    sections_.push_back(name);
    if (name == "edge_weight_section") {
      read_matrix();
    } else if (name == "display_data_section") {
      instance_.display = read_points(2);
    } else {
      const bool solid = coordinate_type_ != nullptr && coordinate_type_->axes == 3;
      instance_.points = read_points(solid || weight_type_->axes == 3 ? 3 : 2);
    }
  }

  std::vector<Point> read_points(std::size_t axes) {
    const std::size_t size = instance_.size;
    require_words(size * (axes + 1));
    std::vector<Point> points(size);
    std::vector<bool> seen(size);
    for (std::size_t read = 0; read < size; ++read) {
      const std::string_view first = reader_.word();
      require_more(first, read, size, "cities");
      const City city = read_city(reader_, first, size);
      if (seen[city]) reader_.fail("city " + std::to_string(city + 1) + " comes twice");
      seen[city] = true;
      for (std::size_t axis = 0; axis < axes; ++axis) {
        const std::string_view word = reader_.word_in_line();
        points[city][axis] = reader_.number<double>(word, "a coordinate");
        if (std::abs(points[city][axis]) > greatest_coordinate) {
          reader_.fail("the coordinate " + excerpt(word) + " is outside -1e9 to 1e9");
        }
      }
      if (!reader_.line().empty()) reader_.fail("a city has " + std::to_string(axes) + " coordinates, not more");
    }
    return points;
  }

  void read_matrix() {
    if (weight_type_->metric != Metric::matrix) reader_.fail("EDGE_WEIGHT_SECTION needs EDGE_WEIGHT_TYPE: EXPLICIT");
    if (!lists_weights()) reader_.fail("EDGE_WEIGHT_FORMAT must come before the EDGE_WEIGHT_SECTION");
    const std::size_t size = instance_.size;
    if (size > most_matrix_cities) {
      reader_.fail("a matrix can have " + std::to_string(most_matrix_cities) + " cities, not " + dimension());
    }
    const bool full = layout_->left && layout_->right;
    const std::size_t count = size * (size - 1) / (full ? 1 : 2) + (layout_->diagonal ? size : 0);
    require_words(count);
    metaopt::require_memory(static_cast<double>(size * size * sizeof(double)), "the distance matrix");
    instance_.matrix.resize(size * size);
    std::size_t read = 0;
    for (std::size_t row = 0; row < size; ++row) {
      for (std::size_t column = 0; column < size; ++column) {
        if (!(column < row ? layout_->left : column == row ? layout_->diagonal : layout_->right)) continue;
        const std::string_view word = reader_.word();
        require_more(word, read++, count, "weights");
        if (row != column) {
          store_weight(row, column, word, full);
        } else if (!marks_no_edge(word)) {
          std::ignore = reader_.number<double>(word, "a weight");  // no tour uses the diagonal
        }
      }
    }
    if (!reader_.line().empty()) refuse_surplus();
  }

  static bool marks_no_edge(std::string_view word) {
    const std::string mark = metaopt::lower_case(word.substr(word.starts_with('+') ? 1 : 0));
    return mark == "-" || mark == "--" || mark == "inf" || mark == "infinity" || mark == "∞";
  }

  void store_weight(std::size_t row, std::size_t column, std::string_view word, bool full) {
    const auto weight = reader_.number<double>(word, "a weight");
    if (std::abs(weight) > greatest_weight) reader_.fail("the weight " + excerpt(word) + " is outside -1e11 to 1e11");
    if (weight != std::floor(weight)) instance_.whole = false;
    instance_.matrix[row * instance_.size + column] = weight;
    double& mirrored = instance_.matrix[column * instance_.size + row];
    if (!full) {
      mirrored = weight;
    } else if (column < row && mirrored != weight && instance_.symmetric) {
      instance_.symmetric = false;
      refuse_contradictions();
    }
  }

  metaopt::TextReader reader_;
  Instance instance_;
  std::map<std::string, std::string> settings_;
  std::vector<std::string> sections_;
  const TourType* tour_type_ = nullptr;
  const WeightType* weight_type_ = nullptr;
  const Layout* layout_ = nullptr;
  const CoordinateType* coordinate_type_ = nullptr;
};

}  // namespace

Instance read_instance(std::string_view text, const std::string& source) { return InstanceReader(text, source).read(); }

}  // namespace tsp
