#include "host/run/estimates.hpp"

#include <cmath>
#include <metaopt/abi/variables.hpp>

namespace metaopt::host {

ConstraintNoise::ConstraintNoise(const abi::Problem& problem) {
  const abi::Variables* model = problem.view<abi::Variables>();
  for (std::size_t i = 0; model != nullptr && i < model->output_count; ++i) {
    const abi::Variables::Output& output = model->outputs[i];
    if (output.role != abi::Variables::Output::Role::constraint) continue;
    for (std::size_t item = 0; item < output.shape.size(); ++item) places.push_back(output.first + item);
  }
  deviations.resize(places.size());
}

void ConstraintNoise::measure(const std::vector<CallRecord>& samples) {
  for (std::size_t i = 0; samples.size() > 1 && i < places.size(); ++i) {
    double squares = 0;
    for (std::size_t one = 1; one < samples.size(); ++one) {
      squares += std::pow(samples[one].outputs[places[i]] - samples[one - 1].outputs[places[i]], 2);
    }
    deviations[i] = std::isfinite(squares) ? std::sqrt(squares / 2 / static_cast<double>(samples.size() - 1)) : 0;
  }
}

Score ConstraintNoise::with_margin(Score score, const std::vector<double>& outputs, double margin) const {
  if (places.empty() || outputs.empty()) return score;
  score.violation = 0;
  for (std::size_t i = 0; i < places.size(); ++i)
    score.violation += std::max(outputs[places[i]] + margin * deviations[i], 0.0);
  return score;
}

Assessment estimate_of(const abi::Problem& problem, const void* genome, const std::vector<CallRecord>& samples) {
  Assessment estimate(problem, genome, Score::worst());
  estimate.samples = samples.size();
  if (samples.empty()) return estimate;
  const auto count = static_cast<double>(samples.size());
  const auto mean = [&](const auto& value_of) {
    double sum = 0;
    for (const CallRecord& sample : samples) sum += value_of(sample);
    return sum / count;
  };
  const auto standard_error = [&](const auto& value_of) {
    const double centre = mean(value_of);
    return std::sqrt(mean([&](const CallRecord& sample) { return std::pow(value_of(sample) - centre, 2); }) /
                     (count - 1));
  };
  const auto cost = [](const CallRecord& sample) { return sample.score.cost; };
  const auto output = [](std::size_t place) {
    return [place](const CallRecord& sample) { return sample.outputs[place]; };
  };
  std::vector<double> outputs(problem.traits().outputs);
  for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i] = mean(output(i));
  const Score means{mean([](const CallRecord& sample) { return sample.score.violation; }), mean(cost)};
  estimate.take(ConstraintNoise(problem).with_margin(means, outputs, 0), outputs);
  if (count == 1) return estimate;
  if (std::isfinite(standard_error(cost))) estimate.standard_error = standard_error(cost);
  if (const abi::Objectives* several = problem.view<abi::Objectives>()) {
    for (const auto& own : objectives_in(*several))
      estimate.standard_errors.push_back(standard_error(output(own.output)));
  }
  return estimate;
}

}  // namespace metaopt::host
