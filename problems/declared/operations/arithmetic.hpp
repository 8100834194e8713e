#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>

#include "scope.hpp"

namespace declared {

struct Sum {
  template <class Number>
  Number value(Operands<Number> terms) const {
    return std::accumulate(terms.begin(), terms.end(), Number{0});
  }

  [[nodiscard]] Range bounds(Operands<Range> terms) const {
    Range sum{0, 0};
    for (const Range term : terms) sum = {sum.low + term.low, sum.high + term.high};
    return is_exact ? sum : sum.widened(size_of(terms));
  }

  bool narrow(const Scope& scope) const {
    const Range sum = bounds(scope.ranges);
    const double may_rise = scope.own.high - sum.low;
    const double may_fall = sum.high - scope.own.low;
    for (std::size_t i = 0; i < scope.ranges.size(); ++i) {
      const Range term = scope.ranges[i];
      if (!scope.restrict(i, {term.high - may_fall, term.low + may_rise})) return false;
    }
    const std::size_t open = scope.last_open();
    if (open == scope.ranges.size() || !scope.has_holes()) return true;
    const double rest = sum.low - scope.ranges[open].low;
    return scope.domains.filter(scope.terms[open],
                                [&](double term) { return scope.domains.has(scope.node, rest + term); });
  }

  static double size_of(Operands<Range> terms) {
    double size = 0;
    for (const Range term : terms) size += term.magnitude();
    return size;
  }

  bool is_exact = true;
};

inline Range products(Range one, Range other) {
  return Range::around({one.low * other.low, one.low * other.high, one.high * other.low, one.high * other.high});
}

/// A divisor that can be 0 is a whole number, and the quotient is then 0.
inline Range quotients(Range top, Range divisor) {
  if (!divisor.contains(0)) {
    return Range::around(
        {top.low / divisor.low, top.low / divisor.high, top.high / divisor.low, top.high / divisor.high});
  }
  Range all{0, 0};
  if (divisor.low <= -1) all = all.joined(quotients(top, {divisor.low, -1}));
  if (divisor.high >= 1) all = all.joined(quotients(top, {1, divisor.high}));
  return all;
}

struct Multiply {
  template <class Number>
  Number value(Operands<Number> factors) const {
    return factors[0] * factors[1];
  }

  [[nodiscard]] Range bounds(Operands<Range> factors) const { return products(factors[0], factors[1]); }

  bool narrow(const Scope& scope) const {
    for (const std::size_t i : {0, 1}) {
      if (!scope.own.contains(0) && !scope.domains.remove(scope.terms[i], 0)) return false;
      if (scope.ranges[1 - i].contains(0)) continue;
      const Range factor = quotients(scope.own, scope.ranges[1 - i]);
      if (!scope.restrict(i, factor.widened(factor.magnitude()))) return false;
    }
    return !scope.has_holes() || scope.try_values(*this);
  }
};

struct Divide {
  template <class Number>
  Number value(Operands<Number> operands) const {
    return operands[1] == 0 ? 0 : operands[0] / operands[1];
  }

  [[nodiscard]] Range bounds(Operands<Range> operands) const { return quotients(operands[0], operands[1]); }

  bool narrow(const Scope& scope) const {
    const Range top = products(scope.own, scope.ranges[1]);
    return scope.ranges[1].contains(0) || scope.restrict(0, top.widened(top.magnitude()));
  }
};

/// Python's divmod, with zeros for a divisor of 0.
template <class Number>
std::pair<Number, Number> quotient_and_remainder(Number top, Number divisor) {
  if (divisor == 0) return {0, 0};
  const auto is_integer = [](Number number) {
    return std::abs(number) < 0x1p63 && number == static_cast<Number>(static_cast<std::int64_t>(number));
  };
  const Number rest = is_integer(top) && is_integer(divisor)
                          ? static_cast<Number>(static_cast<std::int64_t>(top) % static_cast<std::int64_t>(divisor))
                          : std::fmod(top, divisor);
  const Number quotient = std::nearbyint((top - rest) / divisor);
  if (rest != 0 && (rest < 0) != (divisor < 0)) return {quotient - 1, rest + divisor};
  return {quotient, rest};
}

struct FloorDivide {
  template <class Number>
  Number value(Operands<Number> operands) const {
    return quotient_and_remainder(operands[0], operands[1]).first;
  }

  [[nodiscard]] Range bounds(Operands<Range> operands) const {
    const Range exact = quotients(operands[0], operands[1]);
    return {std::floor(exact.low), std::floor(exact.high)};
  }

  bool narrow(const Scope& scope) const {
    const Range divisor = scope.ranges[1];
    if (divisor.low < 1) return scope.try_values(*this);
    const double above = products({scope.own.low + 1, scope.own.high + 1}, divisor).high;
    if (!scope.restrict(0, {products(scope.own, divisor).low, above - 1})) return false;
    return (divisor.is_fixed() && !scope.has_holes()) || scope.try_values(*this);
  }
};

struct Remainder {
  template <class Number>
  Number value(Operands<Number> operands) const {
    return quotient_and_remainder(operands[0], operands[1]).second;
  }

  /// Of whole numbers.
  [[nodiscard]] Range bounds(Operands<Range> operands) const {
    return {std::min(0.0, operands[1].low + 1), std::max(0.0, operands[1].high - 1)};
  }

