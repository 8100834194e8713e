#include <metaopt/plugin.hpp>

struct MyNameStrategy {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "From the target towards the best, and along the difference of two others";

  // Writes the mutant from which the target's rival takes some of its genes. Each individual, donors[i], is a row of
  // doubles. de brings the numbers within their bounds afterwards. Draw only from `rng`.
  void make_mutant(const metaopt::Donors& donors, std::span<double> mutant, metaopt::Rng& rng) const {
    const auto own = donors[donors.target];
    const auto best = donors[donors.leaders.front()];
    const auto [plus, minus] = donors.others<2>(rng);
    for (std::size_t i = 0; i < mutant.size(); ++i) {
      mutant[i] = own[i] + donors.weight * (best[i] - own[i] + donors[plus][i] - donors[minus][i]);
    }
  }
};

METAOPT_PLUGIN(MyNameStrategy)
