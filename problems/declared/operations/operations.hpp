#pragma once

#include "arithmetic.hpp"
#include "circuit_gap.hpp"
#include "mismatch.hpp"
#include "overload.hpp"
#include "repeats.hpp"

namespace declared {

/// Calls `use` with the operation of a node that is neither a variable nor a fold.
template <class Use>
decltype(auto) with_operation(const Network& network, const Node& node, const Use& use) {
  switch (node.kind) {
    case Kind::multiply:
      return use(Multiply());
    case Kind::divide:
      return use(Divide());
    case Kind::floor_divide:
      return use(FloorDivide());
    case Kind::remainder:
      return use(Remainder());
    case Kind::minimum:
      return use(Minimum());
    case Kind::maximum:
      return use(Maximum());
    case Kind::absolute:
      return use(Absolute());
    case Kind::square_root:
      return use(SquareRoot());
    case Kind::at_most_zero:
      return use(AtMostZero());
    case Kind::select:
      return use(Select());
    case Kind::repeats:
      return use(Repeats());
    case Kind::mismatch:
      return use(Mismatch<double>{network.cells_of(node.rows)});
    case Kind::circuit_gap:
      return use(CircuitGap());
    case Kind::overload:
      return use(Overload());
    default:
      return use(Sum{node.is_whole});
  }
}

inline double value_of(const Network& network, const Node& node, Operands<double> operands) {
  return with_operation(network, node, [&](const auto& operation) { return operation.value(operands); });
}

inline Range bounds_of(const Network& network, const Node& node, Operands<Range> operands) {
  return with_operation(network, node, [&](const auto& operation) { return operation.bounds(operands); });
}

}  // namespace declared
