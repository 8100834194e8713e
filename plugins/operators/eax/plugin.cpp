#include <algorithm>
#include <string>
#include <vector>

#include <metaopt/plugin.hpp>

#include "assembly.hpp"
#include "cycles.hpp"

namespace eax {

/// Nagata and Kobayashi's crossover, in the form that takes a single AB-cycle from the other parent.
class EdgeAssembly {
 public:
  static constexpr auto name = "eax";
  static constexpr auto summary = "Edge assembly: builds a round trip from its parents' edges; needs distances";
  using Encoding = metaopt::Permutation;

  void declare(metaopt::Parameters& parameters) {
    parameters.number("tries", tries_, {1, 1'000'000}, "How many AB-cycles are tried for one child");
  }

  void prepare(const metaopt::abi::Problem& problem) {
    distances_ = problem.view<metaopt::Distances>();
    length_ = problem.encoding().length();
    if (distances_ != nullptr) return;
    throw metaopt::InputError(
        "the crossover 'eax' assembles round trips from short edges, so it needs a problem that offers the distances "
        "between its places, and this one does not; choose another --crossover");
  }

  /// A child differs little from its parent, so it must compete with that parent alone, or the population's variety is
  /// gone before it is used. The tries are this operator's brood, at a fraction of the cost of the algorithm's.
  void recommend(metaopt::Recommendations& recommendations) const {
    const std::size_t population = std::clamp<std::size_t>(std::min(2 * length_, 200'000 / length_), 30, 150);
    recommendations.add("ga.population", std::to_string(population).c_str());
    recommendations.add("ga.local-search", "hillclimb");
    recommendations.add("ga.improve", "first");
    recommendations.add("ga.selection", "uniform");
    recommendations.add("ga.crossover-rate", "1");
    recommendations.add("ga.brood", "1");
    recommendations.add("ga.mutation", "none");
    recommendations.add("ga.replacement", "crowding");
    recommendations.add("ga.elite", "0");
    recommendations.add("ga.restart-after", "50");
  }

  void cross(Tour first, Tour donor, std::span<std::uint32_t> child, metaopt::Rng& rng) const {
    const Base base(first);
    Cycles cycles(base, donor, distances_->symmetric());
    Assembly assembly(base, *distances_);
    std::vector<Assembly::Edge> best;
    double best_merit = -metaopt::infinity;
    for (std::size_t tried = 0; tried < tries_; ++tried) {
      const std::span<const End> cycle = cycles.next(rng);
      if (cycle.empty() || cycle.size() == cycles.differences()) break;  // the only cycle would just copy the donor
      // Every edge taken from the donor makes the population more alike, so the gain is counted per edge.
      const double gain = assembly.assemble(cycle);
      const double merit = gain > 0 ? gain / static_cast<double>(cycle.size()) : gain;
      if (merit > best_merit) {
        best_merit = merit;
        best = assembly.edges();
      }
      assembly.restore_base();
    }
    assembly.write(best, child);
  }

 private:
  std::size_t tries_ = 30;
  const metaopt::Distances* distances_ = nullptr;
  std::size_t length_ = 0;
};

}  // namespace eax

METAOPT_PLUGIN(eax::EdgeAssembly)
