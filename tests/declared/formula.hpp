#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "stated.hpp"

namespace declared_test {

using Values = std::vector<double>;

/// An expression, and beside it a function that says what the manual promises of it. NaN stands for no value.
struct Formula {
  Expression expression;
  std::function<double(const Values&)> value;
  bool is_whole = true;
};
using Formulas = std::vector<Formula>;

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

inline Expressions expressions_of(const Formulas& formulas) {
  return Expressions::filled(formulas.size(), [&](std::size_t i) { return formulas[i].expression; });
}

/// `if_missing` is its value if an operand has none.
inline Formula formula(Expression expression, const Formulas& operands, std::function<double(const Values&)> compute,
                       double if_missing = no_value) {
  const bool is_whole = if_missing == 0 || std::ranges::all_of(operands, &Formula::is_whole);
  return {std::move(expression),
          [operands, compute = std::move(compute), if_missing](const Values& variables) {
            Values values;
            for (const Formula& operand : operands) {
              if (std::isnan(values.emplace_back(operand.value(variables)))) return if_missing;
            }
            return compute(values);
          },
          is_whole};
}

inline Formula number(double value) {
  const bool is_whole = value == std::floor(value);
  return {is_whole ? Expression(static_cast<int>(value)) : Expression(value), [value](const Values&) { return value; },
          is_whole};
}
inline Formula total(const Formulas& terms) {
  return formula(sum(expressions_of(terms)), terms,
                 [](const Values& v) { return std::accumulate(v.begin(), v.end(), 0.0); });
}
inline Formula product(const Formula& a, const Formula& b) {
  return formula(a.expression * b.expression, {a, b}, [](const Values& v) { return v[0] * v[1]; });
}
inline Formula same(const Formula& a, const Formula& b) {
  return formula(a.expression == b.expression, {a, b}, [](const Values& v) { return std::abs(v[0] - v[1]) < 1e-9; }, 0);
}
inline Formula differs(const Formula& a, const Formula& b) {
  return formula(a.expression != b.expression, {a, b}, [](const Values& v) { return std::abs(v[0] - v[1]) > 1e-9; }, 0);
}
inline Formula at_most(const Formula& a, const Formula& b) {
  return formula(a.expression <= b.expression, {a, b}, [](const Values& v) { return v[0] < v[1] + 1e-9; }, 0);
}
inline Formula all_differ(const Formulas& items) {
  return formula(
      all_different(expressions_of(items)), items,
      [](const Values& v) { return std::set(v.begin(), v.end()).size() == v.size(); }, 0);
}
inline Formula one_round(const Formulas& items) {
  const auto holds = [](const Values& next) {
    double at = 0;
    for (std::size_t step = 1; step <= next.size(); ++step) {
      at = next[static_cast<std::size_t>(at)];
      if (at < 0 || at >= static_cast<double>(next.size()) || (at == 0) != (step == next.size())) return false;
    }
    return true;
  };
  return formula(circuit(expressions_of(items)), items, holds, 0);
}

/// The capacity, and then each task's start, duration and demand.
inline Formula within_capacity(const Formulas& operands) {
  const auto column = [&](std::size_t first) {
    return Expressions::filled(operands.size() / 3,
                               [&](std::size_t task) { return operands[first + 3 * task].expression; });
  };
  const auto holds = [](const Values& v) {
    for (std::size_t one = 1; one < v.size(); one += 3) {
      double load = 0;
      for (std::size_t other = 1; other < v.size(); other += 3)
        load += v[other] <= v[one] && v[one] < v[other] + v[other + 1] ? std::max(v[other + 2], 0.0) : 0;
      if (load > std::max(v[0], 0.0)) return false;
    }
    return true;
  };
  return formula(cumulative(column(1), column(2), column(3), operands[0].expression), operands, holds, 0);
}
inline Formula greatest(const Formulas& items) {
  return formula(max(expressions_of(items)), items, [](const Values& v) { return std::ranges::max(v); });
}
inline Formula least(const Formula& a, const Formula& b) {
  return formula(min(a.expression, b.expression), {a, b}, [](const Values& v) { return std::ranges::min(v); });
}
inline Formula either(const Formulas& parts) {
  return formula(any(expressions_of(parts)), parts, [](const Values& v) { return std::ranges::max(v); });
}

}  // namespace declared_test
