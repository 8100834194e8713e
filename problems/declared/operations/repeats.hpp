#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "scope.hpp"

namespace declared {

/// How far `all_different` is from holding: the number of items, less the number of different ones.
struct Repeats {
  template <class Number>
  Number value(Operands<Number> items) const {
    std::vector<Number> sorted(items.begin(), items.end());
    std::ranges::sort(sorted);
    return static_cast<Number>(std::ranges::unique(sorted).size());
  }

  [[nodiscard]] Range bounds(Operands<Range> items) const {
    std::vector<double> fixed;
    for (const Range item : items) {
      if (item.is_fixed()) fixed.push_back(item.low);
    }
    return {value(Operands<double>(fixed)), std::max(static_cast<double>(items.size()) - 1, 0.0)};
  }

  bool narrow(const Scope& scope) const {
    if (scope.own.high > 0) return true;
    Range all;
    for (std::size_t i = 0; i < scope.terms.size(); ++i) {
      all = all.joined(scope.ranges[i]);
      if (!scope.ranges[i].is_fixed() || !scope.domains.finish_term(scope.first_term + i)) continue;
      for (std::size_t other = 0; other < scope.terms.size(); ++other) {
        const bool may_clash = other != i && scope.ranges[other].contains(scope.ranges[i].low);
        if (may_clash && !scope.domains.remove(scope.terms[other], scope.ranges[i].low)) return false;
      }
    }
    const auto count = static_cast<double>(scope.terms.size());
    if (all.width() + 1 < count) return false;
    return all.width() >= std::min(count + 2, most_counted) || place_needed_values(scope, all.low);
  }

 private:
  static constexpr double most_counted = 64;

  /// Where the items need all the values that are left, one that only a single item can have goes to that item.
  static bool place_needed_values(const Scope& scope, double least) {
    std::array<std::size_t, 64> holder{};
    std::uint64_t once = 0;
    std::uint64_t twice = 0;
    for (std::size_t i = 0; i < scope.terms.size(); ++i) {
      const Term& term = scope.terms[i];
      std::uint64_t own = 0;
      const auto note = [&](double value) {
        own |= 1ULL << static_cast<int>(value - least);
        holder[static_cast<int>(value - least)] = i;
      };
      if (scope.ranges[i].is_fixed()) {
        note(scope.ranges[i].low);
      } else if (term.is_linear()) {
        scope.domains.for_each_value(term.node, [&](double value) { note(term.offset + term.weight * value); });
      } else {
        return true;
      }
      twice |= once & own;
      once |= own;
    }
    const auto values = static_cast<std::size_t>(std::popcount(once));
    if (values != scope.terms.size()) return values > scope.terms.size();
    for (std::uint64_t single = once & ~twice; single != 0; single &= single - 1) {
      const double value = least + std::countr_zero(single);
      if (!scope.restrict(holder[std::countr_zero(single)], {value, value})) return false;
    }
    return true;
  }
};

}  // namespace declared
