#include <array>
#include <metaopt/plugin.hpp>
#include <numeric>

struct Restricted {
  static constexpr auto name = "restricted";
  static constexpr auto summary = "Each child competes with the most similar of 20 random individuals";

  void replace(const metaopt::Generation& generation, std::span<std::uint32_t> survivors, metaopt::Rng& rng,
               const metaopt::Context<>& context) const {
    std::iota(survivors.begin(), survivors.end(), 0);
    for (std::size_t i = 0; i < generation.children.size(); ++i) {
      const auto distance = [&](std::size_t place) { return context.distance(survivors[place], generation.child(i)); };
      std::array<std::size_t, 20> window{};
      for (std::size_t& place : window) place = rng.below(survivors.size());
      std::uint32_t& rival = survivors[std::ranges::min(window, {}, distance)];
      if (generation.children[i] < generation.score(rival)) rival = generation.child(i);
    }
  }
};

METAOPT_PLUGIN(Restricted)
