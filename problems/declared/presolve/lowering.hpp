#pragma once

#include <algorithm>
#include <functional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "../facts.hpp"
#include "builder.hpp"

namespace declared {

/// Turns declared expressions into terms of a network, as they are asked for. The distances are those of the plain
/// evaluator. Only what is used twice is remembered, so a million terms need no million entries.
class Lowering {
 public:
  /// Gives the value of a fold's result, or else whether it has one. In a step it gives variables and inputs too.
  using Inputs = std::function<Term(Lowering& lowering, Operand operand, bool asks_for_value)>;

  /// `steps` marks the nodes of folds' steps if those are to be lowered, and is otherwise empty.
  Lowering(const Rules& rules, const Facts& facts, Builder& builder, Inputs inputs, std::vector<bool> steps = {})
      : source_{rules.nodes, rules.operands},
        facts_(facts),
        builder_(builder),
        inputs_(std::move(inputs)),
        steps_(std::move(steps)) {
    cut_deep_nesting();
  }

  /// Any number where it has none.
  Term value(Operand operand) {
    return remembered(operand, Aspect::value, [&] { return new_value(operand); });
  }

  /// How far a condition is from being as `wanted`.
  Term distance(Operand condition, bool wanted) {
    return remembered(condition, wanted ? Aspect::to_hold : Aspect::to_fail,
                      [&] { return new_distance(condition, wanted); });
  }

  /// 1 where the expression has a value, and otherwise 0.
  Term has_value(Operand operand) {
    if (!facts_[operand].may_lack_value) return Term::constant(1);
    return remembered(operand, Aspect::has_value, [&] { return new_has_value(operand); });
  }

  /// 1 where all of them have one, and the other `needs` are 1.
  Term have_values(std::span<const Operand> operands, std::vector<Term> needs = {}) {
    for (const Operand operand : operands) {
      if (facts_[operand].may_lack_value) needs.push_back(has_value(operand));
    }
    return all_of(std::move(needs));
  }

  /// Visits the parts of which all must be as wanted, or with `of_all` false, of which one is enough.
  template <class Visit>
  void for_each_part(Operand condition, bool wanted, bool of_all, const Visit& visit) const {
    for (std::vector<std::pair<Operand, bool>> open{{condition, wanted}}; !open.empty();) {
      const auto [part, part_wanted] = open.back();
      open.pop_back();
      const Operation operation = source_.operation_of(part);
      const bool divides =
          operation == Operation::negation || operation == (part_wanted == of_all ? Operation::all : Operation::any);
      if (!divides || (part != condition && is_kept(part)) || operands_of(part).empty()) {
        visit(part, part_wanted);
        continue;
      }
      const std::span<const Operand> inner = operands_of(part);
      const bool inner_wanted = part_wanted != (operation == Operation::negation);
      for (std::size_t i = inner.size(); i-- > 0;) open.emplace_back(inner[i], inner_wanted);
    }
  }

  /// Of a comparison, the left side less the right.
  Term difference(Operand comparison) {
    return linear_sum({{operands_of(comparison)[1], -1}, {operands_of(comparison)[0], 1}});
  }

  /// Of a comparison of whole numbers that has values, what must be at most 0 for it to be as wanted. None for !=.
  std::vector<Term> excesses(Operand comparison, bool wanted) {
    const Operation operation = source_.operation_of(comparison);
    const auto has_value = [&](Operand operand) { return facts_[operand].is_whole && !facts_[operand].may_lack_value; };
    if (!is_comparison(operation) || !std::ranges::all_of(operands_of(comparison), has_value)) return {};
    if (operation >= Operation::less) return {wanted ? excess(comparison) : excess(comparison).scaled(-1, 1)};
    if (wanted != (operation == Operation::equal)) return {};
    const Term apart = difference(comparison);
    return {apart, apart.scaled(-1)};
  }

  std::vector<Term> values(std::span<const Operand> operands) {
    std::vector<Term> terms(operands.size());
    std::ranges::transform(operands, terms.begin(), [&](Operand operand) { return value(operand); });
    return terms;
  }

