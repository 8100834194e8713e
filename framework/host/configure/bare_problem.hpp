#pragma once

#include <metaopt/abi/problem.hpp>

namespace metaopt::host {

/// The base of a problem that has none of the optional abilities, and whose solutions are written as its encoding does.
class BareProblem : public abi::Problem {
 public:
  void greedy(void* /*genome*/, Rng& /*rng*/) const override {}
  void repair(void* /*genome*/, Rng& /*rng*/) const override {}
  [[nodiscard]] bool canonical(const void* /*genome*/) const override { return true; }
  [[nodiscard]] abi::State* state() const override { return nullptr; }
  [[nodiscard]] abi::Counter* counter(bool /*unique*/) const override { return nullptr; }
  void write_solution(const void* genome, abi::TextSink& sink) const override { encoding().write(genome, sink); }
  void read_solution(const char* text, std::size_t size, void* genome) const override {
    encoding().read(text, size, genome);
  }
  void measure(const void* /*genome*/, abi::Measures& /*measures*/) const override {}
  void draw(abi::Picture /*picture*/, const void* /*genome*/, const std::uint8_t* /*placed*/,
            abi::TextSink& /*sink*/) const override {}
};

}  // namespace metaopt::host
