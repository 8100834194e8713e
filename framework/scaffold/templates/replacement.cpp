#include <metaopt/plugin.hpp>

// This replacement needs only scores, so it works with every encoding. With a last argument
// `const metaopt::Context<>& context`, context.distance(i, j) would say how much two individuals differ.
struct MyNameReplacement {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Each parent meets one child, and the better of the two usually survives";

  double luck = 0.05;

  // Optional. Users set it with --replacement my-name:luck=0.2
  void declare(metaopt::Parameters& parameters) {
    parameters.number("luck", luck, {0, 1}, "The chance that a worse child survives all the same");
  }

  // Chooses the next population. There are as many parents as children and survivors. Write i for parent i, or
  // generation.child(i) for child i. A lesser score is better. The algorithm restores its elite afterwards.
  void replace(const metaopt::Generation& generation, std::span<std::uint32_t> survivors, metaopt::Rng& rng) const {
    for (std::uint32_t i = 0; i < survivors.size(); ++i) {
      const bool parent_wins = generation.parents[i] < generation.children[i] && !rng.chance(luck);
      survivors[i] = parent_wins ? i : generation.child(i);
    }
  }
};

METAOPT_PLUGIN(MyNameReplacement)