  /// Where each comparison of reals turns, and its tolerance there, by the node that is compared.
  std::unordered_multimap<Index, std::pair<double, double>> real_bounds;

 private:
  enum class Aspect : std::uint64_t { value, to_hold, to_fail, has_value };
  struct Scaled {
    Operand operand;
    double factor;
  };

  [[nodiscard]] std::span<const Operand> operands_of(Operand operand) const {
    return source_.operands_of(node_of(operand));
  }
  [[nodiscard]] bool is_literal(Operand operand) const {
    return source_.operation_of(operand) == Operation::integer || source_.operation_of(operand) == Operation::real;
  }

  /// Whether it is lowered once and by itself, and not as a part of what uses it.
  [[nodiscard]] bool is_kept(Operand operand) const { return !is_number(operand) && is_kept_[node_of(operand)]; }

  /// Not if it is used once, or is quicker to lower again than to look up.
  [[nodiscard]] bool is_worth_keeping(Operand operand) const {
    if (facts_[operand].uses < 2 || source_.operation_of(operand) <= Operation::real) return false;
    const std::span<const Operand> operands = operands_of(operand);
    const auto is_leaf = [&](Operand inner) { return source_.operation_of(inner) <= Operation::real; };
    return operands.size() != 2 || !std::ranges::all_of(operands, is_leaf) ||
           !(is_literal(operands[0]) || is_literal(operands[1]));
  }

  template <class Make>
  Term remembered(Operand operand, Aspect aspect, const Make& make) {
    if (!is_kept(operand)) return make();
    const std::uint64_t key = std::uint64_t{node_of(operand)} << 2 | static_cast<std::uint64_t>(aspect);
    if (const auto known = kept_.find(key); known != kept_.end()) return known->second;
    const Term made = make();
    return kept_[key] = made;
  }

  /// Chooses what to keep. Lowers deeply nested expressions from the inside out, so that the recursion stays shallow.
  /// Chains of + and of & or | do not count, since they are followed in loops.
  void cut_deep_nesting() {
    constexpr int deepest = 40;
    std::vector<std::uint8_t> depths(source_.nodes.size());
    is_kept_.resize(depths.size());
    for (Index node = 0; node < depths.size(); ++node) {
      const Operand own = operand_for(node);
      if (facts_[own].uses == 0 || facts_[own].is_opaque) continue;
      if (steps_.empty() ? facts_[own].is_in_step : facts_[own].has_variables && !steps_[node]) continue;
      int depth = 0;
      for (const Operand inner : source_.operands_of(node)) {
        if (!is_number(inner)) depth = std::max(depth, depths[node_of(inner)] + (continues_chain(own, inner) ? 0 : 1));
      }
      const bool is_cut =
          depth >= deepest && source_.operation(node) != Operation::list && source_.operation(node) != Operation::fold;
      is_kept_[node] = is_cut || is_worth_keeping(own);
      depths[node] = is_cut ? 0 : static_cast<std::uint8_t>(depth);
      if (!is_cut) continue;
      value(own);
      has_value(own);
      for (const bool wanted : {false, true}) {
        if (is_condition(source_.operation(node))) distance(own, wanted);
      }
    }
  }

  [[nodiscard]] bool continues_chain(Operand outer, Operand inner) const {
    if (is_kept(inner)) return false;
    const Operation operation = source_.operation_of(outer);
    const bool is_junction = operation == Operation::all || operation == Operation::any;
    return is_junction ? operation == source_.operation_of(inner) : is_linear(outer) && is_linear(inner);
  }

  [[nodiscard]] bool is_linear(Operand operand) const {
    const Operation operation = source_.operation_of(operand);
    if (operation == Operation::multiply)
      return is_literal(operands_of(operand)[0]) || is_literal(operands_of(operand)[1]);
    return operation == Operation::sum || operation == Operation::subtract;
  }

