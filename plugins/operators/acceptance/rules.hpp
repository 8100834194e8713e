#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include <metaopt/plugin.hpp>

namespace metaopt::acceptance {

struct Metropolis {
  static constexpr auto name = "metropolis";
  static constexpr auto summary = "Takes a step that is worse by d with the chance exp(-d / temperature)";
  static constexpr bool is_metropolis = true;

  bool accepts(const AcceptanceStep& step, double temperature, Rng& rng) const {
    return step.after <= step.now || step.after - step.now < -temperature * std::log(1 - rng.uniform());
  }
};

struct Annealing : Metropolis {
  static constexpr auto name = "annealing";
  static constexpr auto summary = "Another name for metropolis";
};

/// Dueck and Scheuer (1990).
struct Threshold {
  static constexpr auto name = "threshold";
  static constexpr auto summary = "Takes a step that is worse by less than the temperature";

  bool accepts(const AcceptanceStep& step, double temperature, Rng& /*rng*/) const {
    return step.after <= step.now || step.after - step.now < temperature;
  }
};

/// Burke and Bykov (2017).
struct Late {
  static constexpr auto name = "late";
  static constexpr auto summary = "Takes a worse step if it beats where the walk was some steps ago";

  void declare(Parameters& parameters) {
    parameters.number("memory", memory, {1, 100'000'000}, "How many steps ago; by default as the algorithm advises");
  }
  void prepare() const { require_memory(16.0 * static_cast<double>(memory.value_or(0)), "late:memory"); }

  bool accepts(const AcceptanceStep& step, Rng& /*rng*/) {
    if (history.empty()) history.assign(memory.value_or(step.memory), step.now);
    double& earlier = history[steps++ % history.size()];
    const bool is_taken = step.after <= step.now || step.after < earlier;
    earlier = is_taken ? step.after : step.now;
    return is_taken;
  }

  void archive(Archive& archive) { archive(history, steps); }

  std::optional<std::size_t> memory;
  std::vector<double> history;
  std::uint64_t steps = 0;
};

/// Dueck (1993). The level closes in on the walk, so it needs no scale.
struct GreatDeluge {
  static constexpr auto name = "great-deluge";
  static constexpr auto summary = "Takes a worse step if it stays under a level, which falls from the first cost";

  void declare(Parameters& parameters) {
    parameters.number("rain", rain, {0, 1},
                      "The share of its distance to the walk that the level falls in a step; by default as the "
                      "algorithm advises");
  }

  bool accepts(const AcceptanceStep& step, Rng& /*rng*/) {
    if (level == infinity) level = step.now;
    level -= rain.value_or(1 / static_cast<double>(step.memory)) * (level - step.now);
    return step.after <= step.now || step.after < level;
  }

  void archive(Archive& archive) { archive(level); }

  std::optional<double> rain;
  double level = infinity;
};

struct Improving {
  static constexpr auto name = "improving";
  static constexpr auto summary = "Takes no step that is worse";

  bool accepts(const AcceptanceStep& step, Rng& /*rng*/) const { return step.after <= step.now; }
};

}  // namespace metaopt::acceptance
