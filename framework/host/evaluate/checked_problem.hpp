#pragma once

#include <string>

#include "host/evaluate/call_recorder.hpp"
#include "host/evaluate/wrapped_problem.hpp"

namespace metaopt::host {

/// A plugin's problem as everyone else gets it. Every full evaluation passes through here, also those of algorithms
/// that were built with older headers, so a rule about scores is kept in this one place.
class CheckedProblem final : public WrappedProblem {
 public:
  CheckedProblem(abi::Problem& inner, const std::string& name)
      : WrappedProblem(inner), name_(name), recorder_(inner, name) {
    if (recorder_.policy().noisy) traits_.least_cost = -infinity;  // one draw proves nothing
  }

  [[nodiscard]] CallRecorder& recorder() const { return recorder_; }

  [[nodiscard]] Score evaluate(const void* genome) const override {
    if (recorder_.is_recording()) return recorder_.evaluate(genome, nullptr);
    const Score score = inner_.evaluate(genome);
    if (score.cost == -infinity) refuse_infinitely_good(name_, inner_.traits().maximizes);
    return score;
  }

  /// Changes cannot be added to a noisy score.
  [[nodiscard]] abi::State* state() const override { return recorder_.policy().noisy ? nullptr : inner_.state(); }

 private:
  Score evaluate(const void* genome, double* numbers) const override { return recorder_.evaluate(genome, numbers); }

  std::string name_;
  mutable CallRecorder recorder_;
};

}  // namespace metaopt::host
