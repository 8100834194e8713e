#pragma once

#include <vector>

#include "scope.hpp"

namespace declared {

/// How far `circuit` is from holding: the places that the way from 0 misses, and one more unless it comes back to 0.
struct CircuitGap {
  template <class Number>
  Number value(Operands<Number> successors) const {
    std::vector<bool> seen(successors.size());
    auto missed = static_cast<Number>(successors.size());
    Number at = 0;
    for (; at >= 0 && at < static_cast<Number>(seen.size()) && !seen[static_cast<std::size_t>(at)]; --missed) {
      seen[static_cast<std::size_t>(at)] = true;
      at = successors[static_cast<std::size_t>(at)];
    }
    return missed + (at == 0 ? 0 : 1);
  }

  [[nodiscard]] Range bounds(Operands<Range> successors) const {
    const bool is_possible =
        for_each_path(successors, [](std::size_t /*first*/, std::size_t /*last*/) { return true; });
    return {is_possible ? 0.0 : 1.0, static_cast<double>(successors.size())};
  }

  /// That the successors differ is a constraint of its own.
  bool narrow(const Scope& scope) const {
    if (scope.own.high > 0) return true;
    return for_each_path(scope.ranges, [&](std::size_t first, std::size_t last) {
      return scope.restrict(last, {0, static_cast<double>(scope.terms.size() - 1)}) &&
             scope.domains.remove(scope.terms[last], static_cast<double>(first));
    });
  }

 private:
  /// Visits the ends of each path of fixed successors that must not be closed yet. False if no circuit has them all.
  template <class Visit>
  static bool for_each_path(Operands<Range> successors, const Visit& visit) {
    const std::size_t size = successors.size();
    const auto next_of = [&](std::size_t place) { return static_cast<std::size_t>(successors[place].low); };
    std::vector<bool> is_entered(size);
    for (std::size_t place = 0; place < size; ++place) {
      if (!successors[place].is_fixed()) continue;
      if (!Range{0, static_cast<double>(size - 1)}.contains(successors[place]) || is_entered[next_of(place)])
        return false;
      is_entered[next_of(place)] = true;
    }
    std::size_t on_paths = 0;
    for (std::size_t first = 0; first < size; ++first) {
      if (is_entered[first]) continue;
      std::size_t last = first;
      std::size_t length = 1;
      for (; successors[last].is_fixed(); ++length) last = next_of(last);
      if (length < size && !visit(first, last)) return false;
      on_paths += length;
    }
    return on_paths == size || on_paths == 0;  // the others lie on a closed round; all of them are left to `value`
  }
};

}  // namespace declared
