#include "host/run/noisy_result.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

namespace metaopt::host {
namespace {

struct SampledGenome {
  Genome genome;
  std::size_t rank = 0;  ///< among the leaders
  std::vector<CallRecord> samples = {};
};

/// The places of a model's constraints among its outputs.
std::vector<std::size_t> constraint_places(const abi::Problem& problem) {
  std::vector<std::size_t> places;
  const abi::Variables* model = problem.view<abi::Variables>();
  for (std::size_t i = 0; model != nullptr && i < model->output_count; ++i) {
    const abi::Variables::Output& output = model->outputs[i];
    if (output.role != abi::Variables::Output::Role::constraint) continue;
    for (std::size_t item = 0; item < output.shape.size(); ++item) places.push_back(output.first + item);
  }
  return places;
}

/// How far each constraint strays from call to call.
struct ConstraintNoise {
  [[nodiscard]] bool is_felt() const { return std::ranges::count(deviations, 0.0) < std::ssize(deviations); }

  /// As if each constraint were so many deviations worse.
  [[nodiscard]] Score with_margin(Score score, const std::vector<double>& outputs, double margin) const {
    if (places.empty() || outputs.empty()) return score;
    score.violation = 0;
    for (std::size_t i = 0; i < places.size(); ++i)
      score.violation += std::max(outputs[places[i]] + margin * deviations[i], 0.0);
    return score;
  }

  void measure(const std::vector<CallRecord>& samples) {
    if (samples.size() < 2) return;
    for (std::size_t i = 0; i < places.size(); ++i) {
      double squares = 0;
      for (std::size_t one = 1; one < samples.size(); ++one) {
        squares += std::pow(samples[one].outputs[places[i]] - samples[one - 1].outputs[places[i]], 2);
      }
      deviations[i] = std::isfinite(squares) ? std::sqrt(squares / 2 / static_cast<double>(samples.size() - 1)) : 0;
    }
  }

  std::vector<std::size_t> places;
  std::vector<double> deviations = std::vector<double>(places.size());
};

/// A model's constraint holds if its mean does.
Estimate estimate_of(const abi::Problem& problem, const SampledGenome& candidate) {
  Estimate estimate{.genome = candidate.genome, .samples = candidate.samples.size()};
  if (estimate.samples == 0) return estimate;
  const auto count = static_cast<double>(estimate.samples);
  const auto mean = [&](const auto& value_of) {
    double sum = 0;
    for (const CallRecord& sample : candidate.samples) sum += value_of(sample);
    return sum / count;
  };
  for (std::size_t i = 0; i < candidate.samples.front().outputs.size(); ++i) {
    estimate.outputs.push_back(mean([&](const CallRecord& sample) { return sample.outputs[i]; }));
  }
  const Score means{mean([](const CallRecord& sample) { return sample.score.violation; }),
                    mean([](const CallRecord& sample) { return sample.score.cost; })};
  estimate.score = ConstraintNoise{constraint_places(problem)}.with_margin(means, estimate.outputs, 0);
  const double spread =
      mean([&](const CallRecord& sample) { return std::pow(sample.score.cost - estimate.score.cost, 2); });
  if (count > 1 && std::isfinite(spread)) estimate.standard_error = std::sqrt(spread / (count - 1));
  const abi::Objectives* several = problem.view<abi::Objectives>();
  for (std::size_t i = 0; several != nullptr && count > 1 && i < several->objective_count; ++i) {
    const std::size_t place = several->objectives[i].output;
    const auto square = [&](const CallRecord& sample) {
      return std::pow(sample.outputs[place] - estimate.outputs[place], 2);
    };
    estimate.standard_errors.push_back(std::sqrt(mean(square) / (count - 1)));
  }
  return estimate;
}

/// Gives each so many more samples. Returns how many calls it made.
std::uint64_t add_samples(const CallBatch& batch, std::vector<SampledGenome>& candidates, std::uint64_t each) {
  std::vector<const void*> genomes(each * candidates.size());
  for (std::size_t i = 0; i < genomes.size(); ++i) genomes[i] = candidates[i % candidates.size()].genome.data();
  std::vector<std::optional<CallRecord>> records(genomes.size());
  batch.make(genomes, [&](std::size_t index, const CallRecord& record) { records[index] = record; });
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (records[i] && !records[i]->failed()) candidates[i % candidates.size()].samples.push_back(*records[i]);
  }
  return std::ranges::count(records, true, &std::optional<CallRecord>::has_value);
}

/// The leaders are mostly lucky draws from the wrong side of a noisy constraint. So under such noise the candidates are
/// the best calls that keep a margin, from one deviation to five.
std::vector<SampledGenome> first_candidates(const CallRecorder& recorder, const ConstraintNoise& noise,
                                            std::size_t count) {
  std::vector<const CallRecord*> pool;
  pool.reserve(recorder.leaders().size() + recorder.draws().size());
  for (const CallRecord& leader : recorder.leaders()) pool.push_back(&leader);
  for (const auto& [seed, draw] : recorder.draws()) pool.push_back(&draw);
  std::vector<SampledGenome> candidates;
  for (std::size_t rank = 0; rank < count && !pool.empty(); ++rank) {
    const double margin = 1 + 4 * (static_cast<double>(rank) + 0.5) / static_cast<double>(count);
    const auto score_of = [&](const CallRecord* call) { return noise.with_margin(call->score, call->outputs, margin); };
    candidates.push_back({std::ranges::min(pool, std::less(), score_of)->genome, rank});
    std::erase_if(pool, [&](const CallRecord* call) { return call->genome == candidates.back().genome; });
  }
  return candidates;
}

}  // namespace

