#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <metaopt/error.hpp>
#include <metaopt/text_reader.hpp>

#include "fold_source.hpp"
#include "operations/operations.hpp"
#include "source.hpp"

namespace declared {

/// What holds of an expression whatever the variables' values are.
struct Fact {
  Range range;
  float size = 0;         ///< of the numbers that are added up in it, to which its rounding errors are in proportion
  std::uint8_t uses = 0;  ///< 0, 1, or 2 for more
  bool is_whole : 1 = true;
  bool is_float : 1 = false;  ///< it comes from a real number, and so may round where an integer would overflow
  bool may_lack_value : 1 = false;
  bool is_opaque : 1 = false;  ///< presolve could change its value, so only the plain evaluator computes it
  bool has_variables : 1 = false;
  bool is_in_step : 1 = false;  ///< it depends on what a fold gives its step
};

/// The facts of every node that an output uses. Finding them refuses what cannot be computed rightly.
class Facts {
 public:
  static constexpr double most_exact = 0x1p52;

  struct Fold {
    Index original;           ///< the first fold whose step is written alike, and starts alike
    std::vector<Index> body;  ///< the nodes that are in its step
    std::vector<Fact> results;
  };

  Facts(const Rules& rules, const Network& variables)
      : rules_(rules), variables_(variables), source_{rules.nodes, rules.operands}, facts_(rules.nodes.size()) {
    count_uses();
    const auto is_in_step = [&](Operand operand) { return (*this)[operand].is_in_step; };
    bool has_steps = false;
    for (Index node = 0; node < facts_.size(); ++node) {
      if (facts_[node].uses == 0) continue;
      const Operation operation = source_.operation(node);
      has_steps = has_steps || operation == Operation::carried;
      if (operation == Operation::fold) {
        find_fold(node);
      } else if (operation == Operation::carried ||
                 (has_steps && std::ranges::any_of(source_.operands_of(node), is_in_step))) {
        facts_[node].is_in_step = true;
      } else {
        note(node, find(node));
      }
    }
    for (const Rules::Output& output : rules.outputs) check(output);
  }

  [[gnu::always_inline]] Fact operator[](Operand operand) const {
    if (!is_number(operand)) return facts_[node_of(operand)];
    const auto whole = static_cast<double>(Rules::content_of(operand));
    return {.range = {whole, whole}, .size = static_cast<float>(std::abs(whole))};
  }

  /// Within which the two sides of a comparison count as equal. 0 for whole numbers.
  [[nodiscard]] float tolerance_of(Index node) const {
    const Fact one = (*this)[source_.operands_of(node)[0]];
    const Fact other = (*this)[source_.operands_of(node)[1]];
    return one.is_whole && other.is_whole ? 0 : std::clamp(0x1.3p-40F * (one.size + other.size), 1e-36F, 0x1.3p-20F);
  }

  /// Some integer needs more than a double.
  [[nodiscard]] bool is_wide() const { return is_wide_; }

  [[nodiscard]] const std::map<Index, Fold>& folds() const { return folds_; }

 private:
  static Fact number(double value) {
    return {.range = {value, value}, .size = narrowed(std::abs(value)), .is_whole = is_whole(value)};
  }
  static float narrowed(double size) { return static_cast<float>(std::min(size, 1e38)); }

  void count_uses() {
    const auto use = [&](Operand operand) {
      if (!is_number(operand) && facts_[node_of(operand)].uses < 2) ++facts_[node_of(operand)].uses;
    };
    for (const Rules::Output& output : rules_.outputs) std::ranges::for_each(output.items, use);
    for (auto node = static_cast<Index>(facts_.size()); node-- > 0;) {
      if (facts_[node].uses > 0) std::ranges::for_each(source_.operands_of(node), use);
    }
  }

  /// Names the first output that uses the node.
  [[noreturn]] void refuse(Index node, const std::string& cause) const {
    std::vector<bool> depends(facts_.size());
    const auto is_dependent = [&](Operand operand) { return !is_number(operand) && depends[node_of(operand)]; };
    depends[node] = true;
    for (Index later = node + 1; later < depends.size(); ++later) {
      depends[later] = std::ranges::any_of(source_.operands_of(later), is_dependent);
    }
    const auto uses_it = [&](const Rules::Output& output) { return std::ranges::any_of(output.items, is_dependent); };
    refuse(*std::ranges::find_if(rules_.outputs, uses_it), cause);
  }
  [[noreturn]] static void refuse(const Rules::Output& output, const std::string& cause) {
    throw metaopt::InputError((output.role == Role::constraint ? "the constraint " : "the objective ") +
                              metaopt::excerpt(output.name) + " " + cause);
  }

