#include <metaopt/declared_model.hpp>

struct Sudoku {
  static constexpr auto name = "sudoku";
  static constexpr auto summary = "A sudoku, given row by row with a dot for each empty cell";

  metaopt::DeclaredModel model;
  std::string clues = "..89.7..5..98....14.3...8...3.2...7.....5..3.8.53....4..7...9...5...........18..2";

  void declare(metaopt::Parameters& parameters) { parameters.text("clues", clues, "81 digits and dots"); }

  void prepare() {
    if (clues.size() != 81 || clues.find_first_not_of(".123456789") != std::string::npos)
      throw metaopt::InputError("--clues needs 81 letters, each a digit from 1 to 9 or a dot");
    const metaopt::Expressions cell = model.integers("cell", {9, 9}, 1, 9);

    metaopt::Expressions givens;
    for (int at = 0; at < 81; ++at) {
      if (clues[at] != '.') givens.push_back(cell(at / 9, at % 9) == clues[at] - '0');
    }
    model.require(givens, "clue");

    metaopt::Expressions rows;
    metaopt::Expressions columns;
    metaopt::Expressions boxes;
    for (std::size_t i = 0; i < 9; ++i) {
      rows.push_back(all_different(cell.row(i)));
      columns.push_back(all_different(cell.column(i)));
      boxes.push_back(all_different(cell.block(i / 3 * 3, i % 3 * 3, {3, 3})));
    }
    model.require(rows, "row");
    model.require(columns, "column");
    model.require(boxes, "box");
  }
};

METAOPT_PLUGIN(Sudoku)
