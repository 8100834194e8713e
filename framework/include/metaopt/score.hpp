#pragma once

#include <limits>

#include <metaopt/detail/standard.hpp>

namespace metaopt {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// How good a genome is. Less is always better: `cost` is the objective, negated if the problem maximises.
struct Score {
  double violation = 0;
  double cost = 0;

  static constexpr Score worst() { return {infinity, infinity}; }

  friend constexpr bool operator==(const Score&, const Score&) = default;
  friend constexpr bool operator<(const Score& left, const Score& right) {
    return left.violation == right.violation ? left.cost < right.cost : left.violation < right.violation;
  }
};

/// What a move adds to the violation and to the objective, in the problem's own direction.
struct Change {
  double violation = 0;
  double objective = 0;
};

}  // namespace metaopt