  /// Goes through sums, differences and multiples. `root` is opened even if it is kept.
  Term linear_sum(std::vector<Scaled> open, Operand root = -1) {
    std::vector<Term> terms;
    while (!open.empty()) {
      const auto [operand, factor] = open.back();
      open.pop_back();
      if (!is_linear(operand) || (operand != root && is_kept(operand))) {
        terms.push_back(value(operand).scaled(factor));
        continue;
      }
      const std::span<const Operand> inner = operands_of(operand);
      if (source_.operation_of(operand) == Operation::multiply) {
        const std::size_t number = is_literal(inner[0]) ? 0 : 1;
        open.push_back({inner[1 - number], factor * source_.number_of<double>(inner[number])});
        continue;
      }
      const bool subtracts = source_.operation_of(operand) == Operation::subtract;
      for (std::size_t i = inner.size(); i-- > 0;) open.push_back({inner[i], subtracts && i == 1 ? -factor : factor});
    }
    return terms.size() == 1 ? terms[0] : builder_.sum(std::move(terms));
  }

  Term new_value(Operand operand) {
    if (is_literal(operand)) return Term::constant(source_.number_of<double>(operand));
    if (is_linear(operand)) return linear_sum({{operand, 1}}, operand);
    const Operation operation = source_.operation_of(operand);
    if (is_condition(operation)) return new_truth(operand);
    if (operation >= Operation::carried || (operation == Operation::variable && !steps_.empty()))
      return inputs_(*this, operand, true);
    const std::span<const Operand> operands = operands_of(operand);
    switch (operation) {
      case Operation::variable: {
        const Index variable = source_.variable_of(node_of(operand));
        const Range range = builder_.network().nodes[variable].range;
        return range.is_fixed() ? Term::constant(range.low) : Term::of(variable);
      }
      case Operation::multiply:
        return builder_.apply(Kind::multiply, values(operands));
      case Operation::divide:
        return builder_.apply(Kind::divide, {value(operands[0]), divisor(operands[1])});
      case Operation::floor_divide:
        return builder_.apply(Kind::floor_divide, values(operands));
      case Operation::remainder:
        return builder_.apply(Kind::remainder, values(operands));
      case Operation::minimum:
        return builder_.apply(Kind::minimum, values(operands));
      case Operation::maximum:
        return builder_.apply(Kind::maximum, values(operands));
      case Operation::absolute:
        return builder_.apply(Kind::absolute, values(operands));
      case Operation::square_root:
        return builder_.apply(Kind::square_root, values(operands));
      case Operation::where:
        return builder_.apply(Kind::select, {truth(operands[0]), value(operands[2]), value(operands[1])});
      default:
        return look_up(operands, [&](Operand entry) { return value(entry); }, Aspect::value);
    }
  }

  /// A real one must stay clear of 0 in the network too.
  Term divisor(Operand operand) {
    const Fact fact = facts_[operand];
    const Term term = value(operand);
    return fact.is_whole || !builder_.network().range_of(term).contains(0) ? term : builder_.clamped(term, fact.range);
  }

  template <class Lower>
  Term look_up(std::span<const Operand> operands, const Lower& lower, Aspect aspect) {
    std::vector<Term> places;
    double stride = 1;
    for (std::size_t i = operands.size() - 1; i > 0; i -= 2) {
      const auto extent = source_.number_of<double>(operands[i - 1]);
      Term index = builder_.clamped(value(operands[i]), {-extent, extent - 1});
      if (builder_.network().range_of(index).low < 0)
        index = builder_.apply(Kind::remainder, {index, Term::constant(extent)});
      places.push_back(index.scaled(stride));
      stride *= extent;
    }
    const Term place = builder_.clamped(builder_.sum(std::move(places)), {0, stride - 1});
    const std::span<const Operand> entries = operands_of(operands[0]);
    const std::vector<double>& numbers = numbers_of(operands[0]);
    if (aspect == Aspect::value && !numbers.empty()) return builder_.entry(place, numbers, node_of(operands[0]));
    if (place.is_constant()) return lower(entries[static_cast<std::size_t>(place.offset)]);
    std::vector<Term> terms{place};
    for (const Operand entry : entries) terms.push_back(lower(entry));
    return builder_.apply(Kind::select, std::move(terms));
  }

