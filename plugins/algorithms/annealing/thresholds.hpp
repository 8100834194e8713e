#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <metaopt/archive.hpp>
#include <metaopt/rng.hpp>

namespace annealing {

/// Accepting a rise with chance exp(-rise / temperature) is accepting it if it is below temperature * X, for an
/// exponential variate X. A logarithm costs more than a whole proposal, so variates are used many times: each block of
/// proposals reads a window at a random place in a pool, which is slowly renewed.
class Thresholds {
 public:
  void clear() {
    pool_.clear();
    oldest_ = 0;
  }

  void move_window(std::size_t width, metaopt::Rng& rng) {
    // A walk that met the same few variates again and again would not follow the Metropolis rule.
    while (pool_.size() < 512 + 8 * width) pool_.push_back(draw(rng));
    offset_ = rng.below(pool_.size() - width + 1);
    for (std::size_t renewed = 0; renewed < width; renewed += uses) {
      pool_[oldest_] = draw(rng);
      oldest_ = oldest_ + 1 < pool_.size() ? oldest_ + 1 : 0;
    }
  }

  [[nodiscard]] const double* window() const { return pool_.data() + offset_; }

  void archive(metaopt::Archive& archive) { archive(pool_, offset_, oldest_); }

 private:
  static constexpr std::size_t uses = 64;  ///< of a variate, at most, on average

  /// Never 0, so that a move that changes nothing in the cost is always accepted.
  static double draw(metaopt::Rng& rng) { return -std::log(std::max(rng.uniform(), 0x1p-53)); }

  std::vector<double> pool_;
  std::size_t offset_ = 0;
  std::size_t oldest_ = 0;
};

}  // namespace annealing
