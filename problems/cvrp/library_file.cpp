#include <algorithm>
#include <set>

#include "files.hpp"

namespace cvrp {
namespace {

using metaopt::excerpt;
using metaopt::lower_case;
using metaopt::TextReader;

/// Moves past any title, to the first line for which is_keyword(its first word, the rest) holds.
template <class IsKeyword>
bool find_line(TextReader& reader, const IsKeyword& is_keyword) {
  for (std::size_t lines = 0; lines < 20 && reader.next_line(); ++lines) {
    TextReader ahead = reader;
    const std::string word = lower_case(ahead.word_in_line());
    if (is_keyword(word, ahead)) return true;
  }
  return false;
}

/// One that a table would not start with.
bool is_telling_keyword(const std::string& word, const TextReader& rest) {
  return word == "dimension" || word == "edge_weight_type" ||
         (rest.line().starts_with(':') && (word == "name" || word == "type" || word == "capacity"));
}

/// Any KEY : NUMBER may be a rule, so it is no title.
bool is_any_keyword(const std::string& word, TextReader rest) {
  return is_telling_keyword(word, rest) ||
         (rest.line().starts_with(':') && metaopt::parse_number<double>(rest.word_in_line()) && rest.line().empty());
}

class LibraryReader {
 public:
  LibraryReader(std::string_view text, const std::string& source) : reader_(text, source, ":") {}

  Instance read() {
    find_line(reader_, is_any_keyword);
    for (std::string_view word = reader_.word(); !word.empty() && lower_case(word) != "eof"; word = reader_.word()) {
      const std::string key = lower_case(word);
      if (key != "comment" && !seen_.insert(key).second) reader_.fail(excerpt(word) + " comes twice");
      key.ends_with("_section") ? read_section(key, word) : read_setting(key, word);
    }
    return assemble();
  }

 private:
  double amount(std::string_view word, const char* what, double least) const {
    const auto number = reader_.number<double>(word, what);
    if (number < least || number > greatest_number) {
      reader_.fail(std::string(what) + " should be from " + number_text(least) + " to 1e12, not " + excerpt(word));
    }
    return number;
  }

  [[noreturn]] void refuse(std::string_view word) const {
    const bool is_number = metaopt::parse_number<double>(word).has_value();
    reader_.fail(is_number ? "there are more numbers than DIMENSION allows"
                           : excerpt(word) + " is not supported: cvrp knows only one depot, demands and a capacity");
  }

  void read_setting(const std::string& key, std::string_view word) {
    const std::string_view value = reader_.word_in_line();
    if (key == "dimension") {
      size_ = reader_.number<std::size_t>(value, "DIMENSION");
      if (size_ < 2 || size_ > most_customers + 1) reader_.fail("DIMENSION should be from 2 to 200,001");
      if (size_ > reader_.most_words_left()) reader_.fail("the file is too short for its DIMENSION");
    } else if (key == "capacity") {
      instance_.capacity = amount(value, "CAPACITY", 1e-6);
    } else if (key == "vehicles") {
      instance_.vehicles = reader_.number<std::size_t>(value, "VEHICLES");
      if (instance_.vehicles == 0) reader_.fail("VEHICLES should be 1 or more");
    } else if (key == "type") {
      const std::string type = lower_case(value);
      if (type != "cvrp" && type != "acvrp" && type != "vrp") other_type_ = value;
    } else if (key == "edge_weight_type") {
      read_metric(value);
    } else if (key == "edge_weight_format") {
      format_ = lower_case(value);
    } else if (key != "name" && key != "comment" && key != "node_coord_type" && key != "display_data_type") {
      refuse(word);
    }
    reader_.skip_line();
  }

  void read_metric(std::string_view value) {
    constexpr std::array<std::pair<std::string_view, Metric>, 5> known{{{"euc_2d", Metric::rounded},
                                                                        {"ceil_2d", Metric::rounded_up},
                                                                        {"exact_2d", Metric::exact},
                                                                        {"float_2d", Metric::exact},
                                                                        {"explicit", Metric::matrix}}};
    const std::string name = lower_case(value);
    const auto* found = std::ranges::find(known, name, [](const auto& entry) { return entry.first; });
    if (found == known.end()) {
      reader_.fail("the EDGE_WEIGHT_TYPE " + excerpt(value) +
                   " is not supported; there are EUC_2D, CEIL_2D, EXACT_2D and EXPLICIT");
    }
    instance_.metric = found->second;
  }

  /// Calls read(node) for each node, after its number.
  template <class Read>
  void for_each_node(const Read& read) {
    std::vector<bool> seen(size_);
    for (std::size_t line = 0; line < size_; ++line) {
      const std::size_t node = read_node(reader_.word());
      if (seen[node]) reader_.fail("node " + std::to_string(node + 1) + " comes twice");
      seen[node] = true;
      read(node);
      if (!reader_.line().empty()) reader_.fail("the line goes on with " + excerpt(reader_.line()));
    }
  }