  /// Empty unless all the list's entries are numbers.
  const std::vector<double>& numbers_of(Operand list) {
    const auto [known, is_new] = lists_.try_emplace(list);
    if (is_new && std::ranges::all_of(operands_of(list), [&](Operand entry) { return is_literal(entry); })) {
      for (const Operand entry : operands_of(list)) known->second.push_back(source_.number_of<double>(entry));
    }
    return known->second;
  }

  Term all_of(std::vector<Term> truths) {
    return truths.empty()       ? Term::constant(1)
           : truths.size() == 1 ? truths[0]
                                : builder_.apply(Kind::minimum, std::move(truths));
  }

  Term new_has_value(Operand root) {
    std::vector<Term> needs;
    std::unordered_set<Operand> seen;
    for (std::vector<Operand> open{root}; !open.empty();) {
      const Operand operand = open.back();
      open.pop_back();
      if (!facts_[operand].may_lack_value || !seen.insert(operand).second) continue;
      if (operand != root && is_kept(operand)) {
        needs.push_back(has_value(operand));
      } else {
        add_needs(operand, needs, open);
      }
    }
    return all_of(std::move(needs));
  }

  /// Adds what the operation itself needs to have a value, and the operands that must have one.
  void add_needs(Operand operand, std::vector<Term>& needs, std::vector<Operand>& open) {
    const Operation operation = source_.operation_of(operand);
    std::span<const Operand> operands = operands_of(operand);
    const auto at_most = [&](const Term& term) { return builder_.apply(Kind::at_most_zero, {term}); };
    if (operation == Operation::fold_result) return needs.push_back(inputs_(*this, operand, false));
    if (operation == Operation::where) {
      return needs.push_back(
          builder_.apply(Kind::select, {truth(operands[0]), has_value(operands[2]), has_value(operands[1])}));
    }
    if (operation == Operation::lookup) {
      if (facts_[operands[0]].may_lack_value)
        needs.push_back(look_up(operands, [&](Operand entry) { return has_value(entry); }, Aspect::has_value));
      operands = operands.subspan(1);
      for (std::size_t i = 0; i < operands.size(); i += 2) {
        const auto extent = source_.number_of<double>(operands[i]);
        const Term index = value(operands[i + 1]);
        needs.insert(needs.end(), {at_most(index.plus(1 - extent)), at_most(index.scaled(-1, -extent))});
      }
    }
    const bool divides = operation >= Operation::divide && operation <= Operation::remainder;
    if (divides && facts_[operands[1]].range.contains(0))
      needs.push_back(Builder::negated(builder_.equals(value(operands[1]), 0)));
    if (operation == Operation::square_root && facts_[operands[0]].range.low < 0)
      needs.push_back(at_most(value(operands[0]).scaled(-1)));
    open.insert(open.end(), operands.begin(), operands.end());
  }

  /// Of something whose value is 0 or 1, if it has one.
  Term truth(Operand operand) {
    const Term term = value(operand);
    return is_condition(source_.operation_of(operand)) ? term
                                                       : both(builder_.clamped(term, {0, 1}), has_value(operand));
  }
  Term both(const Term& one, const Term& other) {
    return other == Term::constant(1) ? one : builder_.minimum(one, other);
  }

  Term operands_have_values(Operand condition) { return have_values(operands_of(condition)); }

  Term new_truth(Operand condition) {
    const Operation operation = source_.operation_of(condition);
    if (!is_logical(operation)) return both(truth_of_test(condition), operands_have_values(condition));
    if (operation == Operation::negation) return Builder::negated(truth(operands_of(condition)[0]));
    const bool of_all = operation == Operation::all;
    if (operands_of(condition).empty()) return Term::constant(of_all ? 1 : 0);
    std::vector<Term> parts;
    for_each_part(condition, true, of_all, [&](Operand part, bool wanted) {
      parts.push_back(wanted ? truth(part) : Builder::negated(truth(part)));
    });
    return builder_.apply(of_all ? Kind::minimum : Kind::maximum, std::move(parts));
  }

