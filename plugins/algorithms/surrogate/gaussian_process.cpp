#include "gaussian_process.hpp"

namespace surrogate {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double least_noise = 1e-10;

double matern(double squared_distance) {
  const double scaled = std::sqrt(5 * squared_distance);
  return (1 + scaled + scaled * scaled / 3) * std::exp(-scaled);
}

/// By the squared distance.
double matern_slope(double squared_distance) {
  const double scaled = std::sqrt(5 * squared_distance);
  return -5.0 / 6 * (1 + scaled) * std::exp(-scaled);
}

/// What a parameter's logarithm is taken to be before any data, and how far that may be off.
struct Belief {
  double centre;
  double spread;
};

void climb(Smoothness::Parameter& parameter, double slope) {
  parameter.stride = std::clamp(parameter.stride * (slope * parameter.last_slope < 0 ? 0.5 : 1.3), 0.05, 1.0);
  parameter.value += slope > 0 ? parameter.stride : -parameter.stride;
  parameter.last_slope = slope;
}

}  // namespace

GaussianProcess::GaussianProcess(const Space& space, std::vector<Point> points, MatrixXd values, Smoothness& smoothness,
                                 bool is_noisy, std::size_t effort)
    : space_(space), points_(std::move(points)), values_(std::move(values)) {
  // The more features there are, the less each is expected to matter.
  std::vector<Belief> beliefs(space.groups(), {std::log(8 / (2 + static_cast<double>(space.features().size()))), 1});
  beliefs.push_back(is_noisy ? Belief{std::log(0.05), 2} : Belief{std::log(1e-6), 4});
  for (std::size_t i = smoothness.parameters.size(); i < beliefs.size(); ++i) {
    smoothness.parameters.push_back({.value = beliefs[i].centre});
  }

  const double size = std::pow(static_cast<double>(points_.size()), 2) *
                      static_cast<double>(points_.size() + 3 * space.features().size());
  const auto steps = static_cast<int>(std::clamp(3e6 * static_cast<double>(effort) / size, 1.0, 12.0));
  for (int step = 0; step < steps; ++step) {
    use(smoothness);
    const std::vector<double> slopes = likelihood_slopes();
    for (std::size_t i = 0; i < beliefs.size(); ++i) {
      Smoothness::Parameter& parameter = smoothness.parameters[i];
      climb(parameter, slopes[i] - (parameter.value - beliefs[i].centre) / std::pow(beliefs[i].spread, 2));
      parameter.value = std::clamp(parameter.value, std::log(least_noise), std::log(1e6));
    }
  }
  use(smoothness);
}

/// A row for each of its own points.
MatrixXd GaussianProcess::squared_distances(const std::vector<Point>& others) const {
  const std::vector<Feature>& features = space_.features();
  MatrixXd distances = MatrixXd::Zero(std::ssize(points_), std::ssize(others));
  std::vector<double> own(points_.size());
  for (std::size_t f = 0; f < features.size(); ++f) {
    std::ranges::transform(points_, own.begin(), [&](const Point& point) { return point[f]; });
    const Feature feature = features[f];
    const double weight = weights_[f];
    for (Index other = 0; other < distances.cols(); ++other) {
      double* column = distances.col(other).data();
      const double value = others[other][f];
      for (std::size_t i = 0; i < own.size(); ++i) column[i] += weight * feature.apart(own[i], value);
    }
  }
  return distances;
}

void GaussianProcess::use(const Smoothness& smoothness) {
  weights_.clear();
  for (const Feature& feature : space_.features())
    weights_.push_back(std::exp(smoothness.parameters[feature.group].value));
  noise_ = std::exp(smoothness.parameters.back().value);
  factorize();
  const auto count = static_cast<double>(points_.size());
  for (Index function = 0; function < values_.cols(); ++function) {
    const double spread = (values_.col(function).array() - levels_(function)).matrix().dot(coefficients_.col(function));
    variances_(function) = std::max(spread / count, 1e-30);
  }
}

void GaussianProcess::factorize() {
  distances_ = squared_distances(points_);
  MatrixXd kernel = distances_.unaryExpr(&matern);
  // Points that lie very close make it singular to within rounding.
  for (;; noise_ *= 10) {
    kernel.diagonal().setConstant(1 + noise_);
    if (factor_.compute(kernel).info() == Eigen::Success) break;
  }
  MatrixXd known(values_.rows(), values_.cols() + 1);
  known << values_, VectorXd::Ones(values_.rows());
  const MatrixXd solved = factor_.solve(known);
  coefficients_ = solved.leftCols(values_.cols());
  levels_ = coefficients_.colwise().sum() / solved.rightCols(1).sum();
  for (Index function = 0; function < values_.cols(); ++function) {
    coefficients_.col(function) -= levels_(function) * solved.col(values_.cols());
  }
  variances_.conservativeResize(values_.cols());
}

/// Of the logarithm of the likelihood, by each parameter of the Smoothness.
std::vector<double> GaussianProcess::likelihood_slopes() const {
  const Index count = std::ssize(points_);
  const MatrixXd identity = MatrixXd::Identity(count, count);
  MatrixXd surprise = factor_.solve(identity);
  surprise *= -static_cast<double>(values_.cols());
  for (Index function = 0; function < values_.cols(); ++function) {
    for (Index column = 0; column < count; ++column) {
      surprise.col(column) += coefficients_(column, function) / variances_(function) * coefficients_.col(function);
    }
  }
  const std::vector<Feature>& features = space_.features();
  std::vector<double> slopes(space_.groups());
  for (Index one = 0; one < count; ++one) {
    for (Index other = 0; other < one; ++other) {
      const double common = surprise(other, one) * matern_slope(distances_(other, one));
      for (std::size_t f = 0; f < features.size(); ++f) {
        slopes[features[f].group] += common * weights_[f] * features[f].apart(points_[one][f], points_[other][f]);
      }
    }
  }
  slopes.push_back(noise_ * surprise.trace() / 2);
  return slopes;
}

GaussianProcess::Prediction GaussianProcess::predict(const std::vector<Point>& points) const {
  MatrixXd likeness = squared_distances(points).unaryExpr(&matern);
  Prediction prediction{MatrixXd(likeness.cols(), values_.cols()), MatrixXd(likeness.cols(), values_.cols())};
  for (Index point = 0; point < likeness.cols(); ++point) {
    for (Index function = 0; function < values_.cols(); ++function) {
      prediction.means(point, function) = levels_(function) + likeness.col(point).dot(coefficients_.col(function));
    }
  }
  factor_.matrixL().solveInPlace(likeness);
  for (Index point = 0; point < likeness.cols(); ++point) {
    const double unexplained = std::max(1 - likeness.col(point).squaredNorm(), 1e-14);
    prediction.deviations.row(point) = (unexplained * variances_).cwiseSqrt();
  }
  return prediction;
}

void GaussianProcess::assume(const Point& point) {
  const MatrixXd means = predict({point}).means;
  points_.push_back(point);
  values_.conservativeResize(values_.rows() + 1, Eigen::NoChange);
  values_.bottomRows(1) = means;
  factorize();
}

}  // namespace surrogate
