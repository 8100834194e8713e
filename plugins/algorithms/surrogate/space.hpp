#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include <metaopt/coordinates.hpp>
#include <metaopt/plugin.hpp>

namespace surrogate {

using namespace metaopt;

/// A genome as numbers, by which two can be told apart.
using Point = std::vector<double>;

struct Feature {
  /// Its part in the squared distance between two points.
  [[nodiscard]] double apart(double one, double other) const {
    return is_label ? (one == other ? 0 : 0.25) : (one - other) * (one - other);
  }

  bool is_label = false;  ///< its values have no order; else they lie between 0 and 1
  std::size_t group = 0;  ///< of the features that matter equally
};

/// Turns genomes into points, and makes new genomes near old ones.
class Space {
 public:
  explicit Space(const abi::Problem& problem)
      : model_(problem.view<abi::Variables>()), coordinates_(coordinates_of(problem.encoding())) {
    constexpr std::size_t most_groups = 40;  // more cannot be learned from a few hundred points
    const std::vector<bool> choices = choices_among_coordinates(problem);
    const bool shares = coordinates_.size() > most_groups;
    for (std::size_t i = 0; i < coordinates_.size(); ++i) {
      const bool is_label = choices[i] || (coordinates_[i].is_whole() && width(i) == 1);
      features_.push_back({is_label, shares ? std::size_t{is_label} : i});
    }
    groups_ = shares ? 2 : coordinates_.size();
    for (const Segment& segment : segments_of(problem.encoding())) {
      if (is_numeric(segment)) continue;
      if (segment.as<Permutation>() == nullptr) {
        throw InputError(std::string("'surrogate' cannot tell how alike two genomes of the ") +
                         segment.encoding->name() + " encoding are; leave out --algo, or choose ga");
      }
      // Each item's place, and the item after it: the fit finds out which matters.
      permutations_.push_back(segment);
      features_.insert(features_.end(), segment.length(), {false, groups_++});
      features_.insert(features_.end(), segment.length(), {true, groups_++});
    }
  }

  [[nodiscard]] const std::vector<Feature>& features() const { return features_; }
  [[nodiscard]] std::size_t groups() const { return groups_; }
  [[nodiscard]] std::size_t coordinates() const { return coordinates_.size(); }
  [[nodiscard]] bool has_permutations() const { return !permutations_.empty(); }

  /// So that genomes which mean the same design are one point.
  void settle(Genome& genome) const {
    if (model_ != nullptr) model_->settle(genome.data());
  }

  [[nodiscard]] Point point_of(const void* genome) const {
    Point point(features_.size());
    std::size_t at = 0;
    for (; at < coordinates_.size(); ++at)
      point[at] = (coordinates_[at].read(genome) - coordinates_[at].lower) / width(at);
    for (const Segment& segment : permutations_) {
      const std::span items(static_cast<const Permutation::Gene*>(segment.in(genome)), segment.length());
      for (std::size_t place = 0; place < items.size(); ++place) {
        point[at + items[place]] = static_cast<double>(place) / static_cast<double>(items.size());
        point[at + items.size() + items[place]] = place + 1 < items.size() ? items[place + 1] : -1.0;
      }
      at += 2 * items.size();
    }
    return point;
  }

  void spread(std::span<void* const> genomes, Rng& rng) const {
    metaopt::detail::spread_evenly(coordinates_, genomes, rng);
  }

  /// Changes some coordinates, and at least one, by about `reach` of their ranges.
  void perturb(void* genome, double reach, Rng& rng) const {
    const std::size_t certain = rng.below(coordinates_.size());
    const double share =
        rng.chance(0.3) ? 0 : std::min(1.0, rng.uniform(0, 15) / static_cast<double>(coordinates_.size()));
    for (std::size_t i = 0; i < coordinates_.size(); ++i) {
      if (i != certain && !rng.chance(features_[i].is_label ? share * reach : share)) continue;
      const Coordinate& gene = coordinates_[i];
      const double now = gene.read(genome);
      if (features_[i].is_label) {
        const double other = gene.lower + std::floor(rng.uniform() * width(i));
        gene.write(genome, other >= now ? other + 1 : other);
        continue;
      }
      const double step = reach * width(i) * rng.normal();
      const bool must_move = gene.is_whole() && i == certain && std::abs(step) < 1;
      gene.write(genome, now + (must_move ? std::copysign(1.0, step) : step));
    }
  }

 private:
  [[nodiscard]] double width(std::size_t coordinate) const {
    return coordinates_[coordinate].upper - coordinates_[coordinate].lower;
  }

  /// Which coordinates are a model's choices among words. Numbers are mostly listed in their order.
  static std::vector<bool> choices_among_coordinates(const abi::Problem& problem) {
    std::vector<bool> at_position(problem.encoding().length());
    if (const abi::Variables* model = problem.view<abi::Variables>()) {
      for (std::size_t i = 0; i < model->variable_count; ++i) {
        const auto& [name, kind, shape, first, lists] = model->variables[i];
        if (kind != abi::Variables::Variable::Kind::choice) continue;
        const bool is_number = model->value(i, 0).type == abi::Variables::Value::Type::number;
        std::fill_n(at_position.begin() + static_cast<std::ptrdiff_t>(first), shape.size(), !is_number);
      }
    }
    std::vector<bool> choices;
    for (const Coordinate& coordinate : coordinates_of(problem.encoding()))
      choices.push_back(at_position[coordinate.position]);
    return choices;
  }

  const abi::Variables* model_;
  std::vector<Coordinate> coordinates_;
  std::vector<Segment> permutations_;
  std::vector<Feature> features_;
  std::size_t groups_ = 0;
};

}  // namespace surrogate
