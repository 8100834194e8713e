#pragma once

#include <metaopt/abi/problem.hpp>
#include <metaopt/error.hpp>
#include <string>
#include <utility>

#include "host/evaluate/call_recorder.hpp"

namespace metaopt::host {

/// A plugin's problem as everyone else gets it. Every full evaluation passes through here, also those of algorithms
/// that were built with older headers, so a rule about scores is kept in this one place.
class CheckedProblem final : public abi::Problem, private abi::Variables {
 public:
  /// `inner` is prepared, and outlives this.
  CheckedProblem(abi::Problem& inner, const std::string& name)
      : inner_(inner),
        traits_(inner.traits()),
        encoding_(inner.encoding()),
        model_(inner.view<abi::Variables>()),
        name_(name),
        recorder_(inner, name) {
    if (recorder_.policy().noisy) traits_.least_cost = -infinity;  // one draw proves nothing
    if (model_ != nullptr) Variables::operator=(*model_);
  }

  [[nodiscard]] CallRecorder& recorder() const { return recorder_; }

  [[nodiscard]] Score evaluate(const void* genome) const override {
    if (recorder_.is_recording()) return recorder_.evaluate(genome, nullptr);
    const Score score = inner_.evaluate(genome);
    if (score.cost == -infinity) refuse_infinitely_good(name_, inner_);
    return score;
  }

  /// Changes cannot be added to a noisy score.
  [[nodiscard]] abi::State* state() const override { return recorder_.policy().noisy ? nullptr : inner_.state(); }
  [[nodiscard]] const void* find_view(const char* view_id) const override {
    const bool is_model = model_ != nullptr && std::string_view(view_id) == abi::Variables::id;
    return is_model ? static_cast<const abi::Variables*>(this) : inner_.find_view(view_id);
  }

  void* find(const char* wanted) override { return inner_.find(wanted); }
  [[nodiscard]] const Traits& traits() const override { return traits_; }
  [[nodiscard]] const abi::Encoding& encoding() const override { return encoding_; }
  void greedy(void* genome, Rng& rng) const override { inner_.greedy(genome, rng); }
  void repair(void* genome, Rng& rng) const override { inner_.repair(genome, rng); }
  [[nodiscard]] bool canonical(const void* genome) const override { return inner_.canonical(genome); }
  [[nodiscard]] abi::Tree* tree(TreeOptions options) const override { return inner_.tree(options); }
  [[nodiscard]] abi::Counter* counter(bool unique) const override { return inner_.counter(unique); }
  void write_solution(const void* genome, abi::TextSink& sink) const override { inner_.write_solution(genome, sink); }
  void read_solution(const char* text, std::size_t size, void* genome) const override {
    inner_.read_solution(text, size, genome);
  }
  void measure(const void* genome, abi::Measures& measures) const override { inner_.measure(genome, measures); }
  void draw(abi::Picture picture, const void* genome, const std::uint8_t* placed, abi::TextSink& sink) const override {
    inner_.draw(picture, genome, placed, sink);
  }

 private:
  [[nodiscard]] double gene(const void* genome, std::size_t variable, std::size_t item) const override {
    return model_->gene(genome, variable, item);
  }
  [[nodiscard]] Value value(std::size_t variable, double gene) const override { return model_->value(variable, gene); }
  Score evaluate(const void* genome, double* numbers) const override { return recorder_.evaluate(genome, numbers); }

  abi::Problem& inner_;
  Traits traits_;
  const abi::Encoding& encoding_;
  const abi::Variables* model_;
  std::string name_;
  mutable CallRecorder recorder_;
};

}  // namespace metaopt::host
