#include "tune/forest.hpp"

#include <algorithm>

namespace metaopt::tune {
namespace {

constexpr std::size_t trees = 48;
constexpr std::size_t offers = 2;
constexpr double doubt = 6;         // in variances of the noise
constexpr double least_weight = 2;  // of a leaf

struct WeightedSum {
  void add(const Forest::Example& example) {
    sum += example.weight * example.score;
    weight += example.weight;
  }
  [[nodiscard]] double mean() const { return sum / weight; }

  double sum = 0;
  double weight = 0;
};

}  // namespace

Forest::Forest(const std::vector<Dimension>& dimensions, std::vector<Example> examples, double noise, Rng rng)
    : noise_(noise) {
  while (roots_.size() < trees) roots_.push_back(grow(dimensions, examples, 0, rng));
}

std::size_t Forest::grow(const std::vector<Dimension>& dimensions, std::span<Example> examples, double offset,
                         Rng& rng) {
  WeightedSum all;
  for (const Example& example : examples) all.add(example);
  const std::size_t index = nodes_.size();
  nodes_.push_back({all.mean() + offset});

  // Each dimension offers a few random splits, and the one that explains the most is taken.
  double best_gain = 0;
  Split best;
  WeightedSum best_part;
  for (std::size_t offer = 0; offer < offers * dimensions.size(); ++offer) {
    const std::size_t dimension = offer % dimensions.size();
    const double one = (*examples[rng.below(examples.size())].point)[dimension];
    const double other = (*examples[rng.below(examples.size())].point)[dimension];
    const Split split = dimensions[dimension].is_range() ? Split{dimension, unused, rng.uniform(one, other)}
                                                         : Split{dimension, one, one};
    WeightedSum taken;
    for (const Example& example : examples) {
      if (split.takes(*example.point)) taken.add(example);
    }
    if (std::min(taken.weight, all.weight - taken.weight) < least_weight) continue;
    const double shift = taken.mean() - all.mean();
    const double gain = shift * shift * taken.weight * all.weight / (all.weight - taken.weight);
    if (gain <= best_gain) continue;
    best_gain = gain;
    best = split;
    best_part = taken;
  }
  if (best_gain == 0) return index;

  const auto others =
      std::ranges::stable_partition(examples, [&](const Example& example) { return best.takes(*example.point); });
  // A difference that noise could have made is believed only in part.
  const double disbelief = 1 / (1 + best_gain / (doubt * noise_ * noise_));
  const double others_mean = (all.sum - best_part.sum) / (all.weight - best_part.weight);
  const std::size_t first = grow(dimensions, examples.first(examples.size() - others.size()),
                                 offset + disbelief * (all.mean() - best_part.mean()), rng);
  const std::size_t second = grow(dimensions, others, offset + disbelief * (all.mean() - others_mean), rng);
  nodes_[index] = {nodes_[index].score, best, first, second};
  return index;
}

double Forest::guess(const Point& point) const {
  double sum = 0;
  for (const std::size_t root : roots_) {
    const Node* node = &nodes_[root];
    while (node->taken != 0) node = &nodes_[node->split.takes(point) ? node->taken : node->others];
    sum += node->score;
  }
  return sum / trees;
}

}  // namespace metaopt::tune
