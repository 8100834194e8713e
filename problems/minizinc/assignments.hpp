#pragma once

#include <cmath>
#include <string>
#include <vector>

#include <metaopt/abi/variables.hpp>

#include "flat_model.hpp"

namespace minizinc {

/// Writes a solution as a FlatZinc solver does.
class Assignments {
 public:
  Assignments() = default;
  explicit Assignments(const FlatModel& model) {
    for (const Shown& shown : model.shown) {
      std::string opening = std::string(shown.name) + " = ";
      if (!shown.index_sets.empty()) opening += "array" + std::to_string(shown.index_sets.size()) + "d(";
      for (const auto& [low, high] : shown.index_sets)
        opening += std::to_string(low) + ".." + std::to_string(high) + ", ";
      lines_.push_back({opening, shown.values.size, !shown.index_sets.empty(), shown.is_boolean});
    }
  }

  /// Those that are shown are the first variables, but for empty arrays.
  [[nodiscard]] std::string of(const metaopt::abi::Variables& variables, const void* genome) const {
    std::string text;
    std::size_t variable = 0;
    for (const Line& line : lines_) {
      text.append(line.opening).append(line.is_array ? "[" : "");
      for (std::size_t item = 0; item < line.size; ++item) {
        const double gene = variables.gene(genome, variable, item);
        if (item > 0) text += ", ";
        text += !line.is_boolean ? std::to_string(std::llround(variables.value(variable, gene).number))
                : gene != 0      ? "true"
                                 : "false";
      }
      text += line.is_array ? "]);\n" : ";\n";
      variable += line.size > 0 ? 1 : 0;
    }
    return text;
  }

 private:
  struct Line {
    std::string opening;
    std::size_t size;
    bool is_array, is_boolean;
  };

  std::vector<Line> lines_;
};

}  // namespace minizinc
