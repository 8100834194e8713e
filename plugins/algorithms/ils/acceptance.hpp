#pragma once

#include <cmath>

#include <metaopt/score.hpp>

namespace ils {

/// Accepts a worse local optimum if it is worse by less than a threshold. The threshold follows a quantile of the
/// worsenings seen, so the rule needs to know nothing of the objective's scale.
class Acceptance {
 public:
  /// `share` of the worse candidates are to pass.
  bool accepts(metaopt::Score candidate, metaopt::Score current, double share) {
    if (!(current < candidate)) return true;
    const double worsening = candidate.cost - current.cost;
    if (share == 0 || candidate.violation != current.violation || !std::isfinite(worsening)) return false;
    if (threshold_ == 0) threshold_ = share * worsening;
    const bool passes = worsening < threshold_;
    constexpr double pace = 0.2;
    threshold_ *= 1 + pace * (share - (passes ? 1 : 0));
    return passes;
  }

 private:
  double threshold_ = 0;
};

}  // namespace ils
