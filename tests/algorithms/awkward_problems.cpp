#include <algorithm>
#include <cmath>

#include <metaopt/plugin.hpp>

// Problems with little more than `evaluate`, each hard on a local search in its own way.

namespace {

/// Infinite unless the first six bits are set, and then the number of set bits.
struct Walled {
  static constexpr auto name = "walled";
  static constexpr auto summary = "Infinite almost everywhere";
  using Encoding = metaopt::Bits;

  [[nodiscard]] Encoding encoding() const { return Encoding(20); }
  [[nodiscard]] double evaluate(std::span<const Encoding::Gene> genes) const {
    if (std::ranges::count(genes.first(6), 0) > 0) return metaopt::infinity;
    return static_cast<double>(std::ranges::count(genes, 1));
  }
};

/// No flip leads from one feasible genome to another. The best, 6 + 7 + 8, sets the last three bits.
struct Scattered {
  static constexpr auto name = "scattered";
  static constexpr auto summary = "Exactly three of eight bits";
  static constexpr bool maximize = true;
  using Encoding = metaopt::Bits;

  [[nodiscard]] Encoding encoding() const { return Encoding(8); }
  [[nodiscard]] double violation(std::span<const Encoding::Gene> genes) const {
    return std::abs(static_cast<double>(std::ranges::count(genes, 1)) - 3);
  }
  [[nodiscard]] double evaluate(std::span<const Encoding::Gene> genes) const {
    double sum = 0;
    for (std::size_t i = 0; i < genes.size(); ++i) sum += genes[i] * static_cast<double>(i + 1);
    return sum;
  }
};

/// One gene that costs its value, or that cannot change, or that has billions of values.
struct Single {
  static constexpr auto name = "single";
  static constexpr auto summary = "One integer";
  using Encoding = metaopt::Integers;

  std::int32_t upper = 1;

  void declare(metaopt::Parameters& parameters) {
    parameters.number("upper", upper, {0, INT32_MAX}, "Its greatest value");
  }
  [[nodiscard]] Encoding encoding() const { return {1, 0, upper}; }
  [[nodiscard]] double evaluate(std::span<const Encoding::Gene> genes) const { return genes[0]; }
};

/// Blind sampling and a climb, with equal shares.
struct Rivalry {
  static constexpr auto name = "rivalry";
  static constexpr auto summary = "Lets random and annealing take turns";

  void choose(const metaopt::Search& /*search*/, metaopt::abi::Stages& stages) const {
    stages.add_in_turns("random --max-evals 100000", 1);
    stages.add_in_turns("annealing --neighborhood swap --temperature 0 --max-evals 100000", 1);
  }
};

}  // namespace

METAOPT_PLUGIN(Walled, Scattered, Single, Rivalry)
