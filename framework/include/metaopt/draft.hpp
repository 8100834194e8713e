#pragma once

// For operators of the kinds ruin and recreate. docs/tutorial-ruin.md is the reference.

#include <metaopt/plugin.hpp>

namespace metaopt {

using Draft = abi::Draft;
using Offer = abi::Offer;
using Place = abi::Place;

}  // namespace metaopt
