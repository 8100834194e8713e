#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include <metaopt/plugin.hpp>

namespace metaopt::mutation {

/// What the mutations share that change genes one by one.
struct PerGene {
  std::optional<double> rate;

  void declare(Parameters& parameters) {
    parameters.number("rate", rate, {0, 1}, "The chance that a gene changes, by default 1 / length; at least one does");
  }

  /// Replaces each chosen gene with changed(gene, lower, upper), in time proportional to their number.
  template <class Bounded, class Changed>
  void change(std::span<typename Bounded::Gene> genes, const Bounded& encoding, Rng& rng, Changed changed) const {
    const auto change_at = [&](std::size_t i) {
      if (encoding.lower(i) == encoding.upper(i)) return false;
      genes[i] = static_cast<typename Bounded::Gene>(changed(genes[i], encoding.lower(i), encoding.upper(i)));
      return true;
    };
    const auto length = static_cast<double>(genes.size());
    const double log_miss = std::log1p(-rate.value_or(1 / length));
    const auto skipped = [&] {  // geometrically distributed
      const double count = log_miss < 0 ? std::log(1 - rng.uniform()) / log_miss : length;
      return static_cast<std::size_t>(std::min(count, length));
    };
    bool any = false;
    for (std::size_t i = skipped(); i < genes.size(); i += 1 + skipped()) any |= change_at(i);
    if (any) return;
    const std::size_t start = rng.below(genes.size());
    for (std::size_t i = 0; i < genes.size() && !any; ++i) any = change_at((start + i) % genes.size());
  }
};

/// A step that stops at a bound, or goes the other way if the gene is on that bound already.
template <class Number>
Number step_within(Number gene, Number step, Number lower, Number upper) {
  const bool blocked = gene == (step < 0 ? lower : upper);
  return std::clamp(blocked ? gene - step : gene + step, lower, upper);
}

}  // namespace metaopt::mutation
