#include <cmath>
#include <metaopt/model.hpp>
#include <numeric>

// Problems in C++ that are noisy, expensive or may fail.

namespace calls {

struct NoisyBowl {
  static constexpr auto name = "noisy-bowl";
  static constexpr auto summary = "The squared distance from (1, 1, 1), with noise of deviation 1";
  static constexpr bool thread_safe = true;

  metaopt::Model model;
  metaopt::RealArray x = model.reals("x", 3, -5, 5);
  metaopt::Output cost = model.minimize("cost");

  void evaluate(metaopt::Trial& trial, metaopt::Rng& rng) const {
    trial[cost] = rng.normal();
    for (const double value : trial[x]) trial[cost] += (value - 1) * (value - 1);
  }
};

struct NoisyLimit {
  static constexpr auto name = "noisy-limit";
  static constexpr auto summary = "The least x that is not below 0, which is measured with noise of deviation 0.3";

  metaopt::Model model;
  metaopt::RealVariable x = model.real("x", -5, 5);
  metaopt::Output cost = model.minimize("cost"), below = model.constraint("below");

  void evaluate(metaopt::Trial& trial, metaopt::Rng& rng) const {
    trial[cost] = trial[x];
    trial[below] = 0.3 * rng.normal() - trial[x];
  }
};

struct NoisyOnes {
  static constexpr auto name = "noisy-ones";
  static constexpr auto summary = "The ones among 12 bits, with noise of deviation 2; no model";
  static constexpr bool maximize = true;
  static constexpr bool thread_safe = true;
  using Encoding = metaopt::Bits;

  [[nodiscard]] Encoding encoding() const { return Encoding(12); }
  [[nodiscard]] double best_possible() const { return 12; }
  [[nodiscard]] double evaluate(std::span<const Encoding::Gene> bits, metaopt::Rng& rng) const {
    return std::accumulate(bits.begin(), bits.end(), 2 * rng.normal());
  }
};

struct LuckyStart {
  static constexpr auto name = "lucky-start";
  static constexpr auto summary = "As noisy-ones, but with no noise other than a huge stroke of luck in the first call";
  static constexpr bool maximize = true;
  static constexpr bool noisy = true;
  using Encoding = metaopt::Bits;

  [[nodiscard]] Encoding encoding() const { return Encoding(12); }
  [[nodiscard]] double evaluate(std::span<const Encoding::Gene> bits) const {
    return std::accumulate(bits.begin(), bits.end(), calls++ == 0 ? 1000.0 : 0.0);
  }

  mutable std::uint64_t calls = 0;
};

struct Fragile {
  static constexpr auto name = "fragile";
  static constexpr auto summary = "An expensive bowl that fails wherever x is below 0";
  static constexpr bool expensive = true;
  static constexpr bool thread_safe = true;

  metaopt::Model model;
  metaopt::RealVariable x = model.real("x", -5, 5, {.step = 0.25});
  metaopt::IntegerVariable k = model.integer("k", 0, 9);
  metaopt::Output cost = model.minimize("cost");

  void evaluate(metaopt::Trial& trial) const {
    if (trial[x] < 0) throw metaopt::abi::CallFailure("it diverged");
    trial[cost] = std::pow(trial[x] - 1, 2) + std::abs(trial[k] - 6);
  }
};

struct Remembering {
  static constexpr auto name = "remembering";
  static constexpr auto summary = "Has had a --history of its own for longer than metaopt";
  using Encoding = metaopt::Bits;

  void declare(metaopt::Parameters& parameters) { parameters.number("history", history, {0, 100}, "Its objective"); }
  [[nodiscard]] Encoding encoding() const { return Encoding(3); }
  [[nodiscard]] double evaluate(std::span<const Encoding::Gene> /*bits*/) const { return history; }

  double history = 0;
};

}  // namespace calls

METAOPT_PLUGIN(calls::NoisyBowl, calls::NoisyLimit, calls::NoisyOnes, calls::LuckyStart, calls::Fragile,
               calls::Remembering)
