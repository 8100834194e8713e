#pragma once

#include <algorithm>
#include <cmath>
#include <metaopt/plugin.hpp>
#include <optional>
#include <string>

namespace classroom {

using namespace metaopt;

/// Two parameters, NAME-low and NAME-high, between which a number is drawn.
struct Span {
  void check(const std::string& name) const {
    if (low > high) throw InputError("--" + name + "-low is more than --" + name + "-high; exchange them or give both");
  }
  [[nodiscard]] double draw(Rng& rng) const { return low + (high - low) * rng.uniform(); }

  double low;
  double high;
};

/// Every number of the exercise.
struct Settings {
  static constexpr double largest_population = 1e9;

  void declare(Parameters& parameters) {
    parameters.number("population", population, {2, largest_population}, "Individuals; drawn once if not given");
    parameters.number("population-low", per_gene.low, {0, 1e6}, "The smallest population to draw, per gene");
    parameters.number("population-high", per_gene.high, {0, 1e6}, "The largest population to draw, per gene");
    parameters.number("cull-low", threshold.low, {0, 1e9}, "The lowest threshold to draw for a cull");
    parameters.number("cull-high", threshold.high, {0, 1e9}, "The highest threshold to draw for a cull");
    parameters.number("cull-scale", cull_scale, {0, 1e9},
                      "An individual goes if its share of the total fitness, times this, is below the threshold");
    parameters.number("cull-limit", cull_limit, {0, 0.99}, "The greatest share that the threshold may remove");
    parameters.number("cull-fallback", cull_fallback, {0, 0.99}, "Past that limit, remove this share of the worst");
    parameters.number("elite-share", elite_share, {0, 0.99}, "The share of the best that pass on; at least one does");
    parameters.number("elite", elite, {0, largest_population}, "A count of them, in place of that share");
    parameters.slot("crossover", crossover, "Makes two children from two parents");
    parameters.number("crossover-rate", crossover_rate, {0, 1}, "The chance that a pair is crossed, not copied");
    parameters.slot("mutation", mutation, "Changes a child");
    parameters.number("mutation-rate", mutation_rate, {0, 1},
                      "The share of the children that are mutated; drawn each generation if not given");
    parameters.number("mutation-low", mutated_share.low, {0, 1}, "The lowest mutation rate to draw");
    parameters.number("mutation-high", mutated_share.high, {0, 1}, "The highest mutation rate to draw");
  }

  /// Draws the population's size, and counts the elite.
  void settle(std::size_t length, Rng rng) {
    per_gene.check("population");
    threshold.check("cull");
    mutated_share.check("mutation");
    const auto times_length = [&](double factor) {
      return static_cast<std::int64_t>(std::clamp(factor * static_cast<double>(length), 2.0, largest_population));
    };
    if (!population) population = rng.between(times_length(per_gene.low), times_length(per_gene.high));
    if (!elite) elite = std::max<std::size_t>(1, rounded_down(elite_share, *population));
    if (*elite < *population) return;
    throw InputError("--elite " + std::to_string(*elite) + " leaves no children in a population of " +
                     std::to_string(*population) + "; lower it");
  }

  // The allowance keeps 0.07 of 100 at 7, which it is not quite in binary.
  static std::size_t rounded_down(double share, std::size_t of) {
    return static_cast<std::size_t>(share * static_cast<double>(of) * (1 + 1e-12));
  }
  static std::size_t rounded_up(double share, std::size_t of) {
    return static_cast<std::size_t>(std::ceil(share * static_cast<double>(of) * (1 - 1e-12)));
  }

  std::optional<std::size_t> population;
  Span per_gene{7, 13};
  Span threshold{0.13, 0.145};
  double cull_scale = 10;
  double cull_limit = 0.3;
  double cull_fallback = 0.25;
  double elite_share = 0.05;
  std::optional<std::size_t> elite;
  Slot<abi::Crossover> crossover{Need::optional, "one-point"};
  double crossover_rate = 1;
  Slot<abi::Mutation> mutation{Need::optional, "reset:rate=0"};  // at rate 0 it changes exactly one gene
  std::optional<double> mutation_rate;
  Span mutated_share{0.01, 0.04};
};

}  // namespace classroom