  static bool is_truth(const Fact& fact) { return fact.is_whole && Range{0, 1}.contains(fact.range); }

  void check(const Rules::Output& output) const {
    for (const Operand item : output.items) {
      const Fact fact = (*this)[item];
      if (fact.is_in_step) refuse(output, "uses a fold's state or item outside of its step");
      if (output.role == Role::constraint && !is_truth(fact))
        refuse(output, "is a number and no condition; compare it with something");
      if (fact.is_whole && fact.range.magnitude() > 2 * most_exact) {
        refuse(output, "could overflow: an objective must lie within 2^53 of 0; give its variables tighter bounds");
      }
    }
  }

  void note(Index node, Fact fact) {
    fact.uses = facts_[node].uses;
    fact.is_in_step = facts_[node].is_in_step;
    facts_[node] = fact;
  }

  void find_fold(Index node) {
    const FoldSource source(source_, node);
    std::vector<Operand> roots(source.next.begin(), source.next.end());
    for (const std::span<const Operand> more : {source.inputs, source.starts})
      roots.insert(roots.end(), more.begin(), more.end());
    Fold& fold = folds_[node] = {
        node, nodes_below(source_, roots, [&](Operand operand) { return (*this)[operand].is_in_step; }), {}};
    const auto is_carried = [&](Index inner) { return source_.operation(inner) == Operation::carried; };
    if (std::ranges::count_if(fold.body, is_carried) != std::ssize(source.inputs))
      refuse(node, "has a fold that depends on the state or the item of another");
    std::vector<std::int64_t> spelling = spelling_of(source_, source, fold.body);
    for (const Operand start : source.starts) {
      const Fact& fact = fold.results.emplace_back((*this)[start]);
      spelling.insert(
          spelling.end(),
          {std::bit_cast<std::int64_t>(fact.range.low), std::bit_cast<std::int64_t>(fact.range.high),
           std::bit_cast<std::int32_t>(fact.size), fact.is_whole, fact.is_float, fact.may_lack_value, fact.is_opaque});
    }
    fold.original = originals_.emplace(std::move(spelling), node).first->second;
    const Fold& original = folds_[fold.original];
    if (fold.original == node) run_step(source, fold);
    for (std::size_t i = 0; i < fold.body.size(); ++i) note(fold.body[i], facts_[original.body[i]]);
    fold.results = original.results;
    note(node, fold.results[0]);
  }

  /// From the first state, for as many items as a list can have, or until nothing more can come of it.
  void run_step(const FoldSource& source, Fold& fold) {
    const Rules::Variable& routes = rules_.variables[source.variable];
    const std::size_t items = routes.bounds.size() + 1 - routes.lists;
    const auto last = static_cast<double>(items - 1);
    note(node_of(source.inputs[0]), {.range = {0, last}, .size = narrowed(last), .has_variables = true});
    bool grows = true;
    for (std::size_t count = 0; count < items && std::exchange(grows, false); ++count) {
      for (std::size_t slot = 0; slot < source.next.size(); ++slot) {
        const Fact& own = fold.results[slot];
        note(node_of(source.inputs[1 + slot]),
             {own.range, own.size, 0, own.is_whole, own.is_float, false, false, true});
      }
      for (const Index inner : fold.body) {
        if (source_.operation(inner) != Operation::carried) note(inner, find(inner));
      }
      for (std::size_t slot = 0; slot < source.next.size(); ++slot) {
        Fact& own = fold.results[slot];
        const Fact next = (*this)[source.next[slot]];
        grows = grows || !own.range.contains(next.range) || next.size > own.size || (own.is_whole && !next.is_whole) ||
                (next.is_float && !own.is_float);
        own.range = own.range.joined(next.range);
        absorb(own, next);
      }
    }
    // The network has no way to tell a step that the result of another fold has no value.
    bool is_opaque = false;
    nodes_below(source_, source.next, [&](Operand operand) {
      const bool is_result = source_.operation_of(operand) == Operation::fold_result;
      is_opaque = is_opaque || (is_result && (*this)[operand].may_lack_value);
      return !is_result && (*this)[operand].has_variables;
    });
    Fact all{.range = {}, .is_opaque = is_opaque};
    for (const Fact& result : fold.results) absorb(all, result);
    for (Fact& result : fold.results)
      result = {result.range,       result.size,   0,   result.is_whole, result.is_float,
                all.may_lack_value, all.is_opaque, true};
  }

