// An encoding that metaopt does not know, with a problem and operators for it, in one library:
//   c++ -std=c++20 -O2 -shared -fPIC -I PREFIX/include cells.cpp -o cells.so
//   metaopt --plugin ./cells.so --problem spread --algo ga

#include <algorithm>
#include <metaopt/plugin.hpp>
#include <metaopt/text_reader.hpp>
#include <string>

struct Cell {
  int column;
  int row;
};

using Places = std::span<Cell>;
using ConstPlaces = std::span<const Cell>;

struct Cells {
  static constexpr auto name = "cells";
  static constexpr auto summary = "Cells of a square grid, written column,row";
  using Gene = Cell;

  std::size_t count;
  int side = 10;

  std::size_t length() const { return count; }

  void randomize(Places cells, metaopt::Rng& rng) const {
    for (Cell& cell : cells) {
      cell.column = static_cast<int>(rng.between(1, side));
      cell.row = static_cast<int>(rng.between(1, side));
    }
  }

  bool valid(ConstPlaces cells) const {
    return std::ranges::all_of(cells, [&](Cell cell) {
      return std::min(cell.column, cell.row) >= 1 && std::max(cell.column, cell.row) <= side;
    });
  }

  std::string write(ConstPlaces cells) const {
    std::string text;
    for (const Cell cell : cells) {
      if (!text.empty()) text += ' ';
      text += std::to_string(cell.column) + ',' + std::to_string(cell.row);
    }
    return text;
  }

  void read(std::string_view text, Places cells) const {
    metaopt::TextReader reader(text, "cells", ",");
    for (Cell& cell : cells) {
      cell.column = reader.number<int>(reader.word(), "a column");
      cell.row = reader.number<int>(reader.word(), "a row");
    }
    if (!reader.word().empty()) reader.fail("there are more than " + std::to_string(count) + " cells");
    if (!valid(cells)) reader.fail("a cell lies outside the grid");
  }
};

struct Spread {
  static constexpr auto name = "spread";
  static constexpr auto summary = "Spreads towers over a grid; the objective is the least squared distance of two";
  static constexpr bool maximize = true;
  using Encoding = Cells;

  Cells grid{4};

  void declare(metaopt::Parameters& parameters) {
    parameters.number("n", grid.count, {2, 1000}, "How many towers");
    parameters.number("side", grid.side, {1, 10'000}, "The grid's width and height");
  }

  Cells encoding() const { return grid; }

  double evaluate(ConstPlaces towers) const {
    int least = 2 * grid.side * grid.side;
    for (std::size_t one = 0; one < towers.size(); ++one) {
      for (const Cell other : towers.first(one)) {
        const int across = towers[one].column - other.column;
        const int down = towers[one].row - other.row;
        least = std::min(least, across * across + down * down);
      }
    }
    return least;
  }
};

struct Wander {
  static constexpr auto name = "wander";
  static constexpr auto summary = "Moves one cell a short way";
  using Encoding = Cells;

  void mutate(Places cells, metaopt::Rng& rng, const metaopt::Context<Cells>& context) const {
    Cell& cell = cells[rng.below(cells.size())];
    for (int* coordinate : {&cell.column, &cell.row}) {
      *coordinate = std::clamp(*coordinate + static_cast<int>(rng.between(-2, 2)), 1, context.encoding().side);
    }
  }
};

struct Splice {
  static constexpr auto name = "splice";
  static constexpr auto summary = "Takes the first cells from one parent and the rest from the other";
  using Encoding = Cells;

  void cross(ConstPlaces first, ConstPlaces second, Places child, metaopt::Rng& rng) const {
    std::ranges::copy(second, child.begin());
    std::ranges::copy(first.first(1 + rng.below(first.size() - 1)), child.begin());
  }
};

METAOPT_PLUGIN(Cells, Spread, Wander, Splice)
