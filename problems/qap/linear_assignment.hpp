#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <metaopt/score.hpp>

#include "instance.hpp"

namespace qap {

/// The least sum of one cell from each row and each column, by shortest augmenting paths (the Hungarian method).
inline double cheapest_assignment(const Matrix& costs) {
  const std::size_t size = costs.size();
  const std::size_t none = size;
  struct Column {
    std::size_t row;  ///< assigned to it
    double price = 0;
    double distance = 0;
    std::size_t reached_from = 0;  ///< the column before it on the path
    bool settled = false;
  };
  std::vector<Column> columns(size, {.row = none});

  for (std::size_t new_row = 0; new_row < size; ++new_row) {
    for (Column& column : columns) column = {column.row, column.price, metaopt::infinity, none, false};
    std::size_t last = none;
    for (std::size_t row = new_row; row != none; row = columns[last].row) {
      const double base = last == none ? 0 : columns[last].distance - (costs[row][last] - columns[last].price);
      std::size_t nearest = none;
      for (std::size_t j = 0; j < size; ++j) {
        Column& column = columns[j];
        if (column.settled) continue;
        if (const double distance = base + costs[row][j] - column.price; distance < column.distance) {
          column.distance = distance;
          column.reached_from = last;
        }
        if (nearest == none || column.distance < columns[nearest].distance) nearest = j;
      }
      last = nearest;
      columns[last].settled = true;
    }
    for (Column& column : columns) column.price += column.settled ? column.distance - columns[last].distance : 0;
    for (; last != none; last = columns[last].reached_from) {
      const std::size_t before = columns[last].reached_from;
      columns[last].row = before == none ? new_row : columns[before].row;
    }
  }

  double sum = 0;
  for (std::size_t j = 0; j < size; ++j) sum += costs[columns[j].row][j];
  return sum;
}

}  // namespace qap
