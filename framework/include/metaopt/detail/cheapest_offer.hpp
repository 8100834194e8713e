#pragma once

#include <metaopt/abi/rebuilding.hpp>

namespace metaopt::detail {

/// The score to compare by, where violations have this weight; 0 leaves it as it is.
inline Score weighed(Score score, double weight) {
  return weight > 0 ? Score{0, score.cost + weight * score.violation} : score;
}

/// Keeps the best of the offers that it is shown, as Draft::cheapest does.
class CheapestOffer {
 public:
  CheapestOffer(double blink, Rng& rng) : blink_(blink), rng_(rng) {}

  void consider(abi::Place place, Score price) {
    if (best_.price < price) return;
    // Only an offer that would lead needs a draw.
    if (equals_ > 0 && blink_ > 0 && rng_.chance(blink_)) return;
    equals_ = price == best_.price ? equals_ + 1 : 1;
    if (equals_ == 1 || rng_.below(equals_) == 0) best_ = {place, price};
  }

  [[nodiscard]] const abi::Offer& best() const { return best_; }

 private:
  double blink_;
  Rng& rng_;
  abi::Offer best_;
  std::size_t equals_ = 0;
};

}  // namespace metaopt::detail
