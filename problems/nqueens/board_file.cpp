#include <algorithm>
#include <metaopt/text_reader.hpp>
#include <optional>

#include "board.hpp"
#include "drawing.hpp"

namespace nqueens {
namespace {

using metaopt::excerpt;
using metaopt::lower_case;
using metaopt::TextReader;

bool is_supported(std::size_t size) { return size >= 1 && size <= Board::largest_with_restrictions; }

std::string unsupported(std::size_t size) {
  return "a board from a file has from 1 to " + std::to_string(Board::largest_with_restrictions) + " rows, not " +
         std::to_string(size);
}

/// The words and brackets of an Essence' parameter file, without its commas and `$` comments.
class EssenceTokens {
 public:
  EssenceTokens(std::string_view text, const std::string& source) : reader(text, source, ",=") {}

  std::string next() {
    while (word_.empty() || word_.starts_with('$')) {
      if (!word_.empty()) reader.skip_line();
      word_ = reader.word();
      if (word_.empty()) return "";
    }
    const std::string_view token = word_.substr(0, std::max<std::size_t>(word_.find_first_of("[]$"), 1));
    word_.remove_prefix(token.size());
    return lower_case(token);
  }

  void expect(const std::string& found, const char* wanted) const {
    if (found == wanted) return;
    reader.fail(std::string("expected '") + wanted + "', but " +
                (found.empty() ? "the file ends" : "found " + excerpt(found)));
  }

  std::string value() {
    const std::string token = next();
    return token == "be" ? next() : token;
  }

  TextReader reader;

 private:
  std::string_view word_;
};

struct Square {
  std::size_t row;
  std::size_t column;
  std::size_t line;
};

std::vector<Square> read_blocks(EssenceTokens& tokens) {
  std::vector<Square> squares;
  tokens.expect(tokens.value(), "[");
  for (std::string token = tokens.next(); token != "]"; token = tokens.next()) {
    tokens.expect(token, token.empty() ? "]" : "[");
    const auto row = tokens.reader.number<std::size_t>(tokens.next(), "a blocked square's row");
    const auto column = tokens.reader.number<std::size_t>(tokens.next(), "a blocked square's column");
    tokens.expect(tokens.next(), "]");
    squares.push_back({row, column, tokens.reader.line_number()});
  }
  return squares;
}

Board read_essence(std::string_view text, const std::string& source) {
  EssenceTokens tokens(text, source);
  std::optional<std::size_t> size;
  std::optional<std::vector<Square>> blocks;
  std::string token = tokens.next();
  while (!token.empty() && token != "letting") token = tokens.next();  // a `language` line, or a title
  for (; !token.empty(); token = tokens.next()) {
    tokens.expect(token, "letting");
    const std::string name = tokens.next();
    if (name == "n" && !size) {
      size = tokens.reader.number<std::size_t>(tokens.value(), "n");
      if (!is_supported(*size)) tokens.reader.fail(unsupported(*size));
    } else if (name == "blocks" && !blocks) {
      blocks = read_blocks(tokens);
    } else {
      tokens.reader.fail("expected 'n' and 'blocks' once each, not " + excerpt(name));
    }
  }
  if (!size || !blocks)
    tokens.reader.fail(std::string("the file ends without 'letting ") + (size ? "blocks" : "n") + "'");
  Board board(*size);
  for (const auto& [row, column, line] : *blocks) {
    if (std::min(row, column) < 1 || std::max(row, column) > *size) {
      throw metaopt::InputError(source + ":" + std::to_string(line) + ": the square [" + std::to_string(row) + "," +
                                std::to_string(column) + "] is not on a board that counts from 1 to " +
                                std::to_string(*size));
    }
    board.block(column - 1, row - 1);
  }
  return board;
}

Board read_typed(std::string_view text, const std::string& source) {
  const Drawing drawing = read_drawing(text);
  const auto refusal = [&](std::size_t line, const std::string& cause) {
    return metaopt::InputError(source + ":" + std::to_string(line) + ": " + cause);
  };
  if (drawing.hash_line != 0 && !drawing.is_square()) {
    throw refusal(drawing.hash_line, "# starts a comment; write X for a blocked square");
  }
  if (drawing.rows.empty()) {
    throw refusal(drawing.last_line, "there is no board here: expected rows of Q, X and . or 'letting n = ...'");
  }
  const std::size_t width = drawing.rows.front().squares.size();
  const std::string size = std::to_string(width);
  if (!is_supported(width)) throw refusal(drawing.rows.front().line, unsupported(width));
  for (std::size_t row = 0; row < drawing.rows.size(); ++row) {
    const auto& [squares, line] = drawing.rows[row];
    if (const std::size_t at = squares.find_first_not_of(".qx"); at != std::string::npos) {
      throw refusal(line, "a square is Q (a queen), X (blocked) or . (free), not " + excerpt(squares.substr(at)));
    }
    if (squares.size() != width) {
      throw refusal(line, "this row has " + std::to_string(squares.size()) + " squares, but the first has " + size);
    }
    if (row == width)
      throw refusal(line, "a board of " + size + " columns has " + size + " rows, and this is one more");
  }
  if (drawing.rows.size() < width) {
    throw refusal(drawing.last_line,
                  "the board ends after " + std::to_string(drawing.rows.size()) + " of its " + size + " rows");
  }
  Board board(width);
  for (std::size_t row = 0; row < width; ++row) {
    for (std::size_t column = 0; column < width; ++column) {
      if (drawing.rows[row].squares[column] == 'x') board.block(column, row);
      if (drawing.rows[row].squares[column] == 'q') board.give(column, row);
    }
  }
  return board;
}

}  // namespace

Board read_board(std::string_view text, const std::string& source) {
  for (TextReader reader(text, source); reader.next_line();) {
    if (lower_case(reader.word_in_line()) == "letting") return read_essence(text, source);
  }
  return read_typed(text, source);
}

}  // namespace nqueens
