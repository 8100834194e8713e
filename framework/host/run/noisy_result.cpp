#include "host/run/noisy_result.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <tuple>

namespace metaopt::host {
namespace {

struct SampledGenome {
  Genome genome;
  std::size_t rank = 0;  ///< among the leaders
  std::vector<CallRecord> samples = {};
};

/// A model's constraint holds if its mean does.
double mean_violation(const abi::Variables& model, const std::vector<double>& means) {
  double violation = 0;
  for (const abi::Variables::Output& output : std::span(model.outputs, model.output_count)) {
    if (output.role != abi::Variables::Output::Role::constraint) continue;
    for (const double mean : std::span(means).subspan(output.first, output.shape.size()))
      violation += std::max(mean, 0.0);
  }
  return violation;
}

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
  const abi::Variables* model = problem.view<abi::Variables>();
  estimate.score = {model != nullptr ? mean_violation(*model, estimate.outputs)
                                     : mean([](const CallRecord& sample) { return sample.score.violation; }),
                    mean([](const CallRecord& sample) { return sample.score.cost; })};
  const double spread =
      mean([&](const CallRecord& sample) { return std::pow(sample.score.cost - estimate.score.cost, 2); });
  if (count > 1 && std::isfinite(spread)) estimate.standard_error = std::sqrt(spread / (count - 1));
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

}  // namespace

/// With 20 samples, two standard errors hold the true mean 94 times in 100; with 10, 92 times.
SamplingPlan SamplingPlan::within(std::uint64_t evaluations, std::uint64_t samples) {
  constexpr std::uint64_t enough = 20;
  constexpr std::uint64_t plenty = 200;
  if (samples == 0) samples = std::max(std::min(evaluations / 3, enough), std::min(evaluations / 20, plenty));
  samples = std::min(samples, evaluations - 1);
  return {std::min({evaluations / 10, 16 * plenty, evaluations - 1 - samples}), samples};
}

/// Successive halving: each round has the same share of the calls, and its better half goes on.
SampledResult sample_result(const abi::Problem& problem, const CallBatch& batch, SamplingPlan plan) {
  const std::vector<CallRecord>& leaders = batch.recorder.leaders();
  std::uint64_t rounds = std::bit_width(leaders.size() - 1);
  while (rounds << rounds > plan.for_choice) --rounds;
  std::vector<SampledGenome> candidates;
  for (std::size_t rank = 0; rank < std::min(leaders.size(), std::size_t{1} << rounds); ++rank) {
    candidates.push_back({leaders[rank].genome, rank});
  }

  std::uint64_t spent = 0;
  while (candidates.size() > 1) {
    spent += add_samples(batch, candidates, plan.for_choice / rounds / candidates.size());
    std::ranges::sort(candidates, std::less(), [&](const SampledGenome& candidate) {
      return std::tuple(estimate_of(problem, candidate).score, candidate.rank);
    });
    candidates.resize((candidates.size() + 1) / 2);
  }
  candidates.front().samples.clear();  // they have helped it to win, so they flatter it
  spent += add_samples(batch, candidates, plan.total() - spent);
  return {estimate_of(problem, candidates.front()), spent};
}

}  // namespace metaopt::host
