#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <metaopt/archive.hpp>

#include "vectors.hpp"

namespace cmaes {

/// A square root M of the covariance matrix, which turns a standard normal vector into a step. Adapting the root itself
/// (Beyer and Sendhoff, 2017) needs no eigendecomposition. A diagonal one learns only each coordinate's scale.
class Shape {
 public:
  void reset(std::size_t dimensions, bool diagonal) {
    dimensions_ = dimensions;
    diagonal_ = diagonal;
    numbers_.assign(diagonal ? dimensions : dimensions * dimensions, diagonal ? 1 : 0);
    for (std::size_t i = 0; i < dimensions && !diagonal; ++i) column(i)[i] = 1;
  }

  void transform(ConstVector normal, Vector step) const {
    if (diagonal_) {
      for (std::size_t i = 0; i < dimensions_; ++i) step[i] = numbers_[i] * normal[i];
      return;
    }
    std::ranges::fill(step, 0);
    combine(step, 0, normal, numbers_);
  }

  /// Multiplies M by `kept`. Then adds the product of each step and its normal vector, times its weight.
  void learn(double kept, ConstVector weights, ConstVector steps, ConstVector normals) {
    factors_.resize(weights.size());
    for (std::size_t i = 0; i < dimensions_; ++i) {
      for (std::size_t row = 0; row < weights.size(); ++row)
        factors_[row] = weights[row] * normals[row * dimensions_ + i];
      if (diagonal_) {
        // In the exponent, since a diagonal learns so fast that a sum could pass 0.
        double growth = kept - 1;
        for (std::size_t row = 0; row < weights.size(); ++row) growth += factors_[row] * normals[row * dimensions_ + i];
        numbers_[i] *= std::exp(growth);
      } else {
        combine(column(i), kept, factors_, steps);
      }
    }
  }

  /// The standard deviation of each coordinate of a step.
  void find_deviations(Vector deviations) const {
    std::ranges::fill(deviations, 0);
    for (std::size_t start = 0; start < numbers_.size(); start += dimensions_) {
      for (std::size_t i = 0; i < dimensions_; ++i) deviations[i] += numbers_[start + i] * numbers_[start + i];
    }
    for (double& deviation : deviations) deviation = std::sqrt(deviation);
  }

  /// After `reset`.
  void archive(metaopt::Archive& archive) { archive(numbers_); }

 private:
  Vector column(std::size_t index) { return Vector(numbers_).subspan(index * dimensions_, dimensions_); }

  std::size_t dimensions_ = 0;
  bool diagonal_ = false;
  std::vector<double> numbers_;  ///< column by column, or the diagonal
  std::vector<double> factors_;
};

}  // namespace cmaes
