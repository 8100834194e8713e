#pragma once

#include <algorithm>
#include <bitset>
#include <span>
#include <vector>

#include "scope.hpp"

namespace declared {

/// How far `allowed` is from holding: the fewest values that differ from those of a row. It has at least one of each.
template <class Cell>
struct Mismatch {
  template <class Number>
  Number value(Operands<Number> values) const {
    return static_cast<Number>(fewest(values.size(), [&](std::size_t i, Cell cell) { return values[i] != cell; }));
  }

  [[nodiscard]] Range bounds(Operands<Range> values) const {
    const std::size_t least =
        fewest(values.size(), [&](std::size_t i, Cell cell) { return !values[i].contains(cell); });
    return {static_cast<double>(least), static_cast<double>(values.size())};
  }

  bool narrow(const Scope& scope) const {
    if (scope.own.high > 0) return true;
    const std::size_t width = scope.terms.size();
    std::vector<std::size_t> open_rows;
    const std::size_t closed = scope.domains.first_flag(scope.node, rows.size() / width);
    scope.domains.for_each_clear(closed, rows.size() / width, [&](std::size_t row) {
      std::size_t i = 0;
      while (i < width && scope.domains.may_be(scope.terms[i], rows[row * width + i])) ++i;
      i == width ? open_rows.push_back(row * width) : scope.domains.set_bit(closed + row);
    });
    if (open_rows.empty()) return false;
    std::vector<double> column(open_rows.size());
    for (std::size_t i = 0; i < width; ++i) {
      if (scope.ranges[i].is_fixed()) continue;
      std::ranges::transform(open_rows, column.begin(), [&](std::size_t row) { return rows[row + i]; });
      if (!keep_only(scope, i, column)) return false;
    }
    return true;
  }

  static bool keep_only(const Scope& scope, std::size_t operand, std::vector<double>& values) {
    constexpr std::size_t most_marked = 1024;
    const auto [least, greatest] = std::ranges::minmax(values);
    const Range range{least, greatest};
    if (!scope.restrict(operand, range)) return false;
    if (range.width() >= most_marked || !std::ranges::all_of(values, is_whole)) {
      std::ranges::sort(values);
      return scope.domains.filter(scope.terms[operand],
                                  [&](double value) { return std::ranges::binary_search(values, value); });
    }
    std::bitset<most_marked> marks;
    for (const double value : values) marks[static_cast<std::size_t>(value - range.low)] = true;
    return scope.domains.filter(scope.terms[operand], [&](double value) {
      return range.contains(value) && marks[static_cast<std::size_t>(value - range.low)];
    });
  }

  template <class Differs>
  std::size_t fewest(std::size_t width, const Differs& differs) const {
    std::size_t least = width;
    for (std::size_t row = 0; row < rows.size() && least > 0; row += width) {
      std::size_t count = 0;
      for (std::size_t i = 0; i < width; ++i) count += differs(i, rows[row + i]) ? 1 : 0;
      least = std::min(least, count);
    }
    return least;
  }

  std::span<const Cell> rows;
};

}  // namespace declared
