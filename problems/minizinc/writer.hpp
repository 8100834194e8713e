#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include <metaopt/detail/rules/graph.hpp>

#include "flat_model.hpp"

namespace minizinc {

using Operation = metaopt::abi::Rules::Operation;
using Operand = metaopt::abi::Rules::Operand;

/// An expression, and bounds on its value.
struct Value {
  [[nodiscard]] bool is_within(double least, double greatest) const { return low >= least && high <= greatest; }

  Operand operand = 1;
  double low = 0;
  double high = 0;
};
using Values = std::vector<Value>;

/// Writes FlatZinc's arithmetic as nodes. Every expression has a value; what that takes is added to `needs`.
class Writer {
 public:
  explicit Writer(metaopt::detail::RuleGraph& graph) : graph_(graph) {}

  Value number(std::int64_t value) {
    return {graph_.integer(value), static_cast<double>(value), static_cast<double>(value)};
  }
  Value variable(std::size_t place, double low, double high) {
    return {graph_.add(Operation::variable, {graph_.integer(static_cast<std::int64_t>(place))}), low, high};
  }

  Value test(Operation operation, const Values& operands) { return add(operation, operands, 0, 1); }
  Value negated(Value condition) { return test(Operation::negation, {condition}); }

  Value sum(const Values& terms) {
    if (terms.size() < 2) return terms.empty() ? number(0) : terms[0];
    double low = 0;
    double high = 0;
    for (const Value& term : terms) std::tie(low, high) = std::pair(low + term.low, high + term.high);
    return add(Operation::sum, terms, low, high);
  }
  Value plus(Value value, double added) { return added == 0 ? value : sum({value, whole(added)}); }

  Value product(Value one, Value other) {
    if (one.is_within(1, 1)) return other;
    const auto [low, high] =
        std::minmax({one.low * other.low, one.low * other.high, one.high * other.low, one.high * other.high});
    return add(Operation::multiply, {one, other}, low, high);
  }

  Value extreme(bool is_greatest, const Values& items) {
    const auto pick = [&](double Value::* end) {
      return (is_greatest ? std::ranges::max(items, {}, end) : std::ranges::min(items, {}, end)).*end;
    };
    return add(is_greatest ? Operation::maximum : Operation::minimum, items, pick(&Value::low), pick(&Value::high));
  }
  Value clamped(Value value, double low, double high) {
    if (value.low < low) value = extreme(true, {value, whole(low)});
    return value.high > high ? extreme(false, {value, whole(high)}) : value;
  }

  Value absolute(Value value) {
    if (value.low >= 0) return value;
    return add(Operation::absolute, {value}, std::max(-value.high, 0.0), std::max(-value.low, value.high));
  }

  /// The quotient is rounded towards 0, and the remainder has the sign of the top.
  Value divided(Value top, Value divisor, bool gives_remainder) {
    if (divisor.low <= 0 && divisor.high >= 0) needs.push_back(test(Operation::not_equal, {divisor, number(0)}));
    const Value size = absolute(top);
    const Value by = clamped(absolute(divisor), 1, infinity);
    const Value result = gives_remainder ? add(Operation::remainder, {size, by}, 0, by.high - 1)
                                         : add(Operation::floor_divide, {size, by}, std::floor(size.low / by.high),
                                               std::floor(size.high / by.low));
    return product(sign_of(top), gives_remainder ? result : product(sign_of(divisor), result));
  }

  /// A power below 0 is 1 divided by the opposite power.
  Value power(Value base, Value exponent) {
    constexpr double most = 64;
    if (!exponent.is_within(-most, most)) throw metaopt::InputError("its exponent must lie within 64 of 0");
    const Value size = absolute(exponent);
    Values powers{number(1)};
    while (static_cast<double>(powers.size()) <= size.high) powers.push_back(product(powers.back(), base));
    powers.erase(powers.begin(), powers.begin() + static_cast<std::ptrdiff_t>(size.low));
    const Value raised = entry(list(powers), powers.size(), size, size.low);
    if (exponent.low >= 0) return raised;
    const Value is_inverse = test(Operation::less, {exponent, number(0)});
    return where(is_inverse, divided(number(1), where(is_inverse, raised, number(1)), false), raised);
  }

  Value list(const Values& entries) {
    if (entries.empty()) return add(Operation::list, {}, 0, 0);
    return add(Operation::list, entries, std::ranges::min(entries, {}, &Value::low).low,
               std::ranges::max(entries, {}, &Value::high).high);
  }

  /// `first` is the index of the list's first entry.
  Value entry(Value entries, std::size_t size, Value index, double first) {
    const double last = first + static_cast<double>(size) - 1;
    if (!index.is_within(first, last)) needs.push_back(is_between(index, first, last));
    if (size == 0) return number(0);
    return add(Operation::lookup,
               {entries, number(static_cast<std::int64_t>(size)), plus(clamped(index, first, last), -first)},
               entries.low, entries.high);
  }

  Value is_between(Value value, double low, double high) {
    Values sides;
    if (value.low < low) sides.push_back(test(Operation::less_equal, {whole(low), value}));
    if (value.high > high) sides.push_back(test(Operation::less_equal, {value, whole(high)}));
    return sides.empty() ? number(1) : sides.size() == 1 ? sides[0] : test(Operation::all, sides);
  }

  /// `ends` are those of a set's ranges.
  Value is_in(Value value, std::span<const Item> ends) {
    constexpr double widest_table = 4096;
    const auto end = [&](std::size_t at) { return static_cast<double>(ends[at].number); };
    if (ends.size() == 2) return is_between(value, end(0), end(1));
    if (ends.empty() || value.high - value.low >= widest_table) {
      Values ranges;
      for (std::size_t at = 0; at < ends.size(); at += 2) ranges.push_back(is_between(value, end(at), end(at + 1)));
      return test(Operation::any, ranges);
    }
    std::vector<bool> has(static_cast<std::size_t>(value.high - value.low) + 1);
    for (std::size_t at = 0; at < ends.size(); at += 2) {
      const auto place = [&](double number) {
        return has.begin() + std::lround(std::clamp(number, value.low, value.high + 1) - value.low);
      };
      std::fill(place(end(at)), place(end(at + 1) + 1), true);
    }
    const auto [table, is_new] = tables_.try_emplace(has);
    if (is_new) {
      Values entries(has.size());
      std::ranges::transform(has, entries.begin(), [&](bool is_member) { return number(is_member ? 1 : 0); });
      table->second = list(entries);
    }
    return entry(table->second, has.size(), value, value.low);
  }

  Values needs;

 private:
  Value whole(double value) { return number(static_cast<std::int64_t>(value)); }

  Value where(Value condition, Value yes, Value no) {
    return add(Operation::where, {condition, yes, no}, std::min(yes.low, no.low), std::max(yes.high, no.high));
  }
  Value sign_of(Value value) {
    return value.low >= 0 ? number(1) : where(test(Operation::less, {value, number(0)}), number(-1), number(1));
  }

  Value add(Operation operation, const Values& operands, double low, double high) {
    if (std::max(-low, high) > 0x1p53) throw metaopt::InputError("its values could lie further than 2^53 from 0");
    operands_.resize(operands.size());
    std::ranges::transform(operands, operands_.begin(), &Value::operand);
    return {graph_.add(operation, operands_), low, high};
  }

  metaopt::detail::RuleGraph& graph_;
  std::vector<Operand> operands_;
  std::map<std::vector<bool>, Value> tables_;  ///< of the sets with gaps
};

}  // namespace minizinc
