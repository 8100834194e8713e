#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_set>
#include <vector>

#include "source.hpp"

namespace declared {

/// A fold as the model's builder wrote it.
struct FoldSource {
  FoldSource(const Source& source, Index fold) {
    const std::span<const Operand> operands = source.words_of(fold);
    const std::size_t slots = operands.size() / 3 - 1;
    variable = node_of(operands[0]);
    list = node_of(operands[1]);
    inputs = operands.subspan(2, slots + 1);
    starts = operands.subspan(3 + slots, slots);
    next = operands.last(slots);
  }

  Index variable = 0;
  Index list = 0;
  std::span<const Operand> inputs;  ///< of its step: the item, and then the state
  std::span<const Operand> starts;
  std::span<const Operand> next;
};

/// In order, the nodes that lead to these operands. It goes only through those for which `is_wanted` holds.
template <class IsWanted>
std::vector<Index> nodes_below(const Source& source, std::span<const Operand> roots, const IsWanted& is_wanted) {
  std::vector<Index> found;
  std::unordered_set<Operand> seen;
  for (std::vector<Operand> open(roots.begin(), roots.end()); !open.empty();) {
    const Operand operand = open.back();
    open.pop_back();
    if (is_number(operand) || !is_wanted(operand) || !seen.insert(operand).second) continue;
    const std::span<const Operand> inner = source.operands_of(found.emplace_back(node_of(operand)));
    open.insert(open.end(), inner.begin(), inner.end());
  }
  std::ranges::sort(found);
  return found;
}

/// The same for two folds only if their steps are written alike. `body` has the nodes that depend on the inputs.
inline std::vector<std::int64_t> spelling_of(const Source& source, const FoldSource& fold,
                                             std::span<const Index> body) {
  std::vector<std::int64_t> words{fold.variable};
  const auto spell = [&](std::span<const Operand> operands) {
    words.push_back(std::ssize(operands));
    for (const Operand operand : operands) {
      const auto place = std::ranges::lower_bound(body, node_of(operand));
      const Operation operation = source.operation_of(operand);
      if (operation == Operation::integer || operation == Operation::real) {
        words.push_back(static_cast<std::int64_t>(operation));
        words.push_back(operation == Operation::real
                            ? std::bit_cast<std::int64_t>(source.number_of<double>(operand))
                            : static_cast<std::int64_t>(source.number_of<long double>(operand)));
      } else {
        const bool is_own = place != body.end() && *place == node_of(operand);
        words.insert(words.end(), {is_own ? -1 : -2, is_own ? place - body.begin() : operand});
      }
    }
  };
  for (const Index node : body) {
    words.push_back(static_cast<std::int64_t>(source.operation(node)));
    spell(source.operands_of(node));
  }
  spell(fold.next);
  return words;
}

}  // namespace declared
