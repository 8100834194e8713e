#pragma once

#include <optional>
#include <vector>

#include "../presolve/lowering.hpp"

namespace declared {

/// How a constraint of the network was stated, which its distance no longer shows.
struct Statement {
  /// Holds if all its excesses are at most 0. One that is no comparison has none.
  struct Way {
    std::vector<Term> excesses;
    Term distance;
  };

  Statement() = default;
  Statement(const Source& source, const Facts& facts, Lowering& lowering, Operand condition, bool wanted) {
    if (source.operation_of(condition) == Operation::cumulative) {
      const std::span<const Operand> operands = source.operands_of(node_of(condition));
      const auto may_lack_value = [&](Operand operand) { return facts[operand].may_lack_value; };
      if (wanted && std::ranges::none_of(operands, may_lack_value)) resource = lowering.values(operands);
      return;
    }
    lowering.for_each_part(condition, wanted, false, [&](Operand part, bool part_wanted) {
      ways.push_back({lowering.excesses(part, part_wanted), lowering.distance(part, part_wanted)});
    });
  }

  std::vector<Term> resource;  ///< the operands of a `cumulative`
  std::vector<Way> ways;       ///< of which one must hold
};

/// Reads a term as the greatest of some sums, as far as that brings out the variables that stand for times.
class TimeSums {
 public:
  using Sum = std::vector<Term>;

  /// One that is at most 0 if `to` is at least `from` plus the rest.
  struct Gap {
    Index from = none;
    Index to = none;
    Sum rest;
  };

  explicit TimeSums(const Network& network) : network_(network), is_timed_(network.nodes.size()) {}

  [[nodiscard]] bool is_timed(const Term& term) const { return term.node < is_timed_.size() && is_timed_[term.node]; }
  void mark(Index variable) { is_timed_[variable] = true; }
  /// To all that reads the marked variables.
  void spread() {
    for (Index node = network_.variables; node < is_timed_.size(); ++node)
      is_timed_[node] = std::ranges::any_of(network_.terms_of(node), [&](const Term& term) { return is_timed(term); });
  }

  /// Only one maximum in a sum is opened, or they would multiply.
  [[nodiscard]] std::vector<Sum> sums_of(const Term& root) const {
    std::vector<Sum> sums;
    for (std::vector<Sum> open{{root}}; !open.empty();) {
      const Sum sum = flattened(std::move(open.back()));
      open.pop_back();
      const auto is_greatest = [&](const Term& term) {
        return is_timed(term) && term.is_linear() && term.weight > 0 && network_.nodes[term.node].kind == Kind::maximum;
      };
      const auto greatest = std::ranges::find_if(sum, is_greatest);
      if (std::ranges::count_if(sum, is_greatest) != 1 || sums.size() > network_.terms.size()) {
        sums.push_back(sum);
        continue;
      }
      for (const Term& inner : network_.terms_of(greatest->node))
        open.emplace_back(sum)[greatest - sum.begin()] = inner.scaled(greatest->weight, greatest->offset);
    }
    return sums;
  }

  /// Nothing unless each of the term's sums has at most one marked variable times `weight`, and one times its negative.
  [[nodiscard]] std::optional<std::vector<Gap>> gaps_of(const Term& root, double weight = 1) const {
    std::vector<Gap> gaps;
    for (const Sum& sum : sums_of(root)) {
      Gap& gap = gaps.emplace_back();
      for (const Term& term : sum) {
        gap.rest.push_back((is_timed(term) ? Term::constant(term.offset) : term).scaled(1 / weight));
        if (!is_timed(term)) continue;
        Index& end = term.weight > 0 ? gap.from : gap.to;
        if (!is_variable(term, weight) || std::exchange(end, term.node) != none || gap.from == gap.to)
          return std::nullopt;
      }
    }
    return gaps;
  }

  [[nodiscard]] bool is_variable(const Term& term, double weight = 1) const {
    return term.is_linear() && network_.is_variable(term.node) && std::abs(term.weight) == weight;
  }

 private:
  [[nodiscard]] Sum flattened(Sum open) const {
    constexpr std::size_t most_terms = 1000;
    Sum sum;
    for (std::size_t at = 0; at < open.size(); ++at) {
      const Term term = open[at];
      const bool opens = term.is_linear() && network_.nodes[term.node].kind == Kind::sum && open.size() < most_terms;
      sum.push_back(opens ? Term::constant(term.offset) : term);
      for (const Term& inner : opens ? network_.terms_of(term.node) : std::span<const Term>())
        open.push_back(inner.scaled(term.weight));
    }
    return sum;
  }

  const Network& network_;
  std::vector<bool> is_timed_;
};

}  // namespace declared
