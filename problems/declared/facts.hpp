#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <metaopt/error.hpp>
#include <metaopt/text_reader.hpp>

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
};

/// The facts of every node that an output uses. Finding them refuses what cannot be computed rightly.
class Facts {
 public:
  static constexpr double most_exact = 0x1p52;

  Facts(const Rules& rules, const Network& variables)
      : rules_(rules), source_{rules.nodes, rules.operands}, facts_(rules.nodes.size()) {
    count_uses();
    for (Index node = 0; node < facts_.size(); ++node) {
      if (facts_[node].uses == 0) continue;
      const std::uint8_t uses = facts_[node].uses;
      facts_[node] = find(node, variables);
      facts_[node].uses = uses;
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
      if (output.role == Role::constraint && !is_truth(fact))
        refuse(output, "is a number and no condition; compare it with something");
      if (fact.is_whole && fact.range.magnitude() > 2 * most_exact) {
        refuse(output, "could overflow: an objective must lie within 2^53 of 0; give its variables tighter bounds");
      }
    }
  }

  Fact find(Index node, const Network& variables) {
    const Operation operation = source_.operation(node);
    Fact fact;
    if (operation == Operation::variable) {
      const Node& variable = variables.nodes[source_.variable_of(node)];
      return {.range = variable.range,
              .size = narrowed(variable.range.magnitude()),
              .is_whole = variable.is_whole,
              .is_float = !variable.is_whole};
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
    for (const Operand operand : operands) {
      const Fact own = (*this)[operand];
      ranges_.push_back(own.range);
      sizes += own.size;
      fact.size = std::max(fact.size, own.size);
      fact.is_whole = fact.is_whole && own.is_whole;
      fact.is_float = fact.is_float || own.is_float;
      fact.may_lack_value = fact.may_lack_value || own.may_lack_value;
      fact.is_opaque = fact.is_opaque || own.is_opaque;
      if (is_logical(operation) && !is_truth(own))
        refuse(node, "has &, | or ~ on a number that is no condition; compare it with something");
    }
    if (is_condition(operation)) {
      check_condition(node, fact);
      return {.range = {0, 1}, .size = 1, .is_opaque = fact.is_opaque};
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
    if (!operands.is_whole) refuse(node, "has all_different, allowed or circuit on numbers that are not whole");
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
  Source source_;
  std::vector<Fact> facts_;
  std::vector<Range> ranges_;  ///< of the operands at hand
  bool is_wide_ = false;
};

}  // namespace declared