  /// Of a comparison or a global constraint whose operands have values.
  Term truth_of_test(Operand test) {
    const Operation operation = source_.operation_of(test);
    if (!is_comparison(operation)) return builder_.equals(distance_of_global(test), 0);
    if (operation == Operation::less || operation == Operation::less_equal)
      return builder_.apply(Kind::at_most_zero, {excess(test)});
    const Term same = facts_.tolerance_of(node_of(test)) == 0 ? builder_.equals(difference(test), 0)
                                                              : builder_.apply(Kind::at_most_zero, {excess(test)});
    return operation == Operation::equal ? same : Builder::negated(same);
  }

  /// At most 0 where a comparison holds, or for != where it fails.
  Term excess(Operand comparison) {
    const Operation operation = source_.operation_of(comparison);
    const double tolerance = facts_.tolerance_of(node_of(comparison));
    const Term apart = difference(comparison);
    if (tolerance > 0 && apart.is_linear() && operation != Operation::less) {
      real_bounds.emplace(apart.node, std::pair(0 - apart.offset / apart.weight, tolerance / std::abs(apart.weight)));
    }
    if (operation == Operation::less) return apart.plus(tolerance == 0 ? 1 : tolerance);
    if (operation == Operation::less_equal) return apart.plus(-tolerance);
    return builder_.apply(Kind::absolute, {apart}).plus(-tolerance);
  }

  Term distance_of_global(Operand global) {
    const Operation operation = source_.operation_of(global);
    const std::span<const Operand> operands = operands_of(global);
    if (operation == Operation::cumulative) return builder_.apply(Kind::overload, values(operands));
    if (operation != Operation::allowed) {
      return builder_.apply(operation == Operation::circuit ? Kind::circuit_gap : Kind::repeats, values(operands));
    }
    if (numbers_of(operands[0]).empty()) return Term::constant(1);
    const auto [rows, is_new] = rows_.try_emplace(operands[0]);
    if (is_new) rows->second = builder_.add_table(numbers_of(operands[0]));
    const Index table = rows->second;
    return builder_.apply(Kind::mismatch, values(operands.subspan(1)), table);
  }

  Term new_distance(Operand condition, bool wanted) {
    const Operation operation = source_.operation_of(condition);
    if (!is_condition(operation) || (is_logical(operation) && operands_of(condition).empty())) {
      return wanted ? Builder::negated(truth(condition)) : truth(condition);
    }
    if (operation == Operation::negation) return distance(operands_of(condition)[0], !wanted);
    if (is_logical(operation)) {
      const bool of_all = wanted == (operation == Operation::all);
      std::vector<Term> parts;
      for_each_part(condition, wanted, of_all,
                    [&](Operand part, bool part_wanted) { parts.push_back(distance(part, part_wanted)); });
      return of_all ? builder_.total(std::move(parts)) : builder_.apply(Kind::minimum, std::move(parts));
    }
    const Term own = distance_of_test(condition, wanted);
    return builder_.apply(Kind::select, {operands_have_values(condition), Term::constant(wanted ? 1 : 0), own});
  }

  Term distance_of_test(Operand test, bool wanted) {
    const Operation operation = source_.operation_of(test);
    if (!is_comparison(operation)) return wanted ? distance_of_global(test) : truth_of_test(test);
    if (wanted != (operation == Operation::not_equal)) return builder_.above_zero(excess(test));
    if (operation == Operation::equal) return truth_of_test(test);
    if (operation == Operation::not_equal) return Builder::negated(truth_of_test(test));
    return builder_.above_zero(excess(test).scaled(-1, facts_.tolerance_of(node_of(test)) == 0 ? 1 : 0));
  }

  Source source_;
  const Facts& facts_;
  Builder& builder_;
  Inputs inputs_;
  std::vector<bool> steps_;
  std::vector<bool> is_kept_;
  std::unordered_map<std::uint64_t, Term> kept_;
  std::unordered_map<Operand, std::vector<double>> lists_;
  std::unordered_map<Operand, Index> rows_;  ///< the table of each list that `allowed` has
};

}  // namespace declared
