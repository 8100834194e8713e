#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

/// The rows of a board as someone typed them or a spreadsheet saved them, not yet checked.
struct Drawing {
  struct Row {
    std::string squares;  ///< in lower case
    std::size_t line;
  };

  std::vector<Row> rows;
  std::size_t last_line = 1;
  std::size_t hash_line = 0;  ///< the first whose comment is nothing but squares and #; 0 if there is none

  [[nodiscard]] bool is_square() const {
    return !rows.empty() &&
           std::ranges::all_of(rows, [&](const Row& row) { return row.squares.size() == rows.size(); });
  }
};

Drawing read_drawing(std::string_view text);

}  // namespace nqueens
