#include "picture.hpp"

namespace nqueens {
namespace {

constexpr std::size_t cell = 10;

std::string point(std::size_t column, std::size_t row, std::size_t offset = 0) {
  return std::to_string(column * cell + offset) + " " + std::to_string(row * cell + offset);
}

/// The numbers of the columns above the board and of the rows to its left; on a large board, every few.
std::string numbers_svg(std::size_t size, std::size_t stride) {
  std::string columns;
  std::string rows;
  for (std::size_t number = stride; number <= size; number += stride) {
    const std::string middle_and_text =
        std::to_string(number * cell - cell / 2) + "'>" + std::to_string(number) + "</text>";
    columns += "<text x='" + middle_and_text;
    rows += "<text y='" + middle_and_text;
  }
  const std::string away = std::to_string(4 * stride);
  return "<g class='numbers' fill='#586174' font-family='sans-serif' text-anchor='middle' dominant-baseline='central' "
         "font-size='" +
         std::to_string(5 * stride) + "'><g transform='translate(0 -" + away + ")'>" + columns +
         "</g><g transform='translate(-" + away + ")'>" + rows + "</g></g>";
}

}  // namespace

std::string board_text(const Board& board, std::span<const std::uint32_t> rows) {
  std::string text;
  if (board.size() > 40) return text;
  for (std::size_t row = 0; row < board.size(); ++row) {
    for (std::size_t column = 0; column < board.size(); ++column) {
      text += rows[column] == row ? 'Q' : board.blocked(column, row) ? 'X' : '.';
      text += column + 1 < board.size() ? ' ' : '\n';
    }
  }
  return text;
}

std::string board_matrix(std::span<const std::uint32_t> rows) {
  const std::string queen = std::to_string(rows.size());
  std::string text;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows.size(); ++column) {
      rows[column] == row ? text += queen : text += '0';
      text += column + 1 < rows.size() ? ' ' : '\n';
    }
  }
  return text;
}

std::string board_svg(const Board& board, std::span<const std::uint32_t> rows, std::span<const std::uint8_t> placed) {
  const std::size_t size = board.size();
  if (size > 128) return "";
  const auto stands = [&](std::size_t column) { return placed.empty() || placed[column] != 0; };
  const std::string side = std::to_string(size * cell);
  std::string dark;  // even rows and even columns, which cancel where they cross
  std::string blocks;
  std::string queens;
  std::string attacks;
  std::string marked[5];
  for (std::size_t column = 0; column < size; ++column) {
    if (column % 2 == 1) {
      dark += "M" + point(column, 0) + "h10v" + side + "h-10zM" + point(0, column) + "v10h" + side + "v-10z";
    }
    for (std::size_t row = 0; row < size; ++row) {
      if (board.blocked(column, row)) blocks += "M" + point(column, row) + "h10v10h-10z";
    }
    if (!stands(column)) continue;
    if (!placed.empty() && placed[column] < std::size(marked)) {
      marked[placed[column]] += "M" + point(column, rows[column]) + "h10v10h-10z";
    }
    queens += "M" + point(column, rows[column]) + "m2.4 8.4h5.2l1.2-5.6-2.3 2.7-1.5-3.9-1.5 3.9-2.3-2.7z";
    for (std::size_t other = 0; other < column; ++other) {
      const std::size_t apart = column - other;
      const bool attack =
          rows[other] == rows[column] || rows[other] + apart == rows[column] || rows[column] + apart == rows[other];
      if (attack && stands(other))
        attacks += "M" + point(other, rows[other], cell / 2) + "L" + point(column, rows[column], cell / 2);
    }
  }
  const auto path = [](const std::string& outline, const char* style) {
    return outline.empty() ? "" : "<path " + std::string(style) + " d=\"" + outline + "\"/>";
  };
  const std::size_t stride = size <= 20 ? 1 : size <= 40 ? 2 : 5;
  const std::string corner = "-" + std::to_string(9 * stride) + " ";
  const std::string whole = std::to_string(size * cell + 9 * stride);
  return R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox=")" + corner + corner + whole + " " + whole + "\">" +
         numbers_svg(size, stride) + path("M0 0h" + side + "v" + side + "H0z", R"(fill="#f3ead7")") +
         path(dark, R"(fill="#d3bd97" fill-rule="evenodd")") + path(blocks, R"(class="blocked" fill="#7b8089")") +
         path(marked[2], R"(fill="#8fcbf0")") + path(marked[3], R"(class="refused" fill="#f29a94")") +
         path(marked[4], R"(class="blamed" fill="#fbc947")") +
         path(attacks, R"(class="attacks" stroke="#d1242f" stroke-width="0.7" stroke-linecap="round")") +
         path(queens, R"(class="queens" fill="#1c2433")") + "</svg>";
}

}  // namespace nqueens
