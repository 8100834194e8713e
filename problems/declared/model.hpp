#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include <metaopt/abi/rules.hpp>

#include "network.hpp"
#include "routes/folds.hpp"
#include "tree/domains.hpp"

namespace declared {

/// A declared variable, whose values are so many of the network's variables in a row.
struct Array {
  Index first = 0;
  Index size = 0;
  std::vector<std::size_t> extents;
  Index permutation_size = 0;  ///< if its values are stored as permutations
  bool may_be_permuted = false;
};

/// Variables in a row that have each value of their range once.
struct Ordering {
  Index first = 0;
  Index size = 0;
  bool is_circuit = false;
  double least = 0;  ///< of those values; in a circuit it stands for the first variable
};

/// Zeros and ones of which at most one is 1. Together they are one decision.
struct Group {
  std::vector<Index> members;
  bool may_be_empty = false;
  Index array = none;  ///< if it is one of the groups that fill this array
  Index columns = 0;   ///< in which those lie
};

/// A rule that a variable has some value where a condition on one other variable applies.
struct Case {
  Index variable = 0;
  Term applies;  ///< 0 or 1
  Term value;
};

/// What a change of a node's value could make worse.
struct Harms {
  static constexpr std::uint8_t cost = 1;
  static constexpr std::uint8_t constraint = 2;

  [[nodiscard]] Harms turned() const { return {of_fall, of_rise}; }
  Harms& operator|=(Harms more) {
    of_rise |= more.of_rise;
    of_fall |= more.of_fall;
    return *this;
  }

  std::uint8_t of_rise = 0;
  std::uint8_t of_fall = 0;
};

/// Some variables that the model's author wants the tree to set before others, and how.
struct Phase {
  using Given = metaopt::abi::Rules::Phase;

  Given::Variable variable;
  Given::Value value;
  std::vector<Index> variables;
};

/// All that presolve has found. Searches only read it.
struct Model {
  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  [[nodiscard]] bool follows(Index variable) const { return !definitions.empty() && definitions[variable]; }

  /// What local search computes a node from.
  [[nodiscard]] std::span<const Term> inputs_of(Index node) const {
    if (!network.is_variable(node)) return network.terms_of(node);
    return follows(node) ? std::span(&*definitions[node], 1) : std::span<const Term>();
  }

  /// A node's limits, without the tolerance that comparisons of reals have.
  [[nodiscard]] Range exact_limits(Index node) const {
    Range range = (*limits)[node];
    for (auto [point, end] = real_bounds.equal_range(node); point != end; ++point) {
      const auto [bound, tolerance] = point->second;
      if (!range.contains(bound)) continue;
      if (bound - range.low <= 2 * tolerance) range.low = bound;
      if (range.high - bound <= 2 * tolerance) range.high = bound;
    }
    return range;
  }

  Network network;
  bool sees_all = true;     ///< the network has every output
  bool is_complete = true;  ///< the network gives the whole score
  bool has_cost = false;    ///< it gives the only objective
  std::vector<Array> arrays;
  Folds folds;
  std::vector<Case> cases;
  std::vector<Phase> phases;
  std::vector<bool> is_auxiliary;  ///< by variable; empty if none is
  std::vector<Term> also_needed;   ///< by what uses the model, which may want them to be anything
  /// Where a comparison of reals turns, and its tolerance there, by node.
  std::unordered_multimap<Index, std::pair<double, double>> real_bounds;

  std::optional<Domains> limits;    ///< what the constraints leave of each node, each taken by itself
  std::vector<Constraint> implied;  ///< they hold anyway, and help to prune
  std::vector<Ordering> orderings;
  std::vector<Group> groups;
  Lists<Index> readers;  ///< of each node, among those that the cost and both kinds of constraint need
  std::vector<Harms> harms;

  /// By variable. Local search sets a variable that has one, and never moves it. The tree knows nothing of them.
  std::vector<std::optional<Term>> definitions;
  std::vector<Index> order;  ///< the nodes that local search needs, each after those that it reads or is defined by
};

}  // namespace declared
