#pragma once

#include <algorithm>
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
    for (std::size_t row = 0; row < rows.size(); row += width) {
      std::size_t i = 0;
      while (i < width && scope.domains.may_be(scope.terms[i], rows[row + i])) ++i;
      if (i == width) open_rows.push_back(row);
    }
    if (open_rows.empty()) return false;
    std::vector<double> column(open_rows.size());
    for (std::size_t i = 0; i < width; ++i) {
      if (scope.ranges[i].is_fixed()) continue;
      std::ranges::transform(open_rows, column.begin(), [&](std::size_t row) { return rows[row + i]; });
      std::ranges::sort(column);
      const auto is_in_column = [&](double value) { return std::ranges::binary_search(column, value); };
      if (!scope.restrict(i, {column.front(), column.back()}) || !scope.domains.filter(scope.terms[i], is_in_column))
        return false;
    }
    return true;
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
