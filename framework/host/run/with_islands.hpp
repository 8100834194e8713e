#pragma once

#include "host/run/population_islands.hpp"
#include "host/run/walking_islands.hpp"

namespace metaopt::host {

/// The run, and as many more islands as its algorithm asks for. It has been made from `spec` and `given`.
inline std::unique_ptr<Engine> with_islands(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> first,
                                            const AlgorithmSpec& spec, std::optional<Budget> given) {
  const abi::Islands::Layout layout = first->algorithm().islands();
  if (layout.islands == 1) return std::make_unique<Engine>(std::move(first));
  if (layout.walks) return std::make_unique<WalkingIslands>(setup, signals, std::move(first), spec, given);
  return std::make_unique<PopulationIslands>(setup, signals, std::move(first), spec, given);
}

}  // namespace metaopt::host
