#pragma once

#include <memory>

#include "host/configure/configured_algorithm.hpp"

namespace metaopt::host {

/// One algorithm inside another: a copy for each thread that asks, started afresh on every genome.
/// The spec's budget holds for each genome.
std::unique_ptr<NestedSearch> make_subsearch(const Setup& setup, const AlgorithmSpec& spec, const HostedRun& outer,
                                             int depth);

}  // namespace metaopt::host
