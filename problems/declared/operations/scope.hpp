#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "../tree/domains.hpp"

// An operation is a struct with three functions. `value` computes it, and never fails. `bounds` gives a range that
// holds its value for all operands within theirs. `narrow` takes from the operands what the operation's own domain
// rules out, and returns false if nothing is left. It may do less than it could, since fixed operands are always
// evaluated.

namespace declared {

template <class Number>
using Operands = std::span<const Number>;

/// A node and its operands, as `narrow` sees them.
struct Scope {
  bool restrict(std::size_t operand, Range allowed) const {
    return allowed.contains(ranges[operand]) || domains.restrict(terms[operand], allowed);
  }
  [[nodiscard]] bool has_holes() const { return domains.holes(node) > 0; }

  /// The only operand that is not fixed; their number if there is not just one.
  [[nodiscard]] std::size_t last_open() const {
    const auto open = std::ranges::find_if_not(ranges, &Range::is_fixed);
    const bool is_alone =
        open != ranges.end() && std::all_of(open + 1, ranges.end(), [](Range other) { return other.is_fixed(); });
    return is_alone ? static_cast<std::size_t>(open - ranges.begin()) : ranges.size();
  }

  /// For an operation with up to two operands: tries each value of the last open one.
  template <class Operation>
  bool try_values(const Operation& operation) const {
    const std::size_t open = last_open();
    if (open == ranges.size() || !is_whole) return true;
    double values[2] = {ranges.front().low, ranges.back().low};
    return domains.filter(terms[open], [&](double value) {
      values[open] = value;
      return domains.has(node, operation.value(Operands<double>(values, ranges.size())));
    });
  }

  Domains& domains;
  Index node;
  bool is_whole;
  Index first_term;
  Range own;
  std::span<const Term> terms;
  std::span<const Range> ranges;  ///< before this narrowing
};

}  // namespace declared
