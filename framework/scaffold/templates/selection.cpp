#include <metaopt/plugin.hpp>

// A selection sees no genes, so it works with every encoding.
struct MyNameSelection {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Draws two individuals and usually takes the fitter";

  double pressure = 0.9;

  // Optional. Users set it with --selection my-name:pressure=1
  void declare(metaopt::Parameters& parameters) {
    parameters.number("pressure", pressure, {0.5, 1}, "The chance that the fitter one wins");
  }

  // Fills the mating pool with indices into `fitness`; neighbours in the pool mate. Draw only from `rng`.
  // Greater fitness is better. It is finite, but may be negative or the same for all.
  void select(std::span<const double> fitness, std::span<std::uint32_t> pool, metaopt::Rng& rng) const {
    for (std::uint32_t& chosen : pool) {
      auto [fitter, weaker] = rng.two_below(fitness.size());
      if (fitness[fitter] < fitness[weaker]) std::swap(fitter, weaker);
      chosen = static_cast<std::uint32_t>(rng.chance(pressure) ? fitter : weaker);
    }
  }
};

METAOPT_PLUGIN(MyNameSelection)
