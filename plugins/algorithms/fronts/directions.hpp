#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <metaopt/fronts/points.hpp>
#include <metaopt/rng.hpp>
#include <numeric>
#include <vector>

namespace pareto {

/// Evenly spread directions from the ideal point: all ways to share so many divisions among the objectives (Das and
/// Dennis, 1998). If all of those lie on the rim, a second set of half the size lies inside (Deb and Jain, 2014).
/// They are never listed. A point finds its direction by rounding, so their number costs no time.
class Directions {
 public:
  struct Nearest {
    std::uint64_t direction = 0;  ///< a hash of it
    double distance = 0;          ///< squared, from its line
  };

  /// As many as fit in the population, but at least one for each objective.
  Directions(std::size_t objectives, std::size_t population) : objectives_(objectives) {
    const auto most = static_cast<double>(population);
    while (objectives > 1 && count(outer_ + 1) <= most) ++outer_;
    while (outer_ < objectives && inner_ < outer_ && count(outer_) + count(inner_ + 1) <= most) ++inner_;
  }

  /// The point is scaled, and so not negative.
  [[nodiscard]] Nearest nearest(metaopt::fronts::Point point) {
    const Nearest outer = rounded(point, outer_, 1);
    if (inner_ == 0) return outer;
    const Nearest inner = rounded(point, inner_, 0.5);
    return inner.distance < outer.distance ? inner : outer;
  }

 private:
  [[nodiscard]] double count(std::size_t divisions) const {
    double ways = 1;
    for (std::size_t i = 1; i < objectives_; ++i)
      ways = ways * static_cast<double>(divisions + i) / static_cast<double>(i);
    return ways;
  }

  /// The nearest of a set that is shrunk to `size` about the centre. The largest remainders get the divisions left.
  Nearest rounded(metaopt::fronts::Point point, std::size_t divisions, double size) {
    const double rim = (1 - size) / static_cast<double>(objectives_);
    const double sum = std::accumulate(point.begin(), point.end(), 0.0);
    for (std::size_t i = 0; i < objectives_; ++i) wanted_[i] = std::max((sum > 0 ? point[i] / sum : 1) - rim, 0.0);
    const double scale = static_cast<double>(divisions) / std::accumulate(wanted_.begin(), wanted_.end(), 0.0);
    for (std::size_t i = 0; i < objectives_; ++i) wanted_[i] = std::modf(wanted_[i] * scale, &shares_[i]);
    for (auto given = static_cast<std::size_t>(std::accumulate(shares_.begin(), shares_.end(), 0.0)); given < divisions;
         ++given) {
      const auto largest = std::ranges::max_element(wanted_);
      *largest = -1;
      ++shares_[largest - wanted_.begin()];
    }
    metaopt::Rng hash(size < 1 ? 1 : 0);
    double along = 0;
    double length = 0;
    for (std::size_t i = 0; i < objectives_; ++i) {
      hash = hash.fork(static_cast<std::uint64_t>(shares_[i]));
      const double part = rim + size * shares_[i] / static_cast<double>(divisions);
      along += part * point[i];
      length += part * part;
    }
    return {hash.bits(), std::inner_product(point.begin(), point.end(), point.begin(), 0.0) - along * along / length};
  }

  std::size_t objectives_;
  std::size_t outer_ = 1;
  std::size_t inner_ = 0;
  std::vector<double> wanted_ = std::vector<double>(objectives_);
  std::vector<double> shares_ = std::vector<double>(objectives_);
};

}  // namespace pareto