  /// All but the range.
  static void absorb(Fact& fact, const Fact& other) {
    fact.size = std::max(fact.size, other.size);
    fact.is_whole = fact.is_whole && other.is_whole;
    fact.is_float = fact.is_float || other.is_float;
    fact.may_lack_value = fact.may_lack_value || other.may_lack_value;
    fact.is_opaque = fact.is_opaque || other.is_opaque;
    fact.has_variables = fact.has_variables || other.has_variables;
  }

  Fact find(Index node) {
    const Operation operation = source_.operation(node);
    if (operation == Operation::fold_result)
      return folds_[node_of(source_.words_of(node)[0])].results[node_of(source_.words_of(node)[1])];
    Fact fact;
    if (operation == Operation::variable) {
      const Node& variable = variables_.nodes[source_.variable_of(node)];
      return {.range = variable.range,
              .size = narrowed(variable.range.magnitude()),
              .is_whole = variable.is_whole,
              .is_float = !variable.is_whole,
              .has_variables = true};
    }
    if (operation <= Operation::real) {
      fact = number(source_.number_of<double>(operand_for(node)));
      fact.is_float = operation == Operation::real;
    } else {
      fact = combine(node);
    }
    if (fact.is_whole && fact.size >= most_exact) {
      if (!fact.is_float && fact.size >= 0x1p63)
        refuse(node, "could overflow 64 bits; give its variables tighter bounds");
      fact.is_whole = !fact.is_float;
      fact.is_opaque = fact.is_opaque || fact.is_whole;
      is_wide_ = is_wide_ || fact.is_whole;
      if (fact.is_whole) fact.range = fact.range.widened(fact.size);
    }
    if (operation != Operation::list && !(fact.range.magnitude() < 1e30)) {
      fact.range = {-1e30, 1e30};
      fact.is_opaque = fact.may_lack_value = true;
    }
    return fact;
  }

  Fact combine(Index node) {
    const Operation operation = source_.operation(node);
    const std::span<const Operand> operands = source_.operands_of(node);
    Fact fact;
    ranges_.clear();
    double sizes = 0;
    double varying_sizes = 0;
    for (const Operand operand : operands) {
      const Fact own = (*this)[operand];
      ranges_.push_back(own.range);
      sizes += own.size;
      varying_sizes += own.has_variables ? own.size : 0;
      absorb(fact, own);
      if (is_logical(operation) && !is_truth(own))
        refuse(node, "has a number where &, |, ~ or `present` needs a condition; compare it with something");
    }
    if (is_condition(operation)) {
      check_condition(node, fact);
      // Added up in another order, such reals could differ by more than the tolerance.
      const bool may_round = is_comparison(operation) && !fact.is_whole && varying_sizes > 0x1p32;
      return {
          .range = {0, 1}, .size = 1, .is_opaque = fact.is_opaque || may_round, .has_variables = fact.has_variables};
    }
    switch (operation) {
      case Operation::subtract:
        ranges_[1] = ranges_[1].scaled(-1);
        [[fallthrough]];
      case Operation::sum:
        fact.range = Sum{fact.is_whole}.bounds(ranges_);
        fact.size = narrowed(sizes);
        return fact;
      case Operation::multiply:
        fact.range = Multiply().bounds(ranges_);
        if (operands[0] == operands[1]) fact.range.low = std::max(fact.range.low, 0.0);
        fact.size = narrowed(double{(*this)[operands[0]].size} * (*this)[operands[1]].size);
        return fact;
      case Operation::divide:
      case Operation::floor_divide:
      case Operation::remainder:
        bound_division(node, fact);
        break;
      default:
        bound_other(node, fact);
    }
    if (fact.is_whole) fact.size = narrowed(fact.range.magnitude());
    return fact;
  }

