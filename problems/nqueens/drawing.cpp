#include "drawing.hpp"

#include <optional>

#include <metaopt/text_reader.hpp>

namespace nqueens {
namespace {

/// A line's squares in lower case, without what may stand between them.
std::string squares_of(std::string_view line) {
  std::string squares = metaopt::lower_case(line);
  std::erase_if(squares,
                [](char letter) { return std::string_view(" \t,;|\"").find(letter) != std::string_view::npos; });
  return squares;
}

/// The squares of a spreadsheet's row, in which an empty cell is free; nothing if some cell holds more than a square.
std::optional<std::string> cells_of(std::string_view line, char separator) {
  std::string squares;
  for (std::size_t begin = 0; begin <= line.size();) {
    const std::size_t end = std::min(line.find(separator, begin), line.size());
    const std::string cell = squares_of(line.substr(begin, end - begin));
    if (cell.size() > 1) return std::nullopt;
    squares += cell.empty() ? "." : cell;
    begin = end + 1;
  }
  return squares;
}

/// A line that is mostly something else than squares, as opposed to a row with a slip in it.
bool is_title(const std::string& squares) {
  const auto fitting =
      std::ranges::count_if(squares, [](char letter) { return letter == '.' || letter == 'q' || letter == 'x'; });
  return 2 * fitting < std::ssize(squares);
}

/// The rows as typed, or as the cells between a separator.
Drawing read_rows(std::string_view text, std::optional<char> separator) {
  Drawing drawing;
  for (std::size_t number = 1; !text.empty(); ++number) {
    // TextReader would trim the tabs that delimit empty cells.
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(text.size(), line.size() + (text.substr(line.size()).starts_with("\r\n") ? 2 : 1)));
    drawing.last_line = number;
    const std::string_view content = line.substr(0, line.find('#'));
    if (drawing.hash_line == 0 && line.find('#') != std::string_view::npos) {
      const std::string all = squares_of(line);
      const bool only_squares = all.find_first_not_of(".qx#") == std::string::npos;
      if (only_squares && all.find_first_not_of('#') != std::string::npos) drawing.hash_line = number;
    }
    std::string squares = squares_of(metaopt::trimmed(content));
    if (drawing.rows.empty() && is_title(squares)) continue;
    if (separator && content.find(*separator) != std::string_view::npos) {
      squares = cells_of(content, *separator).value_or(squares);
    }
    if (!squares.empty()) drawing.rows.push_back({std::move(squares), number});
  }
  return drawing;
}

}  // namespace

// Empty cells count if that makes the board square, so that a typed row may still end with a comma.
Drawing read_drawing(std::string_view text) {
  std::optional<Drawing> ragged;
  for (const char separator : {',', ';', '\t'}) {
    if (text.find(separator) == std::string_view::npos) continue;
    Drawing cells = read_rows(text, separator);
    if (cells.is_square()) return cells;
    if (!ragged && text.find(std::string(2, separator)) != std::string_view::npos) ragged = std::move(cells);
  }
  Drawing typed = read_rows(text, std::nullopt);
  // A sheet whose only mark is one Q, and that lost a row, must not pass as a board of one square.
  return ragged && (!typed.is_square() || typed.rows.size() == 1) ? std::move(*ragged) : std::move(typed);
}

}  // namespace nqueens
