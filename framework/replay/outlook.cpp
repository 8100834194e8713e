#include "replay/outlook.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <metaopt/abi/pruning.hpp>

namespace metaopt::replay {
namespace {

using Variable = report::NamedValues::Variable;

bool is_given(abi::Candidates& root, std::size_t position) {
  std::int32_t gene = 0;
  return root.list(position, &gene, 1) == 1;
}

/// Whether some constraint is about the table's first box and nothing else. It need not read the givens.
bool has_boxes(abi::Candidates& root, const Variable& table, std::size_t side) {
  constexpr std::size_t most_constraints = 2000;
  std::vector<std::uint32_t> box(side * side);
  for (std::size_t cell = 0; cell < side * side; ++cell)
    box[cell] = static_cast<std::uint32_t>(table.first + cell / side * table.shape.columns + cell % side);
  for (std::size_t constraint = 0; root.constraints() <= most_constraints && constraint < root.constraints();
       ++constraint) {
    const abi::Positions read = root.scope(constraint);
    const std::span scope(read.data, read.size);
    const auto is_in_box = [&](std::uint32_t position) { return std::ranges::count(box, position) > 0; };
    const auto is_covered = [&](std::uint32_t position) {
      return std::ranges::count(scope, position) > 0 || is_given(root, position);
    };
    if (scope.size() > 1 && std::ranges::all_of(scope, is_in_box) && std::ranges::all_of(box, is_covered)) return true;
  }
  return false;
}

}  // namespace

Outlook Outlook::at(const Event& event, const Terms& terms) {
  abi::Candidates* tree = event.tree != nullptr && terms.names() ? event.tree->as<abi::Candidates>() : nullptr;
  if (tree == nullptr) return {};
  const report::NamedValues& names = *terms.names();
  const bool is_refused = event.kind == Event::Kind::rejected && tree->culprit() >= 0;
  const abi::Positions read = is_refused ? tree->scope(static_cast<std::size_t>(tree->culprit())) : abi::Positions();
  const std::span scope(read.data, read.size);
  Outlook outlook;
  std::array<std::int32_t, 25> genes{};
  for (const report::NamedValues::Item item : names.items(terms.most_listed())) {
    if (std::ranges::count(scope, names.position(item)) > 0) outlook.rule.push_back(outlook.candidates.size());
    std::vector<std::string> values;
    for (const std::int32_t gene : std::span(genes).first(tree->list(names.position(item), genes.data(), genes.size())))
      values.push_back(base::to_text(names.value(item, gene)));
    outlook.candidates.push_back(joined_genes(values));
  }
  return outlook;
}

void add_grids(Json& trace, const abi::Problem& problem, const Terms& terms) {
  if (!terms.names()) return;
  std::unique_ptr<abi::Tree> tree;
  std::size_t first = 0;
  for (const Variable& variable : terms.names()->variables()) {
    const std::size_t place = std::exchange(first, first + variable.shape.size());
    const auto [dimensions, rows, columns] = variable.shape;
    if (dimensions != 2 || rows * columns == 0 || first > terms.most_listed()) continue;
    if (!tree) tree.reset(problem.tree({.pruning = Pruning::constraint}));
    abi::Candidates* root = tree ? tree->as<abi::Candidates>() : nullptr;
    const auto side = static_cast<std::size_t>(std::lround(std::sqrt(rows)));
    const bool is_sudoku =
        root != nullptr && rows == columns && side * side == rows && has_boxes(*root, variable, side);
    trace["grids"].push_back({{"name", variable.name},
                              {"first", place},
                              {"rows", rows},
                              {"columns", columns},
                              {"box", is_sudoku ? side : 0}});
    for (std::size_t cell = 0; root != nullptr && cell < rows * columns; ++cell) {
      if (is_given(*root, variable.first + cell)) trace["givens"].push_back(place + cell);
    }
  }
}

}  // namespace metaopt::replay
