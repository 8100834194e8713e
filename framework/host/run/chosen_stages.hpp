#pragma once

#include "host/run/engine.hpp"

namespace metaopt::host {

/// Asks the chooser for its algorithms, unless the run is resumed, and gives a Sequence or Turns of them.
std::unique_ptr<Engine> chosen_stages(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> chooser);

}  // namespace metaopt::host
