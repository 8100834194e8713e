#pragma once

#include <string_view>

#include "host/evaluate/outputs.hpp"

namespace metaopt::host {

/// Another problem with other evaluations. All else is passed on.
class WrappedProblem : public abi::Problem, protected abi::Variables, protected abi::Objectives {
 public:
  /// `inner` is prepared, and outlives this.
  explicit WrappedProblem(abi::Problem& inner) : inner_(inner), traits_(inner.traits()), encoding_(inner.encoding()) {
    if (model_ != nullptr) Variables::operator=(*model_);
    if (const auto* several = inner.view<abi::Objectives>()) Objectives::operator=(*several);
  }

  [[nodiscard]] const void* find_view(const char* view_id) const override {
    const std::string_view wanted = view_id;
    if (model_ != nullptr && wanted == abi::Variables::id) return static_cast<const abi::Variables*>(this);
    if (objective_count > 0 && wanted == abi::Objectives::id) return static_cast<const abi::Objectives*>(this);
    return inner_.find_view(view_id);
  }

  void* find(const char* wanted) override { return inner_.find(wanted); }
  [[nodiscard]] const Traits& traits() const override { return traits_; }
  [[nodiscard]] const abi::Encoding& encoding() const override { return encoding_; }
  void greedy(void* genome, Rng& rng) const override { inner_.greedy(genome, rng); }
  void repair(void* genome, Rng& rng) const override { inner_.repair(genome, rng); }
  [[nodiscard]] bool canonical(const void* genome) const override { return inner_.canonical(genome); }
  [[nodiscard]] abi::State* state() const override { return inner_.state(); }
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

 protected:
  abi::Problem& inner_;
  Traits traits_;

 private:
  [[nodiscard]] double gene(const void* genome, std::size_t variable, std::size_t item) const override {
    return model_->gene(genome, variable, item);
  }
  [[nodiscard]] Value value(std::size_t variable, double gene) const override { return model_->value(variable, gene); }

  const abi::Encoding& encoding_;
  const abi::Variables* model_ = inner_.view<abi::Variables>();
};

}  // namespace metaopt::host