  void check_condition(Index node, const Fact& operands) const {
    if (source_.operation(node) < Operation::all_different) return;
    const bool has_tasks = source_.operation(node) == Operation::cumulative;
    if (!operands.is_whole) {
      refuse(node, has_tasks ? "has no_overlap or cumulative on numbers that are not whole; give them as integers, in "
                               "a finer unit if need be"
                             : "has all_different, allowed or circuit on numbers that are not whole");
    }
    for (std::size_t at = 0; has_tasks && at < ranges_.size(); ++at) {
      if (at % 3 != 1 && ranges_[at].high < 0) refuse(node, "has a duration, a demand or a capacity below 0");
    }
    if (has_tasks && Overload().bounds(ranges_).high + operands.size >= most_exact / 4)
      refuse(node, "could overflow: its tasks' durations times their demands must add up to less than 2^50");
    if (source_.operation(node) != Operation::allowed) return;
    const Operand rows = source_.operands_of(node)[0];
    if (!is_constant_list(rows)) refuse(node, "has `allowed` with rows that are not numbers");
  }

  [[nodiscard]] bool is_constant_list(Operand list) const {
    return std::ranges::all_of(source_.operands_of(node_of(list)), [&](Operand cell) {
      return source_.operation_of(cell) == Operation::integer || source_.operation_of(cell) == Operation::real;
    });
  }

  void bound_division(Index node, Fact& fact) const {
    const Operation operation = source_.operation(node);
    const Fact divisor = (*this)[source_.operands_of(node)[1]];
    const bool may_be_zero = divisor.range.contains(0);
    fact.may_lack_value = fact.may_lack_value || may_be_zero;
    if (operation == Operation::remainder) {
      fact.range = fact.is_whole ? Remainder().bounds(ranges_) : divisor.range.joined({0, 0});
    } else if (may_be_zero && !divisor.is_whole) {
      fact.range = {-infinity, infinity};
    } else {
      fact.range = operation == Operation::divide ? Divide().bounds(ranges_) : FloorDivide().bounds(ranges_);
      if (operation == Operation::floor_divide && !fact.is_whole) fact.range.low -= 1;
    }
    if (operation != Operation::divide) {
      fact.is_opaque = fact.is_opaque || !fact.is_whole;  // rounding could take it over a step
      fact.is_whole = fact.is_whole || (operation == Operation::floor_divide && fact.range.magnitude() < most_exact);
      return;
    }
    const double least_divisor = may_be_zero ? 1 : Absolute().bounds({&divisor.range, 1}).low;
    fact.size = narrowed((*this)[source_.operands_of(node)[0]].size / least_divisor);
    fact.is_whole = false;
    fact.is_float = true;
  }

  void bound_other(Index node, Fact& fact) const {
    const std::span<const Operand> operands = source_.operands_of(node);
    switch (source_.operation(node)) {
      case Operation::minimum:
      case Operation::maximum:
        if (operands.empty()) refuse(node, "asks for the least or the greatest of no values");
        fact.range =
            source_.operation(node) == Operation::minimum ? Minimum().bounds(ranges_) : Maximum().bounds(ranges_);
        return;
      case Operation::absolute:
        fact.range = Absolute().bounds(ranges_);
        return;
      case Operation::square_root:
        fact.range = SquareRoot().bounds(ranges_);
        fact.size = std::sqrt(fact.size);
        fact.may_lack_value = fact.may_lack_value || ranges_[0].low < 0;
        fact.is_opaque = fact.is_opaque || (ranges_[0].low < 0 && !fact.is_whole);
        fact.is_whole = false;
        fact.is_float = true;
        return;
      case Operation::where:
        if (!is_truth((*this)[operands[0]])) refuse(node, "has `where` on a number that is no condition");
        fact.range = ranges_[1].joined(ranges_[2]);
        return;
      case Operation::lookup:
        if (source_.operands_of(node_of(operands[0])).empty()) refuse(node, "looks up a table that is empty");
        fact.range = ranges_[0];
        fact.size = (*this)[operands[0]].size;
        for (std::size_t i = 1; i < operands.size(); i += 2) {
          if (!(*this)[operands[i + 1]].is_whole) refuse(node, "has an index that is not a whole number");
          fact.may_lack_value =
              fact.may_lack_value || !Range{-ranges_[i].low, ranges_[i].low - 1}.contains(ranges_[i + 1]);
        }
        return;
      default:
        fact.range = ranges_.empty() ? Range{0, 0} : Range();
        for (const Range entry : ranges_) fact.range = fact.range.joined(entry);
    }
  }

  const Rules& rules_;
  const Network& variables_;
  Source source_;
  std::vector<Fact> facts_;
  std::vector<Range> ranges_;  ///< of the operands at hand
  bool is_wide_ = false;
  std::map<Index, Fold> folds_;
  std::map<std::vector<std::int64_t>, Index> originals_;  ///< by spelling
};

}  // namespace declared
