#include "host/run/sampler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "base/copy_genome.hpp"
#include "host/run/single_run.hpp"

namespace metaopt::host {

/// With 20 samples, two standard errors hold the true mean 94 times in 100; with 10, 92 times.
Sampler::Plan Sampler::Plan::within(std::uint64_t evaluations, std::uint64_t samples) {
  constexpr std::uint64_t enough = 20;
  constexpr std::uint64_t plenty = 200;
  if (samples == 0) samples = std::max(std::min(evaluations / 3, enough), std::min(evaluations / 20, plenty));
  samples = std::min(samples, evaluations - 1);
  return {std::min({evaluations / 10, 16 * plenty, evaluations - 1 - samples}), samples};
}

std::uint64_t Sampler::reserve() const {
  const std::uint64_t most = *setup_.run.max_evaluations;
  const std::uint64_t samples = problem_.traits().calls.samples;
  if (samples > 0 && samples >= most * 9 / 10) {
    throw InputError(fmt::format("the model's {} samples of its result leave nothing of --max-evals {} for a search",
                                 samples, most));
  }
  return std::min(Plan::within(most, samples).total() + spent_on_checks_, most - 1);
}

void Sampler::check_target(const abi::Ledger& search, StopFlag& stop) {
  // Few samples would miss a rare bad outcome, and show no spread either.
  const std::uint64_t fewest_samples = problem_.traits().calls.expensive ? 20 : 100;
  constexpr double margin = 3;  // standard errors, since a run may look many times
  const double target = problem_.objective(*setup_.run.target);
  const std::vector<CallRecord>& leaders = setup_.problem.calls().leaders().best;
  Plan plan = Plan::within(search.evaluations / 3 + 1, 0);
  plan.for_winner = std::max<std::uint64_t>({plan.for_winner, fewest_samples, problem_.traits().calls.samples});
  const bool is_affordable = 3 * (spent_on_checks_ + plan.total()) <= search.evaluations &&
                             search.evaluations + 2 * plan.total() <= setup_.run.budget().evaluations;
  if (is_affordable && !leaders.empty() && !(Score{0, target} < leaders.front().score)) {
    begin(unlimited - 1, search.evaluations, stop);
    choose_winner(plan);
    const Assessment winner = estimate_of(problem_, nullptr, candidates_.front().samples);
    has_reached_target_ = !stop && winner.feasible && winner.standard_error &&
                          winner.score.cost + margin * *winner.standard_error <= target;
    if (has_reached_target_) return;  // a resumed run makes this check again, as it does one that was stopped
    candidates_.clear();
    if (stop) return;
    spent_on_checks_ += std::exchange(spent_, 0);
  }
  next_check_ = search.iterations + 1 + search.iterations / 8;
}

void Sampler::sample_result(const abi::Ledger& search, std::optional<Front> front, double affordable, StopFlag& stop) {
  const std::uint64_t searched = std::max<std::uint64_t>(search.evaluations, 1);
  const std::uint64_t stated = problem_.traits().calls.samples;
  // A search that has ended early, or by another budget, gets samples in proportion to its own length.
  Plan plan =
      Plan::within(std::min(setup_.run.max_evaluations.value_or(unlimited), 2 * (searched + stated) + 60), stated);
  const double spare = 0.9 * affordable - static_cast<double>(plan.for_winner);
  plan.for_choice = static_cast<std::uint64_t>(std::clamp(spare, 0.0, static_cast<double>(plan.for_choice)));
  // A resumed run that has searched no further takes the same samples, whatever its budget.
  if (std::exchange(sampled_after_, searched) == searched && last_plan_.total() > plan.total()) plan = last_plan_;
  last_plan_ = plan;
  begin(unlimited, searched, stop);
  if (!front || front->size() == 0) return choose_winner(plan);
  front->thin_to(std::clamp<std::uint64_t>(plan.total() / (stated > 0 ? stated : 5), 1, setup_.run.front.shown()));
  for (std::size_t i = 0; i < front->size(); ++i)
    candidates_.push_back({base::copy_genome(problem_.encoding(), front->genome(i))});
  add_samples(plan.total() / front->size());
}

std::vector<Assessment> Sampler::estimates() const {
  std::vector<Assessment> all;
  for (const Candidate& candidate : candidates_) {
    if (!candidate.samples.empty()) all.push_back(estimate_of(problem_, candidate.genome.data(), candidate.samples));
  }
  return all;
}

void Sampler::begin(std::uint64_t purpose, std::uint64_t searched, StopFlag& stop) {
  candidates_.clear();
  spent_ = seeds_given_ = 0;
  seeds_ = Rng(*setup_.run.seed).fork(purpose).fork(searched);
  origin_ = {Origin::samples, searched};
  stop_ = &stop;
}

void Sampler::add_samples(std::uint64_t each) {
  const std::size_t width = problem_.traits().outputs;
  std::vector<abi::Evaluation> rows(*stop_ && !problem_.traits().calls.expensive ? 0 : each * candidates_.size());
  std::vector<double> outputs(rows.size() * width);
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows[i] = {candidates_[i % candidates_.size()].genome.data(), outputs.data() + i * width,
               seeds_.fork(seeds_given_++).bits()};
  pipeline_.evaluate(rows, workers_for(problem_, *setup_.run.threads), *stop_, origin_);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const abi::Evaluation& row = rows[i];
    spent_ += row.status != abi::Evaluation::Status::skipped ? 1 : 0;
    if (row.status != abi::Evaluation::Status::scored) continue;
    candidates_[i % candidates_.size()].samples.push_back(
        {{}, row.seed, row.score, {row.outputs, row.outputs + width}});
  }
}

