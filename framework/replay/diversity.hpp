#pragma once

#include <metaopt/abi/operators.hpp>

namespace metaopt::replay {

/// The mean distance of a population from one genome, from 0 to 1.
double diversity_of(const abi::Population& population, const void* best, const abi::Encoding& encoding);

}  // namespace metaopt::replay