/// With 20 samples, two standard errors hold the true mean 94 times in 100; with 10, 92 times.
SamplingPlan SamplingPlan::within(std::uint64_t evaluations, std::uint64_t samples) {
  constexpr std::uint64_t enough = 20;
  constexpr std::uint64_t plenty = 200;
  if (samples == 0) samples = std::max(std::min(evaluations / 3, enough), std::min(evaluations / 20, plenty));
  samples = std::min(samples, evaluations - 1);
  return {std::min({evaluations / 10, 16 * plenty, evaluations - 1 - samples}), samples};
}

SamplingPlan SamplingPlan::after(std::uint64_t searched, std::uint64_t most, double affordable, std::uint64_t samples) {
  // A search that has ended early, or by another budget, gets samples in proportion to its own length.
  SamplingPlan plan = within(std::min(most, 2 * (searched + samples) + 60), samples);
  const double spare = 0.9 * affordable - static_cast<double>(plan.for_winner);
  plan.for_choice = static_cast<std::uint64_t>(std::clamp(spare, 0.0, static_cast<double>(plan.for_choice)));
  return plan;
}

/// Successive halving: each round has the same share of the calls, and its better half goes on.
SampledResult sample_result(const abi::Problem& problem, const CallBatch& batch, SamplingPlan plan) {
  std::uint64_t spent = 0;
  ConstraintNoise noise{constraint_places(problem)};
  if (!noise.places.empty() && plan.for_choice >= 3) {
    std::vector<SampledGenome> probe{{batch.recorder.leaders().front().genome}};
    spent += add_samples(batch, probe, 3);
    noise.measure(probe.front().samples);
    if (noise.is_felt()) spent += add_samples(batch, probe, std::min<std::uint64_t>((plan.for_choice - 3) / 5, 30));
    noise.measure(probe.front().samples);
  }

  const std::uint64_t for_rounds = plan.for_choice - spent;
  std::uint64_t rounds = std::bit_width(batch.recorder.leaders().size() - 1);
  while (rounds << rounds > for_rounds) --rounds;
  std::vector<SampledGenome> candidates = first_candidates(batch.recorder, noise, std::size_t{1} << rounds);
  while (candidates.size() > 1) {
    spent += add_samples(batch, candidates, for_rounds / rounds / candidates.size());
    std::ranges::sort(candidates, std::less(), [&](const SampledGenome& candidate) {
      const Estimate estimate = estimate_of(problem, candidate);
      const double two_errors = 2 / std::sqrt(static_cast<double>(std::max<std::uint64_t>(estimate.samples, 1)));
      return std::tuple(noise.with_margin(estimate.score, estimate.outputs, two_errors), candidate.rank);
    });
    candidates.resize((candidates.size() + 1) / 2);
  }
  candidates.front().samples.clear();  // they have helped it to win, so they flatter it
  spent += add_samples(batch, candidates, plan.total() - spent);
  return {estimate_of(problem, candidates.front()), spent};
}

SampledResult sample_front(const abi::Problem& problem, const CallBatch& batch, SamplingPlan plan, Front front,
                           std::size_t most) {
  const std::uint64_t stated = batch.recorder.policy().samples;
  front.thin_to(std::clamp<std::uint64_t>(plan.total() / (stated > 0 ? stated : 5), 1, most));
  std::vector<SampledGenome> candidates(front.size());
  for (std::size_t i = 0; i < front.size(); ++i) {
    candidates[i].genome = batch.recorder.blank_record(front.genome(i), 0).genome;
  }
  SampledResult result{.winner = {}, .evaluations = add_samples(batch, candidates, plan.total() / front.size())};
  for (const SampledGenome& candidate : candidates) {
    if (!candidate.samples.empty()) result.points.push_back(estimate_of(problem, candidate));
  }
  return result;
}

}  // namespace metaopt::host
