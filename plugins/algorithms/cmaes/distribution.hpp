#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include <metaopt/coordinates.hpp>

#include "bounds.hpp"
#include "rates.hpp"
#include "shape.hpp"

namespace cmaes {

/// The normal distribution from which candidates are drawn: mean + step_size * scales * (M times a normal vector).
class Distribution {
 public:
  Distribution(std::span<const metaopt::Coordinate> genes, bool diagonal) : genes_(genes), diagonal_(diagonal) {}

  /// `step_size` is a share of each gene's range.
  void reset(const void* centre, double step_size, std::size_t population) {
    allocate(population);
    step_size_ = step_size;
    for (std::size_t i = 0; i < size(); ++i) {
      mean_[i] = unfold(genes_[i], genes_[i].read(centre));
      scales_[i] = width(genes_[i]);
    }
    limit_deviations();
  }

  [[nodiscard]] std::size_t population() const { return rates_.weights.size(); }

  /// Threads may draw different candidates at once.
  void draw(std::size_t candidate, metaopt::Rng rng, void* genome) {
    const Vector normal = row(normals_, candidate);
    const Vector step = row(steps_, candidate);
    draw_normal(normal, rng);
    shape_.transform(normal, step);
    for (std::size_t i = 0; i < size(); ++i) {
      genes_[i].write(genome, fold(genes_[i], mean_[i] + step_size_ * scales_[i] * step[i], stay_));
    }
  }

  /// Moves and reshapes it towards the better candidates, and away from the worse. `ranking` lists them, the best
  /// first.
  void learn(std::span<const std::uint32_t> ranking) {
    std::ranges::fill(mean_normal_, 0);
    for (std::size_t rank = 0; rates_.weights[rank] > 0; ++rank) {
      combine(mean_normal_, 1, ConstVector(rates_.weights).subspan(rank, 1), row(normals_, ranking[rank]));
    }
    shape_.transform(mean_normal_, work_);
    for (std::size_t i = 0; i < size(); ++i) mean_[i] += step_size_ * scales_[i] * work_[i];

    follow(step_path_, rates_.step_path);
    follow(shape_path_, rates_.shape_path);
    learn_shape(ranking);
    // A path that is longer than chance would make it means that the steps are too short.
    const double excess = std::sqrt(squared_length(step_path_)) / rates_.random_length - 1;
    step_size_ *= std::exp(std::min(1.0, rates_.step_path / rates_.damping * excess));
    limit_deviations();
  }

  /// Whether no real gene moves by more than rounding any more, or the numbers have run wild.
  [[nodiscard]] bool has_collapsed() const {
    if (std::isnan(step_size_) || step_size_ < 1e-100 || step_size_ > 1e100) return true;
    bool has_reals = false;
    for (std::size_t i = 0; i < size(); ++i) {
      if (genes_[i].is_whole()) continue;
      has_reals = true;
      if (deviations_[i] > 1e-15 * std::abs(mean_[i]) + 1e-16 * width(genes_[i])) return false;
    }
    return has_reals;
  }

  void archive(metaopt::Archive& archive) {
    std::uint64_t candidates = population();
    archive(candidates);
    if (archive.loading()) allocate(candidates);
    archive(step_size_, mean_, scales_, step_path_, shape_path_, shape_);
  }

 private:
  [[nodiscard]] std::size_t size() const { return genes_.size(); }
  Vector row(std::vector<double>& rows, std::size_t index) const {
    return Vector(rows).subspan(index * size(), size());
  }

  void allocate(std::size_t population) {
    rates_ = Rates(size(), population, diagonal_);
    shape_.reset(size(), diagonal_);
    for (auto* vector : {&mean_, &scales_, &step_path_, &shape_path_, &deviations_, &mean_normal_, &work_}) {
      vector->assign(size(), 0);
    }
    weights_.resize(population + 1);
    normals_.resize(weights_.size() * size());
    steps_.resize(weights_.size() * size());
  }

  /// A path is a fading sum of the mean's moves.
  void follow(std::vector<double>& path, double rate) const {
    const double gain = std::sqrt(rate * (2 - rate) * rates_.parents);
    for (std::size_t i = 0; i < size(); ++i) path[i] = (1 - rate) * path[i] + gain * mean_normal_[i];
  }

  void learn_shape(std::span<const std::uint32_t> ranking) {
    std::ranges::copy(shape_path_, row(normals_, population()).begin());
    shape_.transform(shape_path_, row(steps_, population()));
    weights_.back() = rates_.rank_one / 2;
    for (std::size_t rank = 0; rank < ranking.size(); ++rank) {
      double weight = rates_.weights[rank];
      // So that one long, bad step cannot flatten the distribution.
      if (weight < 0)
        weight *= static_cast<double>(size()) / std::max(squared_length(row(normals_, ranking[rank])), 1e-100);
      weights_[ranking[rank]] = rates_.rank_many / 2 * weight;
    }
    shape_.learn(1 - (rates_.rank_one + rates_.rank_many * rates_.weight_sum) / 2, weights_, steps_, normals_);
  }

  /// Steps beyond a gene's range are only noise. And a whole number would freeze once its steps were too short to
  /// change it, so about every other candidate must still differ from the mean in some gene.
  void limit_deviations() {
    const double least_whole = 0.5 / std::sqrt(2 * std::log(2 * static_cast<double>(std::max<std::size_t>(size(), 1))));
    shape_.find_deviations(deviations_);
    for (std::size_t i = 0; i < size(); ++i) {
      const double deviation = step_size_ * scales_[i] * deviations_[i];
      deviations_[i] = std::min(deviation, width(genes_[i]) / 3);
      if (genes_[i].is_whole()) {
        deviations_[i] = std::max(deviations_[i], least_whole);
        if (mean_[i] > genes_[i].lower - 0.5 && mean_[i] < genes_[i].upper + 0.5) {
          mean_[i] = std::clamp(mean_[i], genes_[i].lower, genes_[i].upper);
        }
      }
      if (deviations_[i] != deviation && deviation > 0) scales_[i] *= deviations_[i] / deviation;
    }
  }

  std::span<const metaopt::Coordinate> genes_;
  double stay_ = stay_on_bounds(genes_);
  bool diagonal_;
  Rates rates_;

  double step_size_ = 0;
  std::vector<double> mean_;
  std::vector<double> scales_;
  std::vector<double> step_path_;
  std::vector<double> shape_path_;
  Shape shape_;

  // Of the generation under way. The first three have a row for each candidate, and a last one for the shape's path.
  std::vector<double> weights_;
  std::vector<double> normals_;
  std::vector<double> steps_;
  std::vector<double> deviations_;
  std::vector<double> mean_normal_;
  std::vector<double> work_;
};

}  // namespace cmaes
