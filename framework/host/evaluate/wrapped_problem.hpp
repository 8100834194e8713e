#pragma once

#include <metaopt/abi/problem.hpp>

namespace metaopt::host {

/// Another problem with other evaluations. All else is passed on.
class WrappedProblem : public abi::Problem {
 public:
  /// `inner` is prepared, and outlives this.
  explicit WrappedProblem(const abi::Problem& inner)
      : inner_(inner), traits_(inner.traits()), encoding_(inner.encoding()) {}

  [[nodiscard]] const void* find_view(const char* view_id) const override { return inner_.find_view(view_id); }
  [[nodiscard]] const Traits& traits() const final { return traits_; }
  [[nodiscard]] const abi::Encoding& encoding() const final { return encoding_; }
  void greedy(void* genome, Rng& rng) const final { inner_.greedy(genome, rng); }
  void repair(void* genome, Rng& rng) const override { inner_.repair(genome, rng); }
  [[nodiscard]] bool canonical(const void* genome) const final { return inner_.canonical(genome); }
  [[nodiscard]] abi::State* state() const override { return inner_.state(); }
  [[nodiscard]] abi::Tree* tree(TreeOptions options) const final { return inner_.tree(options); }
  [[nodiscard]] abi::Counter* counter(bool unique) const final { return inner_.counter(unique); }
  void write_solution(const void* genome, abi::TextSink& sink) const final { inner_.write_solution(genome, sink); }
  void read_solution(const char* text, std::size_t size, void* genome) const final {
    inner_.read_solution(text, size, genome);
  }
  void measure(const void* genome, abi::Measures& measures) const final { inner_.measure(genome, measures); }
  void draw(abi::Picture picture, const void* genome, const std::uint8_t* placed, abi::TextSink& sink) const final {
    inner_.draw(picture, genome, placed, sink);
  }

 protected:
  const abi::Problem& inner_;
  Traits traits_;

 private:
  const abi::Encoding& encoding_;
};

}  // namespace metaopt::host
