#include "forecast.hpp"

#include <numbers>

namespace surrogate {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

double log_density(double z) { return -z * z / 2 - std::log(2 * std::numbers::pi) / 2; }

/// Of a standard normal number being below z. Far out, the first term of its series.
double log_chance_below(double z) {
  return z > -20 ? std::log(std::erfc(-z / std::numbers::sqrt2) / 2) : log_density(z) - std::log(-z);
}

/// Of how far such a number is expected to fall below z.
double log_expected_gain(double z) {
  if (z < -20) return log_density(z) - 2 * std::log(-z);
  return std::log(z * std::exp(log_chance_below(z)) + std::exp(log_density(z)));
}

/// The middle one of those that are above 0, or 1.
double typical_size(std::vector<double> sizes) {
  std::erase_if(sizes, [](double size) { return size <= 0; });
  if (sizes.empty()) return 1;
  std::ranges::sort(sizes);
  return sizes[sizes.size() / 2];
}

/// Keeps the differences among the good costs, and draws in the few huge ones that would sway the fit.
MatrixXd scaled_costs(const std::vector<const Observation*>& observations) {
  std::vector<double> costs(observations.size());
  std::ranges::transform(observations, costs.begin(), [](const Observation* one) { return one->score.cost / 2; });
  const double least = std::ranges::min(costs);
  for (double& cost : costs) cost -= least;
  const double bend = 4 * typical_size(costs);
  MatrixXd scaled(costs.size(), 1);
  for (Index i = 0; i < scaled.rows(); ++i) scaled(i, 0) = std::log1p(std::min(costs[i] / bend, 1e30));
  return scaled;
}

std::vector<Point> points_of(const std::vector<const Observation*>& observations) {
  std::vector<Point> points(observations.size());
  std::ranges::transform(observations, points.begin(), &Observation::point);
  return points;
}

}  // namespace

Forecast::Forecast(const Space& space, const std::vector<const Observation*>& observations, Learned& learned,
                   bool is_noisy, std::size_t effort)
    : leaders_(observations) {
  if (std::erase_if(leaders_, [](const Observation* one) { return one->failed(); }) > 0) {
    MatrixXd failed(observations.size(), 1);
    for (Index i = 0; i < failed.rows(); ++i) failed(i, 0) = observations[i]->failed() ? 1 : -1;
    failures_.emplace(space, points_of(observations), failed, learned.failures, true, effort);
  }
  const std::vector<Point> points = points_of(leaders_);
  objective_.emplace(space, points, scaled_costs(leaders_), learned.objective, is_noisy, effort);
  fit_constraints(space, points, learned.constraints, is_noisy, effort);
  rank_leaders(is_noisy);
}

void Forecast::fit_constraints(const Space& space, const std::vector<Point>& points, Smoothness& smoothness,
                               bool is_noisy, std::size_t effort) {
  MatrixXd scaled(leaders_.size(), 0);
  for (std::size_t constraint = 0; constraint < leaders_.front()->constraints.size(); ++constraint) {
    std::vector<double> values(leaders_.size());
    std::ranges::transform(leaders_, values.begin(),
                           [&](const Observation* one) { return one->constraints[constraint]; });
    if (std::ranges::max(values) <= 0) continue;
    std::vector<double> sizes(values.size());
    std::ranges::transform(values, sizes.begin(), [](double value) { return std::abs(value); });
    const double typical = typical_size(sizes);
    // One that is never below 0 does not tell how safely it holds, and its fit would leave that in doubt everywhere.
    const double at_zero = std::ranges::min(values) == 0 ? -0.5 : 0;
    scaled.conservativeResize(Eigen::NoChange, scaled.cols() + 1);
    for (Index i = 0; i < scaled.rows(); ++i) {
      scaled(i, scaled.cols() - 1) =
          values[i] == 0 ? at_zero : std::asinh(std::clamp(values[i] / typical, -1e30, 1e30));
    }
  }
  if (scaled.cols() == 0) return;
  constraints_.emplace(space, points, scaled, smoothness, is_noisy, effort);
  // The result of a noisy run keeps a margin from its constraints, so the search should too.
  for (Index constraint = 0; is_noisy && constraint < scaled.cols(); ++constraint) {
    constraints_->raise(constraint, constraints_->noise_of(constraint));
  }
}

void Forecast::rank_leaders(bool is_noisy) {
  const MatrixXd costs = objective_->fitted();
  const MatrixXd constraints = constraints_ ? constraints_->fitted() : MatrixXd(costs.rows(), 0);
  std::vector<std::pair<Score, const Observation*>> ranked(leaders_.size());
  for (Index i = 0; i < costs.rows(); ++i) {
    const double violation =
        is_noisy && constraints_ ? constraints.row(i).cwiseMax(0).sum() : leaders_[i]->score.violation;
    ranked[i] = {{violation, costs(i, 0)}, leaders_[i]};
  }
  std::ranges::sort(ranked, std::less());
  std::ranges::transform(ranked, leaders_.begin(), [](const auto& entry) { return entry.second; });
  if (ranked.front().first.violation == 0) to_beat_ = ranked.front().first.cost;
}

std::vector<double> Forecast::promise(const std::vector<Point>& points, double curiosity) const {
  std::vector<double> logarithms(points.size());
  if (points.empty()) return logarithms;
  if (to_beat_) {
    const auto [means, deviations] = objective_->predict(points);
    for (Index i = 0; i < means.rows(); ++i) {
      const double deviation = curiosity * deviations(i, 0);
      logarithms[i] = std::log(deviation) + log_expected_gain((*to_beat_ - means(i, 0)) / deviation);
    }
  }
  for (const std::optional<GaussianProcess>* limits : {&constraints_, &failures_}) {
    if (!*limits) continue;
    const auto [means, deviations] = (*limits)->predict(points);
    for (Index i = 0; i < means.rows(); ++i) {
      for (Index limit = 0; limit < means.cols(); ++limit) {
        logarithms[i] += log_chance_below(-means(i, limit) / deviations(i, limit));
      }
    }
  }
  return logarithms;
}

void Forecast::assume(const Point& point) {
  const double cost = objective_->predict({point}).means(0, 0);
  if (!constraints_ || constraints_->predict({point}).means.maxCoeff() <= 0)
    to_beat_ = std::min(cost, to_beat_.value_or(cost));
  objective_->assume(point);
  if (constraints_) constraints_->assume(point);
}

}  // namespace surrogate
