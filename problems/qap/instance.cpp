#include "instance.hpp"

#include <algorithm>
#include <cmath>

#include <metaopt/rng.hpp>

namespace qap {

double Instance::cost(Assignment locations) const {
  double sum = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    const double* flows = flow[i];
    const double* distances = distance[locations[i]];
    double row = 0;  // rows add up independently, so the processor overlaps them
    for (std::size_t j = 0; j < size(); ++j) row += flows[j] * distances[locations[j]];
    sum += row;
  }
  return sum;
}

bool Instance::exact() const {
  const auto whole = [](double cell) { return cell == std::floor(cell); };
  double all_flow = 0;
  double farthest = 0;
  for (const double cell : flow.cells()) all_flow += std::abs(cell);
  for (const double cell : distance.cells()) farthest = std::max(farthest, std::abs(cell));
  return all_flow * farthest < 0x1p48 && std::ranges::all_of(flow.cells(), whole) &&
         std::ranges::all_of(distance.cells(), whole);
}

Instance generate(std::size_t size, std::uint64_t seed) {
  metaopt::Rng rng(seed);
  Instance instance{Matrix(size), Matrix(size)};
  std::vector<double> x(size);
  std::vector<double> y(size);
  for (std::size_t i = 0; i < size; ++i) {
    x[i] = static_cast<double>(rng.below(100));
    y[i] = static_cast<double>(rng.below(100));
    for (std::size_t j = 0; j < i; ++j) {
      instance.distance[i][j] = instance.distance[j][i] = std::abs(x[i] - x[j]) + std::abs(y[i] - y[j]);
      instance.flow[i][j] = instance.flow[j][i] = rng.chance(0.5) ? static_cast<double>(rng.between(1, 10)) : 0;
    }
  }
  return instance;
}

}  // namespace qap
