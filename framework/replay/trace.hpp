#pragma once

#include <optional>
#include <string>

#include "replay/story.hpp"

namespace metaopt::replay {

/// How a run ended that was recorded only in part.
struct LaterEnd {
  std::string status;
  std::optional<Score> best;
  std::uint64_t evaluations = 0;
};

/// The JSON that the player shows, ending on the result or on a later end. Only now are pictures drawn.
std::string trace_json(const Story& story, const host::Result& result, const std::optional<LaterEnd>& later_end = {});

}  // namespace metaopt::replay
