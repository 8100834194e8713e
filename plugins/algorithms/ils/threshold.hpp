#pragma once

#include <cmath>

#include <metaopt/score.hpp>

namespace ils {

/// The acceptance rule's temperature. It follows a quantile of the worsenings seen, so nobody needs to know the
/// objective's scale.
class Threshold {
 public:
  /// The one for this step. `share` of the worsenings are to lie below it.
  double for_step(metaopt::Score current, metaopt::Score candidate, double share) {
    const double worsening = candidate.cost - current.cost;
    if (share == 0) return 0;
    if (worsening <= 0 || candidate.violation != current.violation || !std::isfinite(worsening)) return threshold_;
    if (threshold_ == 0) threshold_ = share * worsening;
    const double now = threshold_;
    constexpr double pace = 0.2;
    threshold_ *= 1 + pace * (share - (worsening < now ? 1 : 0));
    return now;
  }

 private:
  double threshold_ = 0;
};

}  // namespace ils
