#pragma once

#include <cstdint>
#include <vector>

#include <metaopt/move.hpp>

#include "instance.hpp"

// The cost is quadratic in the assignment, so a swap changes it by a linear part, from the gradient, plus a product of
// two constants, one for the two facilities and one for the two locations. This holds for any matrices.

namespace qap {

/// What scoring swaps needs of an instance, worked out once.
struct SwapTerms {
  /// The gradient at (i, l) is the sum over the terms and over j of flow[i][j] * distance[l][location of j].
  struct Term {
    Matrix flow;
    Matrix distance;
  };

  SwapTerms() = default;
  explicit SwapTerms(const Instance& instance);

  std::vector<Term> terms;  ///< one if either matrix is symmetric, otherwise one for each direction
  Matrix flow_curvature;
  Matrix distance_curvature;
  bool may_tabulate = false;
};

/// Scores a swap in linear time, or in constant time from a table of the gradient, which costs quadratic time a move.
/// It keeps the table while that pays. Both ways give the same bits, so the search's path does not depend on which.
class SwapState {
 public:
  explicit SwapState(const SwapTerms& terms)
      : terms_(terms), size_(static_cast<std::int64_t>(terms.flow_curvature.size())) {}

  [[nodiscard]] bool knows(metaopt::MoveKind kind) const { return kind == metaopt::moves::swap; }

  void reset(Assignment /*locations*/) {
    tabulated_ = false;
    savings_ = 0;
  }

  double delta(Assignment locations, const metaopt::Move& swap) {
    const std::uint32_t one = swap.first;
    const std::uint32_t other = swap.second;
    const std::uint32_t here = locations[one];
    const std::uint32_t there = locations[other];
    ++savings_;
    const double linear =
        tabulated_ ? gradient_[one][there] - gradient_[one][here] + gradient_[other][here] - gradient_[other][there]
                   : linear_part(locations, one, other);
    return linear + terms_.flow_curvature[one][other] * terms_.distance_curvature[here][there];
  }

  void apply(Assignment locations, const metaopt::Move& swap);

 private:
  double linear_part(Assignment locations, std::size_t one, std::size_t other);
  void tabulate(Assignment locations);
  void add_to_gradient(const double* by_facility, const double* by_location);

  const SwapTerms& terms_;
  std::int64_t size_;
  Matrix gradient_;
  bool tabulated_ = false;
  std::int64_t savings_ = 0;  ///< what the table has saved of late, or would have, in swaps scored without it
  std::vector<double> differences_;
};

}  // namespace qap
