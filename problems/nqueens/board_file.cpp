#include <algorithm>
#include <map>
#include <metaopt/text_reader.hpp>
#include <optional>

#include "board.hpp"
#include "drawing.hpp"

namespace nqueens {
namespace {

using metaopt::excerpt;
using metaopt::lower_case;
using metaopt::TextReader;

Board board_of(std::size_t size, const std::string& where) {
  if (size >= 1 && size <= Board::largest_with_restrictions) return Board(size);
  throw metaopt::InputError(where + ": a board from a file has from 1 to " +
                            std::to_string(Board::largest_with_restrictions) + " rows, not " + std::to_string(size));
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
    const bool is_mark = word_.find_first_of("[];") == 0;
    const std::string_view token = word_.substr(0, is_mark ? 1 : word_.find_first_of("[]$;"));
    word_.remove_prefix(token.size());
    return lower_case(token);
  }

  void expect(const std::string& found, const char* wanted) const {
    if (found == wanted) return;
    reader.fail(std::string("expected '") + wanted + "', but " +
                (found.empty() ? "the file ends" : "found " + excerpt(found)));
  }

  /// The next token, past the index that may end a list: "; int(1..2)".
  std::string next_in_list() {
    std::string token = next();
    if (token != ";") return token;
    while (!token.empty() && token != "]") token = next();
    return token;
  }

  std::string value() {
    const std::string token = next();
    return token == "be" ? next() : token;
  }

  TextReader reader;

 private:
  std::string_view word_;
};

/// The board's size may come later in the file, so this only checks the list if there is no board.
void read_squares(EssenceTokens& tokens, bool are_queens, Board* board) {
  const std::size_t first = are_queens ? 0 : 1;  // as CSPLib counts
  tokens.expect(tokens.value(), "[");
  for (std::string token = tokens.next_in_list(); token != "]"; token = tokens.next_in_list()) {
    tokens.expect(token, token.empty() ? "]" : "[");
    const auto row = tokens.reader.number<std::size_t>(tokens.next(), "a square's row");
    const auto column = tokens.reader.number<std::size_t>(tokens.next(), "a square's column");
    tokens.expect(tokens.next_in_list(), "]");
    if (board == nullptr) continue;
    if (std::max(row - first, column - first) >= board->size())
      tokens.reader.fail("the square [" + std::to_string(row) + "," + std::to_string(column) +
                         "] is not on a board that counts from " + std::to_string(first) + " to " +
                         std::to_string(first + board->size() - 1));
    are_queens ? board->give(column, row) : board->block(column - 1, row - 1);
  }
}

Board read_essence(std::string_view text, const std::string& source) {
  EssenceTokens tokens(text, source);
  std::optional<Board> board;
  std::map<std::string, EssenceTokens> lists;
  std::string token = tokens.next();
  while (!token.empty() && token != "letting") token = tokens.next();  // a `language` line, or a title
  for (; !token.empty(); token = tokens.next()) {
    tokens.expect(token, "letting");
    const std::string name = tokens.next();
    if (name == "n" ? board.has_value() : (name != "blocks" && name != "init") || !lists.emplace(name, tokens).second)
      tokens.reader.fail("expected 'n', and 'blocks' or 'init', once each, not " + excerpt(name));
    if (name == "n") board = board_of(tokens.reader.number<std::size_t>(tokens.value(), "n"), tokens.reader.where());
    if (name != "n") read_squares(tokens, name == "init", nullptr);
  }
  if (!board) tokens.reader.fail("the file ends without 'letting n'");
  if (lists.empty()) tokens.reader.fail("the file ends without 'letting blocks' or 'letting init'");
  for (auto& [name, list] : lists) read_squares(list, name == "init", &*board);
  return std::move(*board);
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
  Board board = board_of(width, source + ":" + std::to_string(drawing.rows.front().line));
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
    for (std::size_t column = 0; column < width; ++column) {
      if (squares[column] == 'x') board.block(column, row);
      if (squares[column] == 'q') board.give(column, row);
    }
  }
  if (drawing.rows.size() < width) {
    throw refusal(drawing.last_line,
                  "the board ends after " + std::to_string(drawing.rows.size()) + " of its " + size + " rows");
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
