#pragma once

#include <string>

#include "replay/front_recording.hpp"

namespace metaopt::replay {

/// The JSON that page/front.js plays: the snapshots and then the result. Genes and pictures take up to `most_bytes`.
std::string front_trace_json(const abi::Problem& problem, const FrontRecording& recording, const host::Result& result,
                             std::size_t most_bytes);

}  // namespace metaopt::replay
