#pragma once

#include <metaopt/rng.hpp>
#include <span>
#include <vector>

#include "tune/space.hpp"

namespace metaopt::tune {

/// Guesses a setting's score from those of similar settings: the extremely randomised trees of Geurts, Ernst and
/// Wehenkel (2006). They need no tuning of their own, and take choices and unused parameters as they come.
class Forest {
 public:
  struct Example {
    const Point* point;
    double score;
    double weight;
  };

  Forest() = default;
  /// There is at least one example. `noise` is the standard deviation of a score of weight 1.
  Forest(const std::vector<Dimension>& dimensions, std::vector<Example> examples, double noise, Rng rng);

  [[nodiscard]] double guess(const Point& point) const;

 private:
  struct Split {
    [[nodiscard]] bool takes(const Point& point) const { return low <= point[dimension] && point[dimension] <= high; }

    std::size_t dimension = 0;
    double low = 0;
    double high = 0;
  };

  struct Node {
    double score = 0;
    Split split = {};
    std::size_t taken = 0;  ///< the node for the points that the split takes; 0 in a leaf
    std::size_t others = 0;
  };

  /// Returns the new node's index. `offset` is how far its guess is from its examples' mean.
  std::size_t grow(const std::vector<Dimension>& dimensions, std::span<Example> examples, double offset, Rng& rng);

  double noise_ = 0;
  std::vector<Node> nodes_;
  std::vector<std::size_t> roots_;
};

}  // namespace metaopt::tune
