#pragma once

#include <algorithm>
#include <span>

#include <metaopt/rng.hpp>

#include "values.hpp"

namespace declared {

using metaopt::Rng;

/// Follows the network down to a variable that has a part in a term's value.
class Aim {
 public:
  Aim(const Model& model, const Values& values) : model_(model), network_(model.network), values_(values) {}

  /// One whose change could mend a broken constraint; `none` if it has found none.
  Index at_broken(Rng& rng) {
    const std::span<const Index> broken = values_.violations().broken();
    return below(network_.constraints[broken[rng.below(broken.size())]].distance, -1, rng);
  }

  /// One whose change could lower the cost.
  Index at_cost(Rng& rng) { return below(network_.cost, -1, rng); }

  /// One that shares a sum or a constraint with this one.
  Index beside(Index variable, Rng& rng) {
    for (Index node = variable, steps = 0; steps < 4 && !model_.readers[node].empty(); ++steps) {
      const std::span<const Index> readers = model_.readers[node];
      const Index reader = readers[rng.below(readers.size())];
      const std::span<const Term> terms = network_.terms_of(reader);
      const std::size_t drawn = rng.below(terms.size());
      const Term& other = terms[terms[drawn].node == node ? (drawn + 1) % terms.size() : drawn];
      if (!other.is_constant() && other.node != node) return below(other, 0, rng);
      node = reader;
    }
    return none;
  }

  std::size_t work = 0;

 private:
  /// `direction` is -1 or 1 if the term is to fall or to rise, and otherwise 0.
  Index below(Term term, int direction, Rng& rng) {
    while (!term.is_constant()) {
      const std::span<const Term> inputs = model_.inputs_of(term.node);
      if (inputs.empty()) return term.node;
      direction = direction_of_node(term, direction);
      const Kind kind = network_.nodes[term.node].kind;
      if (kind == Kind::absolute) direction *= values_.kept(inputs[0]) < 0 ? -1 : 1;
      if (kind == Kind::at_most_zero) direction = -direction;
      const bool is_monotone = kind <= Kind::total || (kind >= Kind::minimum && kind <= Kind::at_most_zero);
      term = kind == Kind::select ? index_or_entry(inputs, rng) : pick(term.node, is_monotone ? direction : 0, rng);
      if (!is_monotone) direction = 0;
    }
    return none;
  }

  [[nodiscard]] int direction_of_node(const Term& term, int direction) const {
    if (term.is_linear()) return term.weight < 0 ? -direction : direction;
    const double value = values_[term.node];
    const auto gain = [&](double step) {
      return network_.nodes[term.node].range.contains(value + step)
                 ? direction * (network_.value_at(term, value + step) - values_.kept(term))
                 : 0;
    };
    return gain(1) > gain(-1) ? 1 : gain(1) < gain(-1) ? -1 : 0;
  }

  Term index_or_entry(std::span<const Term> inputs, Rng& rng) const {
    const Term& entry = inputs[1 + static_cast<std::size_t>(values_.kept(inputs[0]))];
    return entry.is_constant() || rng.chance(0.5) ? inputs[0] : entry;
  }

  /// An operand that could take the node in this direction.
  Term pick(Index node, int direction, Rng& rng) {
    const std::span<const Term> inputs = model_.inputs_of(node);
    const Kind kind = network_.nodes[node].kind;
    const bool needs_extreme = (kind == Kind::maximum && direction < 0) || (kind == Kind::minimum && direction > 0);
    const auto helps = [&](const Term& term) {
      if (term.is_constant()) return false;
      if (kind == Kind::repeats) return values_.may_repeat(node, term);
      if (needs_extreme) return values_.kept(term) == values_[node];
      const Range range = network_.range_of(term);
      return direction == 0 || values_.kept(term) != (direction < 0 ? range.low : range.high);
    };
    const std::size_t most = std::min<std::size_t>(inputs.size(), 4096);
    std::size_t at = rng.below(inputs.size());
    for (std::size_t looked = 1; looked < most && !helps(inputs[at]); ++looked, ++work)
      at = at + 1 < inputs.size() ? at + 1 : 0;
    return inputs[at];
  }

  const Model& model_;
  const Network& network_;
  const Values& values_;
};

}  // namespace declared
