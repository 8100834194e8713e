#pragma once

#include <algorithm>
#include <cmath>
#include <metaopt/abi/variables.hpp>
#include <metaopt/coordinates.hpp>
#include <metaopt/population.hpp>
#include <vector>

#include "slopes.hpp"

namespace pareto {

/// Moves children onto a model's equalities, by Broyden's method. Hardly any child meets one by chance, so a population
/// would otherwise stay where it first did.
class Equalities {
  using Numbers = Slopes::Numbers;

 public:
  explicit Equalities(metaopt::Search& search)
      : search_(search), view_(search.problem().view<metaopt::abi::Equalities>()) {
    if (view_ == nullptr) return;
    reals_ = metaopt::coordinates_of(search.problem().encoding());
    std::erase_if(reals_, [](const metaopt::Coordinate& gene) { return gene.is_whole(); });
  }

  /// Leaves each child with its score. False if the run ended first.
  bool meet(metaopt::Population& children, metaopt::Rng& rng) {
    constexpr int most_steps = 6;
    if (reals_.empty()) return true;
    std::vector<Child> open;
    for (std::size_t child = 0; child < children.size(); ++child) {
      if (!children.keeps_score(child)) open.push_back({child});
    }
    if (!evaluate(children, open)) return false;
    if (open.empty()) return true;
    const Child& sample = open[rng.below(open.size())];
    Slopes shared(view_->count, reals_.size());
    if (!measure(shared, children.genome(sample.place), sample)) return false;
    for (Child& child : open) child.slopes = shared;
    for (int step = 0; step < most_steps && !open.empty(); ++step) {
      for (const Child& child : open)
        write(children.genome(child.place), child.slopes.root_near(child.point, child.values));
      if (!evaluate(children, open)) return false;
    }
    return true;
  }

 private:
  struct Child {
    std::size_t place;
    Numbers point = {};   ///< where it was last evaluated
    Numbers values = {};  ///< of the equalities there
    Slopes slopes{0, 0};
  };

  /// Takes those out of `open` that are mended, or cannot be.
  bool evaluate(metaopt::Population& children, std::vector<Child>& open) {
    std::vector<void*> genomes(open.size());
    for (std::size_t row = 0; row < open.size(); ++row) genomes[row] = children.genome(open[row].place);
    if (!evaluate(genomes)) return false;
    for (std::size_t row = 0; row < open.size(); ++row) {
      Child& child = open[row];
      children.keep_answer(child.place, scores_[row], &outputs_[row * width()]);
      Numbers point = point_of(genomes[row]);
      if (!child.point.empty()) child.slopes.learn(child.point, point, child.values, values_of(row));
      child.point = std::move(point);
      child.values.assign(values_of(row).begin(), values_of(row).end());
    }
    std::erase_if(open, [&](const Child& child) {
      const auto holds = [](double value, double tolerance) { return std::abs(value) <= tolerance; };
      return std::ranges::equal(child.values, std::span(view_->tolerances, view_->count), holds) ||
             std::ranges::any_of(child.values, [](double value) { return std::isinf(value); });
    });
    return true;
  }

  /// By a small step in each coordinate.
  bool measure(Slopes& slopes, const void* genome, const Child& child) {
    std::vector<metaopt::Genome> beside(reals_.size(), search_.new_genome());
    std::vector<void*> genomes(beside.size());
    for (std::size_t i = 0; i < beside.size(); ++i) {
      search_.copy(genomes[i] = beside[i].data(), genome);
      write(genomes[i], i, child.point[i] + (child.point[i] < 0.5 ? 1e-6 : -1e-6));
    }
    if (!evaluate(genomes)) return false;
    for (std::size_t i = 0; i < beside.size(); ++i)
      slopes.learn(child.point, point_of(genomes[i]), child.values, values_of(i));
    return true;
  }

  bool evaluate(std::vector<void*>& genomes) {
    scores_.resize(genomes.size());
    outputs_.resize(genomes.size() * width());
    std::vector<metaopt::abi::Evaluator::Status> statuses(genomes.size());
    return genomes.empty() || search_.evaluate_all({.size = genomes.size(),
                                                    .genomes = genomes.data(),
                                                    .scores = scores_.data(),
                                                    .statuses = statuses.data(),
                                                    .outputs = outputs_.data()});
  }

  [[nodiscard]] std::size_t width() const { return search_.problem().traits().outputs; }
  [[nodiscard]] std::span<const double> values_of(std::size_t row) const {
    return {&outputs_[row * width() + view_->first], view_->count};
  }

  [[nodiscard]] Numbers point_of(const void* genome) const {
    Numbers point(reals_.size());
    for (std::size_t i = 0; i < point.size(); ++i)
      point[i] = (reals_[i].read(genome) - reals_[i].lower) / (reals_[i].upper - reals_[i].lower);
    return point;
  }
  void write(void* genome, std::size_t i, double share) const {
    reals_[i].write(genome, reals_[i].lower + share * (reals_[i].upper - reals_[i].lower));
  }
  void write(void* genome, const Numbers& point) const {
    for (std::size_t i = 0; i < point.size(); ++i) write(genome, i, point[i]);
  }

  metaopt::Search& search_;
  const metaopt::abi::Equalities* view_;
  std::vector<metaopt::Coordinate> reals_;
  std::vector<metaopt::Score> scores_;
  std::vector<double> outputs_;
};

}  // namespace pareto