  bool narrow(const Scope& scope) const { return scope.try_values(*this); }
};

/// The greatest if `Sign` is 1, and the least if it is -1.
template <int Sign>
struct Extreme {
  template <class Number>
  Number value(Operands<Number> items) const {
    return Sign > 0 ? std::ranges::max(items) : std::ranges::min(items);
  }

  [[nodiscard]] Range bounds(Operands<Range> items) const {
    Range greatest{-infinity, -infinity};
    for (const Range item : items) {
      greatest = {std::max(greatest.low, turned(item).low), std::max(greatest.high, turned(item).high)};
    }
    return turned(greatest);
  }

  bool narrow(const Scope& scope) const {
    const Range own = turned(scope.own);
    std::size_t able = 0;  // to be the greatest
    std::size_t last_able = 0;
    for (std::size_t i = 0; i < scope.ranges.size(); ++i) {
      if (!scope.restrict(i, turned(Range::at_most(own.high)))) return false;
      if (turned(scope.ranges[i]).high < own.low) continue;
      ++able;
      last_able = i;
    }
    return able != 1 || scope.restrict(last_able, scope.own);
  }

  static Range turned(Range range) { return Sign > 0 ? range : Range{-range.high, -range.low}; }
};
using Minimum = Extreme<-1>;
using Maximum = Extreme<1>;

struct Absolute {
  template <class Number>
  Number value(Operands<Number> operand) const {
    return std::abs(operand[0]);
  }

  [[nodiscard]] Range bounds(Operands<Range> operand) const {
    return {std::max({0.0, operand[0].low, -operand[0].high}), operand[0].magnitude()};
  }

  bool narrow(const Scope& scope) const {
    const auto [low, high] = scope.own;
    if (!scope.restrict(0, {scope.ranges[0].low > -low ? low : -high, scope.ranges[0].high < low ? -low : high}))
      return false;
    if (scope.has_holes()) return scope.try_values(*this);
    if (low == 0 || !scope.ranges[0].contains(0)) return true;
    // A least distance between two variables is common, and need not go through all values.
    const Term& term = scope.terms[0];
    if (!scope.is_whole || !term.is_linear() || std::abs(term.weight) != 1 || !is_whole(term.offset) ||
        !scope.domains.is_listable(term.node))
      return scope.try_values(*this);
    return scope.domains.remove_within(term.node,
                                       Range{1 - low, low - 1}.scaled(term.weight, -term.weight * term.offset));
  }
};

/// 0 for a negative number.
struct SquareRoot {
  template <class Number>
  Number value(Operands<Number> operand) const {
    return std::sqrt(std::max(operand[0], Number{0}));
  }

  [[nodiscard]] Range bounds(Operands<Range> operand) const {
    return {std::sqrt(std::max(operand[0].low, 0.0)), std::sqrt(std::max(operand[0].high, 0.0))};
  }

  bool narrow(const Scope& scope) const {
    const Range square = products(scope.own, scope.own);
    return scope.restrict(0, Range{scope.own.low > 0 ? square.low : -infinity, square.high}.widened(square.high));
  }
};

/// 1 or 0.
struct AtMostZero {
  template <class Number>
  Number value(Operands<Number> operand) const {
    return operand[0] <= 0 ? 1 : 0;
  }

  [[nodiscard]] Range bounds(Operands<Range> operand) const {
    return {operand[0].high <= 0 ? 1.0 : 0.0, operand[0].low <= 0 ? 1.0 : 0.0};
  }

  bool narrow(const Scope& scope) const {
    if (scope.own.low == 1) return scope.restrict(0, Range::at_most(0));
    return scope.own.high == 1 || (scope.restrict(0, Range::at_least(0)) && scope.domains.remove(scope.terms[0], 0));
  }
};

/// An index, which is always in range, and the entries.
struct Select {
  template <class Number>
  Number value(Operands<Number> operands) const {
    return operands[1 + static_cast<std::size_t>(operands[0])];
  }

  [[nodiscard]] Range bounds(Operands<Range> operands) const {
    Range all;
    for (const Range entry : operands.subspan(1 + static_cast<std::size_t>(operands[0].low),
                                              static_cast<std::size_t>(operands[0].width()) + 1)) {
      all = all.joined(entry);
    }
    return all;
  }

  bool narrow(const Scope& scope) const {
    const auto entry_at = [](double index) { return 1 + static_cast<std::size_t>(index); };
    return scope.domains.filter(scope.terms[0],
                                [&](double index) { return scope.ranges[entry_at(index)].meets(scope.own); });
  }

  /// Both at once, for the tree. It looks only at the entries that the index can still reach, and returns their number,
  /// or nothing if none is left.
  static std::optional<std::size_t> revise(Domains& domains, Index node, std::span<const Term> terms) {
    const Range own = domains[node];
    Range all;
    std::size_t reached = 0;
    const auto fits = [&](double index) {
      const Term& entry = terms[1 + static_cast<std::size_t>(index)];
      const Range range = domains.range_of(entry);
      ++reached;
      const bool may_be = range.is_fixed() ? domains.has(node, range.low)
                          : own.is_fixed() ? domains.may_be(entry, own.low)
                                           : range.meets(own);
      if (may_be) all = all.joined(range);
      return may_be;
    };
    return domains.filter(terms[0], fits) && domains.restrict(node, all) ? std::optional(reached) : std::nullopt;
  }
};

}  // namespace declared
