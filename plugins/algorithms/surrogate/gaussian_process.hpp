#pragma once

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <vector>

#include "space.hpp"

namespace surrogate {

/// How quickly a function changes with each group of features, and how much of it is noise. They are learned a little
/// with each new point, by Riedmiller and Braun's Rprop.
struct Smoothness {
  struct Parameter {
    double value = 0;  ///< a logarithm
    double stride = 0.3;
    double last_slope = 0;
  };

  void archive(Archive& archive) { archive(parameters); }

  std::vector<Parameter> parameters;  ///< a weight for each group, and then the noise
};

/// Predicts one or more functions from their values at some points, with a Matérn 5/2 kernel and a constant mean.
class GaussianProcess {
 public:
  struct Prediction {
    Eigen::MatrixXd means;       ///< a row for each point, a column for each function
    Eigen::MatrixXd deviations;  ///< of the true value, without the noise
  };

  /// `values` has a row for each point. Improves `smoothness` by about `effort` times the usual work.
  GaussianProcess(const Space& space, std::vector<Point> points, Eigen::MatrixXd values, Smoothness& smoothness,
                  bool is_noisy, std::size_t effort);

  [[nodiscard]] Prediction predict(const std::vector<Point>& points) const;
  /// At its own points. They differ from the values by what it takes for noise.
  [[nodiscard]] Eigen::MatrixXd fitted() const { return values_ - noise_ * coefficients_; }
  /// The deviation of that noise.
  [[nodiscard]] double noise_of(Eigen::Index function) const { return std::sqrt(noise_ * variances_(function)); }
  /// As if all its values were greater by so much.
  void raise(Eigen::Index function, double amount) {
    values_.col(function).array() += amount;
    levels_(function) += amount;
  }
  /// Takes its own prediction for a point's values, so that it is no longer curious about that place.
  void assume(const Point& point);

 private:
  [[nodiscard]] Eigen::MatrixXd squared_distances(const std::vector<Point>& others) const;
  void use(const Smoothness& smoothness);
  void factorize();
  [[nodiscard]] std::vector<double> likelihood_slopes() const;

  const Space& space_;
  std::vector<Point> points_;
  Eigen::MatrixXd values_;
  std::vector<double> weights_;  ///< for each feature
  double noise_ = 0;             ///< as a share of the variance
  Eigen::MatrixXd distances_;    ///< squared, among the points
  Eigen::LLT<Eigen::MatrixXd> factor_;
  Eigen::RowVectorXd levels_;
  Eigen::RowVectorXd variances_;
  Eigen::MatrixXd coefficients_;
};

}  // namespace surrogate
