#include "swaps.hpp"

#include <algorithm>

namespace qap {
namespace {

/// Building the table takes cubic time, during which a stop is not noticed.
constexpr std::size_t largest_tabulated = 512;

template <class Cell>
Matrix matrix_of(std::size_t size, Cell cell) {
  Matrix matrix(size);
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j) matrix[i][j] = cell(i, j);
  }
  return matrix;
}

Matrix transposed(const Matrix& matrix) {
  return matrix_of(matrix.size(), [&](std::size_t i, std::size_t j) { return matrix[j][i]; });
}

Matrix both_ways(const Matrix& matrix) {
  return matrix_of(matrix.size(), [&](std::size_t i, std::size_t j) { return matrix[i][j] + matrix[j][i]; });
}

Matrix curvature(const Matrix& matrix) {
  return matrix_of(matrix.size(), [&](std::size_t i, std::size_t j) {
    return (matrix[i][i] + matrix[j][j]) - (matrix[i][j] + matrix[j][i]);
  });
}

}  // namespace

SwapTerms::SwapTerms(const Instance& instance)
    : flow_curvature(curvature(instance.flow)),
      distance_curvature(curvature(instance.distance)),
      may_tabulate(instance.size() <= largest_tabulated && instance.exact()) {
  if (instance.flow == transposed(instance.flow)) {
    terms.push_back({instance.flow, both_ways(instance.distance)});
  } else if (instance.distance == transposed(instance.distance)) {
    terms.push_back({both_ways(instance.flow), instance.distance});
  } else {
    terms.push_back({instance.flow, instance.distance});
    terms.push_back({transposed(instance.flow), transposed(instance.distance)});
  }
}

double SwapState::linear_part(Assignment locations, std::size_t one, std::size_t other) {
  if (terms_.may_tabulate && savings_ > size_ * size_ / 4) tabulate(locations);
  double sum = 0;
  for (const auto& [flow, distance] : terms_.terms) {
    const double* from_here = distance[locations[one]];
    const double* from_there = distance[locations[other]];
    for (std::size_t j = 0; j < locations.size(); ++j) {
      sum += (flow[one][j] - flow[other][j]) * (from_there[locations[j]] - from_here[locations[j]]);
    }
  }
  return sum;
}

// Transposing every term gives the same set of terms, so the next two functions may read rows for columns.

void SwapState::tabulate(Assignment locations) {
  gradient_ = Matrix(locations.size());
  for (const auto& [flow, distance] : terms_.terms) {
    for (std::size_t j = 0; j < locations.size(); ++j) add_to_gradient(flow[j], distance[locations[j]]);
  }
  tabulated_ = true;
}

void SwapState::apply(Assignment locations, const metaopt::Move& swap) {
  // An update costs about as much as scoring a quarter as many swaps as there are facilities.
  savings_ = std::clamp<std::int64_t>(savings_ - size_ / 4, 0, size_ * size_);
  tabulated_ = tabulated_ && savings_ > 0;
  if (!tabulated_) return;
  differences_.resize(2 * locations.size());
  double* flows = differences_.data();
  double* distances = flows + size_;
  for (const auto& [flow, distance] : terms_.terms) {
    for (std::size_t i = 0; i < locations.size(); ++i) {
      flows[i] = flow[swap.first][i] - flow[swap.second][i];
      distances[i] = distance[locations[swap.second]][i] - distance[locations[swap.first]][i];
    }
    add_to_gradient(flows, distances);
  }
}

void SwapState::add_to_gradient(const double* by_facility, const double* by_location) {
  for (std::size_t i = 0; i < gradient_.size(); ++i) {
    const double factor = by_facility[i];
    if (factor == 0) continue;
    double* row = gradient_[i];
    for (std::size_t location = 0; location < gradient_.size(); ++location)
      row[location] += factor * by_location[location];
  }
}

}  // namespace qap
