#pragma once

#include "sampler.hpp"

// Components that keep their contracts, though a run ignores some of what their authors wrote.

namespace gallery {

struct FewBits : Exhibit<Bits> {
  [[nodiscard]] Encoding encoding() const { return Encoding(3); }
  [[nodiscard]] double evaluate(ConstGenes genes) const { return genes[0]; }
};

struct MisnamedTree {
  std::size_t branch() { return 2; }
  Choice choice(std::size_t index) {
    return {static_cast<std::uint32_t>(genes.size()), static_cast<std::int32_t>(index)};
  }
  bool alows(Choice /*choice*/) { return true; }
  double buound() { return 0; }
  void push(Choice choice) { genes.push_back(static_cast<Bits::Gene>(choice.value)); }
  void pop(Choice /*choice*/) { genes.pop_back(); }
  bool complete() { return genes.size() == 3; }
  void write(std::span<Bits::Gene> all) { std::ranges::copy(genes, all.begin()); }
  std::vector<Bits::Gene> genes;
};

struct MisnamedProblem : FewBits {
  static constexpr auto name = "misnamed";
  [[nodiscard]] MisnamedTree tree(TreeOptions /*options*/) const { return {}; }
  static constexpr bool threadsafe = true;
  static constexpr bool minimize = false;
  [[nodiscard]] double violations(ConstGenes genes) const { return genes[1]; }
  static double penalty(ConstGenes genes) { return genes[2]; }
  void recommend(Recommendations& recommendations) const {
    for (const char* setting : {"ga.populaton", "tabbu.tenure", "ga.tenure"}) recommendations.add(setting, "7");
  }
};

struct MisnamedMutation : Exhibit<Bits> {
  static constexpr auto name = "misnamed";
  void mutate(Genes genes, Rng& /*rng*/) const { genes[0] ^= 1; }
  void learns(std::uint64_t /*uses*/, std::uint64_t /*improvements*/) {}
  void recommend(Recommendations& recommendations) const { recommendations.add("neighbourhood", "flip"); }
};

struct MisnamedAlgorithm : Sampler {
  static constexpr auto name = "misnamed";
  void declare(Parameters& parameters) { parameters.flag("eager", eager, "Changes nothing"); }
  void reports(const Search& /*search*/, Figures& /*figures*/) const {}
  bool eager = false;
};

/// Its likely names are a helper beside the real member, data, and what holds anyway.
struct WellNamed : FewBits {
  static constexpr auto name = "well-named";
  static constexpr bool minimize = true;
  [[nodiscard]] double violation(ConstGenes genes) const { return penalty(genes); }
  static double penalty(ConstGenes genes) { return genes[2]; }
  void recommend(Recommendations& recommendations) const {
    for (const char* setting : {"ga.population", "population", "misnamed.eager"}) recommendations.add(setting, "1");
  }
  std::vector<double> measures;
};

}  // namespace gallery
