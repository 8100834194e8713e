#include <metaopt/plugin.hpp>

struct RandThenBest {
  static constexpr auto name = "rand-then-best";
  static constexpr auto summary =
      "Steps from a random individual, and ever more often from the best as the run goes on";

  void make_mutant(const metaopt::Donors& donors, std::span<double> mutant, metaopt::Rng& rng,
                   const metaopt::Context<>& context) const {
    const auto [random, plus, minus] = donors.others<3>(rng);
    const auto base = donors[rng.chance(context.budget_spent()) ? donors.leaders.front() : random];
    for (std::size_t i = 0; i < mutant.size(); ++i)
      mutant[i] = base[i] + donors.weight * (donors[plus][i] - donors[minus][i]);
  }
};

METAOPT_PLUGIN(RandThenBest)
