#pragma once

#include <optional>
#include <vector>

#include "gaussian_process.hpp"
#include "observations.hpp"

namespace surrogate {

/// What the fits carry over from one batch to the next.
struct Learned {
  void archive(Archive& archive) { archive(objective, constraints, failures); }

  Smoothness objective;
  Smoothness constraints;
  Smoothness failures;
};

/// Tells how promising a point is: its expected improvement, times the chance that it is feasible and does not fail.
class Forecast {
 public:
  /// At least two observations have not failed. `effort` as for a GaussianProcess.
  Forecast(const Space& space, const std::vector<const Observation*>& observations, Learned& learned, bool is_noisy,
           std::size_t effort);

  /// The observations that have not failed, the best first by what the fit takes for their true values.
  [[nodiscard]] const std::vector<const Observation*>& leaders() const { return leaders_; }
  /// As logarithms. A `curiosity` below 1 counts on less from what is uncertain.
  [[nodiscard]] std::vector<double> promise(const std::vector<Point>& points, double curiosity) const;
  /// For a point that is in the batch already.
  void assume(const Point& point);

 private:
  void fit_constraints(const Space& space, const std::vector<Point>& points, Smoothness& smoothness, bool is_noisy,
                       std::size_t effort);
  void rank_leaders(bool is_noisy);

  std::vector<const Observation*> leaders_;
  std::optional<GaussianProcess> objective_;
  std::optional<GaussianProcess> constraints_;  ///< of those that anyone has violated
  std::optional<GaussianProcess> failures_;     ///< above 0 where calls fail
  std::optional<double> to_beat_;               ///< nothing until a point is feasible
};

}  // namespace surrogate