  [[nodiscard]] std::size_t read_node(std::string_view word) const {
    const auto node = reader_.number<std::size_t>(word, "the number of one of the " + std::to_string(size_) + " nodes");
    if (node < 1 || node > size_)
      reader_.fail("node " + std::to_string(node) + " is outside 1 to " + std::to_string(size_));
    return node - 1;
  }

  void read_section(const std::string& key, std::string_view word) {
    if (size_ == 0) reader_.fail("DIMENSION must come before " + excerpt(word));
    if (key == "node_coord_section" || key == "display_data_section") {
      points_.resize(size_);
      for_each_node([&](std::size_t node) {
        for (const std::size_t axis : {0, 1})
          points_[node][axis] = amount(reader_.word_in_line(), "a coordinate", -greatest_number);
      });
    } else if (key == "demand_section") {
      demands_.resize(size_);
      for_each_node([&](std::size_t node) { demands_[node] = amount(reader_.word_in_line(), "a demand", 0); });
    } else if (key == "depot_section") {
      depot_ = read_node(reader_.word());
      TextReader ahead = reader_;
      const std::optional<double> next = metaopt::parse_number<double>(ahead.word());
      if (next) reader_ = ahead;
      if (next && next != -1) reader_.fail("DEPOT_SECTION has a second depot, and cvrp knows only one");
    } else if (key == "edge_weight_section") {
      read_matrix();
    } else {
      refuse(word);
    }
  }

  void read_matrix() {
    const bool is_full = format_ == "full_matrix";
    const bool is_lower = format_.starts_with("lower") == format_.ends_with("row");
    const std::size_t gap = format_.find("diag") != std::string::npos ? 0 : 1;
    if (!is_full && !format_.starts_with("lower") && !format_.starts_with("upper")) {
      reader_.fail("EDGE_WEIGHT_SECTION needs an EDGE_WEIGHT_FORMAT such as FULL_MATRIX or LOWER_ROW");
    }
    if (size_ * (size_ - 1) / 2 > reader_.most_words_left()) reader_.fail("the file is too short for its matrix");
    metaopt::require_memory(16.0 * static_cast<double>(size_ * size_), "a matrix of this size");
    matrix_.resize(size_ * size_);
    for (std::size_t from = 0; from < size_; ++from) {
      const std::size_t end = is_full || !is_lower ? size_ : from + 1 - gap;
      for (std::size_t to = is_full || is_lower ? 0 : from + gap; to < end; ++to) {
        const std::string_view word = reader_.word();
        matrix_[from * size_ + to] =
            from == to ? 0 * reader_.number<double>(word, "a distance") : amount(word, "a distance", 0);
        if (!is_full) matrix_[to * size_ + from] = matrix_[from * size_ + to];
      }
    }
  }

  Instance assemble() {
    const bool has_matrix = instance_.metric == Metric::matrix;
    if (!other_type_.empty()) reader_.fail("the TYPE is " + excerpt(other_type_) + ", not CVRP");
    if (demands_.empty()) reader_.fail("DEMAND_SECTION is missing");
    if (has_matrix ? matrix_.empty() : points_.empty()) {
      reader_.fail(has_matrix ? "EDGE_WEIGHT_SECTION is missing" : "NODE_COORD_SECTION is missing");
    }
    if (!has_matrix && !matrix_.empty()) reader_.fail("EDGE_WEIGHT_SECTION needs EDGE_WEIGHT_TYPE : EXPLICIT");
    if (demands_[depot_] != 0) reader_.fail("the depot, node " + std::to_string(depot_ + 1) + ", has a demand");
    const auto node_of = [&](std::size_t place) {
      return place + 1 == size_ ? depot_ : place + (place >= depot_ ? 1 : 0);
    };
    for (std::size_t place = 0; place < size_; ++place) {
      if (place + 1 < size_) instance_.demands.push_back(demands_[node_of(place)]);
      if (!points_.empty()) instance_.points.push_back(points_[node_of(place)]);
      for (std::size_t to = 0; has_matrix && to < size_; ++to)
        instance_.matrix.push_back(matrix_[node_of(place) * size_ + node_of(to)]);
    }
    instance_.layout = "CVRPLIB";
    return std::move(instance_);
  }

  TextReader reader_;
  Instance instance_;
  std::set<std::string> seen_;
  std::string other_type_;  ///< refused last, since a section says more of what is wrong
  std::string format_;
  std::size_t size_ = 0;
  std::size_t depot_ = 0;
  // By node.
  std::vector<Point> points_;
  std::vector<double> demands_;
  std::vector<double> matrix_;
};

}  // namespace

bool is_library_file(std::string_view text) {
  TextReader reader(text, "", ":");
  return find_line(reader, is_telling_keyword);
}

Instance read_library_file(std::string_view text, const std::string& source) {
  return LibraryReader(text, source).read();
}

}  // namespace cvrp
