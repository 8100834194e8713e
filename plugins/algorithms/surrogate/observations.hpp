#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "space.hpp"

namespace surrogate {

struct Observation {
  /// It has no numbers to fit: its call failed, or something is infinite.
  [[nodiscard]] bool failed() const { return !std::isfinite(score.cost) || !std::isfinite(score.violation); }

  Genome genome;
  Score score;
  std::vector<double> constraints;  ///< each holds at 0 or less
  Point point = {};
};

/// Everything that has been evaluated.
class Observations {
 public:
  Observations(const abi::Problem& problem, const Space& space)
      : model_(problem.view<abi::Variables>()), output_size_(problem.traits().outputs), space_(space) {}

  [[nodiscard]] const std::vector<Observation>& all() const { return all_; }
  [[nodiscard]] bool has(const Genome& genome) const { return genomes_.contains(key_of(genome)); }
  /// Of the outputs that `add` takes.
  [[nodiscard]] std::size_t output_size() const { return output_size_; }

  void add(Genome genome, Score score, const double* outputs) {
    keep({std::move(genome), score, constraints_in(score, outputs)});
  }

  void clear() {
    all_.clear();
    genomes_.clear();
  }

  /// At most so many, since a fit takes time in their cube: mostly those nearest to the best, and some of the rest.
  [[nodiscard]] std::vector<const Observation*> for_fitting(std::size_t most) const {
    const Point& best = std::ranges::min_element(all_, std::less(), &Observation::score)->point;
    std::vector<std::pair<double, const Observation*>> by_distance;
    for (const Observation& observation : all_) {
      double distance = 0;
      for (std::size_t f = 0; f < best.size(); ++f)
        distance += space_.features()[f].apart(best[f], observation.point[f]);
      by_distance.emplace_back(distance, &observation);
    }
    std::ranges::sort(by_distance);
    const std::size_t count = std::min(most, all_.size());
    const std::size_t near = count * 2 / 3;
    std::vector<const Observation*> chosen(count);
    for (std::size_t i = 0; i < count; ++i) {
      chosen[i] = by_distance[i < near ? i : near + (i - near) * (all_.size() - near) / (count - near)].second;
    }
    return chosen;
  }

  void archive(Archive& archive) {
    std::uint64_t count = all_.size();
    archive(count);
    if (archive.loading()) clear();
    for (std::uint64_t i = 0; i < count; ++i) {
      Observation loaded;
      Observation& each = archive.loading() ? loaded : all_[i];
      archive(each.genome, each.score, each.constraints);
      if (archive.loading()) keep(std::move(loaded));
    }
  }

 private:
  static std::string key_of(const Genome& genome) {
    return {reinterpret_cast<const char*>(genome.data()), genome.size()};
  }

  void keep(Observation observation) {
    space_.settle(observation.genome);
    observation.point = space_.point_of(observation.genome.data());
    genomes_.insert(key_of(observation.genome));
    all_.push_back(std::move(observation));
  }

  /// A model's own, or of very many the greatest. Another problem tells only its violation.
  [[nodiscard]] std::vector<double> constraints_in(Score score, const double* outputs) const {
    constexpr std::size_t most_fitted = 32;
    if (model_ == nullptr) return {score.violation};
    std::vector<double> values;
    for (const abi::Variables::Output& output : std::span(model_->outputs, model_->output_count)) {
      if (output.role != abi::Variables::Output::Role::constraint) continue;
      values.insert(values.end(), outputs + output.first, outputs + output.first + output.shape.size());
    }
    for (double& value : values) value = std::clamp(value, -1e150, 1e150);
    return values.size() > most_fitted ? std::vector{std::ranges::max(values)} : values;
  }

  const abi::Variables* model_;
  std::size_t output_size_;
  const Space& space_;
  std::vector<Observation> all_;
  std::unordered_set<std::string> genomes_;
};

}  // namespace surrogate