/// The leaders are mostly lucky draws from the wrong side of a noisy constraint. So under such noise the candidates are
/// the best calls that keep a margin, from one deviation to five.
void Sampler::take_leaders(const ConstraintNoise& noise, std::size_t count) {
  const Leaders& leaders = setup_.problem.calls().leaders();
  std::vector<const CallRecord*> pool;
  pool.reserve(leaders.best.size() + leaders.draws.size());
  for (const CallRecord& leader : leaders.best) pool.push_back(&leader);
  for (const auto& [seed, draw] : leaders.draws) pool.push_back(&draw);
  candidates_.clear();
  for (std::size_t rank = 0; rank < count && !pool.empty(); ++rank) {
    const double margin = 1 + 4 * (static_cast<double>(rank) + 0.5) / static_cast<double>(count);
    const auto score_of = [&](const CallRecord* call) { return noise.with_margin(call->score, call->outputs, margin); };
    candidates_.push_back({std::ranges::min(pool, std::less(), score_of)->genome, rank});
    std::erase_if(pool, [&](const CallRecord* call) { return call->genome == candidates_.back().genome; });
  }
}

/// Successive halving: each round has the same share of the calls, and its better half goes on.
void Sampler::choose_winner(Plan plan) {
  const std::vector<CallRecord>& leaders = setup_.problem.calls().leaders().best;
  ConstraintNoise noise(problem_);
  if (!noise.places.empty() && plan.for_choice >= 3) {
    candidates_ = {{leaders.front().genome}};
    add_samples(3);
    noise.measure(candidates_.front().samples);
    if (noise.is_felt()) add_samples(std::min<std::uint64_t>((plan.for_choice - 3) / 5, 30));
    noise.measure(candidates_.front().samples);
  }

  const std::uint64_t for_rounds = plan.for_choice - spent_;
  std::uint64_t rounds = std::bit_width(leaders.size() - 1);
  while (rounds << rounds > for_rounds) --rounds;
  take_leaders(noise, std::size_t{1} << rounds);
  while (candidates_.size() > 1) {
    add_samples(for_rounds / rounds / candidates_.size());
    std::ranges::sort(candidates_, std::less(), [&](const Candidate& candidate) {
      const Assessment estimate = estimate_of(problem_, nullptr, candidate.samples);
      const double two_errors = 2 / std::sqrt(static_cast<double>(std::max<std::size_t>(candidate.samples.size(), 1)));
      return std::tuple(noise.with_margin(estimate.score, estimate.outputs, two_errors), candidate.rank);
    });
    candidates_.resize((candidates_.size() + 1) / 2);
  }
  candidates_.front().samples.clear();  // they have helped it to win, so they flatter it
  add_samples(plan.total() - spent_);
}

}  // namespace metaopt::host
