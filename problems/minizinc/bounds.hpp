#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "flat_model.hpp"

// Bounds for the variables that are declared as `var int`.

namespace minizinc {

/// From `sign` times the sum of factors times terms <= `sign` times the limit. False if that gives no new bound.
inline bool bound_by_sum(FlatModel& model, std::span<const Item> factors, std::span<const Item> terms, double limit,
                         double sign) {
  std::size_t open = terms.size();
  double rest = sign * limit;
  for (std::size_t at = 0; at < terms.size(); ++at) {
    if (!factors[at].is_number()) return false;
    const double factor = sign * static_cast<double>(factors[at].number);
    const Variable* own = terms[at].is_number() ? nullptr : &model.variables[terms[at].variable];
    const double least = own == nullptr ? static_cast<double>(terms[at].number) : factor > 0 ? own->low : own->high;
    if (factor == 0) continue;
    if (std::isfinite(least)) {
      rest -= factor * least;
    } else if (std::exchange(open, at) != terms.size()) {
      return false;
    }
  }
  bool has_bounded = false;
  for (std::size_t at = 0; at < terms.size() && std::abs(rest) < 0x1p52; ++at) {
    const double factor = sign * static_cast<double>(factors[at].number);
    if (terms[at].is_number() || factor == 0 || (open != terms.size() && open != at)) continue;
    Variable& own = model.variables[terms[at].variable];
    double& bound = factor > 0 ? own.high : own.low;
    if (std::isfinite(bound)) continue;
    const double exact = rest / factor + (open == at ? 0 : factor > 0 ? own.low : own.high);
    bound = factor > 0 ? std::max(std::floor(exact), own.low) : std::min(std::ceil(exact), own.high);
    has_bounded = true;
  }
  return has_bounded;
}

/// Takes the bounds that linear constraints give at once.
inline void bound_variables(FlatModel& model) {
  constexpr int most_rounds = 10;
  const auto is_open = [](const Variable& variable) { return !std::isfinite(variable.high - variable.low); };
  bool has_gained = true;
  for (int round = 0; has_gained && round < most_rounds && std::ranges::any_of(model.variables, is_open); ++round) {
    has_gained = false;
    for (const Constraint& constraint : model.constraints) {
      const std::string_view name = constraint.predicate;
      const auto items = [&](std::size_t at) { return model.items_of(model.arguments_of(constraint)[at]); };
      const auto take = [&](std::span<const Item> factors, std::span<const Item> terms, std::int64_t limit) {
        for (const double sign : {1, -1}) {
          if (sign > 0 || name.ends_with("eq"))
            has_gained |= bound_by_sum(model, factors, terms, static_cast<double>(limit), sign);
        }
      };
      if (name == "int_le" || name == "int_lt" || name == "int_eq") {
        take(std::array{Item{1}, Item{-1}}, std::array{items(0)[0], items(1)[0]}, name == "int_lt" ? -1 : 0);
      } else if ((name == "int_lin_le" || name == "int_lin_eq") && items(0).size() == items(1).size() &&
                 items(2)[0].is_number()) {
        take(items(0), items(1), items(2)[0].number);
      }
    }
  }
}

}  // namespace minizinc
