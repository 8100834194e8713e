#include "tune/scoreboard.hpp"

#include <algorithm>
#include <cmath>

#include "compare/statistics/statistics.hpp"

namespace metaopt::tune {

void Scoreboard::add_run(std::size_t candidate, std::size_t instance, compare::Merit merit) {
  by_instance_[instance].push_back({merit, candidate});
  ++candidates[candidate].runs;
  has_any_result_ = has_any_result_ || !compare::is_failure(merit);
}

void Scoreboard::score_runs() {
  for (auto& [instance, entries] : by_instance_) {
    std::vector<compare::Merit> sorted(entries.size());
    std::ranges::transform(entries, sorted.begin(), &Entry::merit);
    std::ranges::sort(sorted);
    for (Entry& entry : entries) {
      entry.score = (compare::rank_among(sorted, entry.merit) - 0.5) / static_cast<double>(sorted.size());
      candidates[entry.candidate].is_broken |= compare::is_failure(entry.merit) && !compare::is_failure(sorted.front());
    }
  }
}

/// An instance that only good settings have met would make them look average. So each instance's scores are shifted
/// until they agree with what its settings score elsewhere.
void Scoreboard::level_instances() {
  constexpr int passes = 20;
  for (int pass = 0;; ++pass) {
    for (Candidate& candidate : candidates) candidate.score = 0;
    for (const auto& [instance, entries] : by_instance_) {
      for (const Entry& entry : entries)
        candidates[entry.candidate].score += entry.score / static_cast<double>(candidates[entry.candidate].runs);
    }
    if (pass == passes) return;
    for (auto& [instance, entries] : by_instance_) {
      double excess = 0;
      for (const Entry& entry : entries) excess += entry.score - candidates[entry.candidate].score;
      for (Entry& entry : entries) entry.score -= excess / static_cast<double>(entries.size());
    }
  }
}

void Scoreboard::update(Rng rng) {
  score_runs();
  level_instances();

  // Until settings have been repeated, the noise is taken to be that of random places.
  double repeats = 4 - static_cast<double>(candidates.size());
  double squares = 4.0 / 12;
  for (const auto& [instance, entries] : by_instance_) {
    for (const Entry& entry : entries) squares += std::pow(entry.score - candidates[entry.candidate].score, 2);
    repeats += static_cast<double>(entries.size());
  }
  noise_ = std::sqrt(squares / repeats);

  constexpr double most_weight = 8;  // many runs make a setting's own score sure, but say no more of its neighbours
  constexpr double runs_of_a_guess = 10;
  std::vector<Forest::Example> examples;
  examples.reserve(candidates.size());
  for (const Candidate& candidate : candidates) {
    const auto runs = static_cast<double>(candidate.runs);
    examples.push_back(
        {&candidate.setting.point, candidate.is_broken ? 1 : candidate.score, runs / (1 + (runs - 1) / most_weight)});
  }
  forest_ = Forest(dimensions_, std::move(examples), noise_, rng);
  for (Candidate& candidate : candidates) {
    const double trust = 1 / (1 + runs_of_a_guess / static_cast<double>(candidate.runs));
    candidate.estimate = std::lerp(forest_.guess(candidate.setting.point), candidate.score, trust);
  }
}

void Scoreboard::sort(std::vector<std::size_t>& field) const {
  std::ranges::sort(field, {}, [&](std::size_t index) {
    return std::tuple(candidates[index].is_broken, candidates[index].estimate, index);
  });
}

bool Scoreboard::is_clearly_worse(std::size_t candidate, std::size_t leader) const {
  constexpr double standard_errors = 1.645;  // one-sided, at 5%
  const Candidate& one = candidates[candidate];
  const Candidate& other = candidates[leader];
  const double error = noise_ * std::sqrt(1 / static_cast<double>(one.runs) + 1 / static_cast<double>(other.runs));
  return candidate != leader && (one.is_broken || one.score - other.score > standard_errors * error);
}

}  // namespace metaopt::tune
