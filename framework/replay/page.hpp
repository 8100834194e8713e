#pragma once

#include <string>
#include <string_view>

#include "host/run/result.hpp"

namespace metaopt::replay {

/// For any report::Page that plays traces. The script defines `mountReplay` and `mountControls`; see page/player.js.
std::string_view player_style();
std::string_view player_script();

/// The page of `--report`, around a `trace_json` or a `front_trace_json`.
std::string replay_html(const host::Result& result, std::string_view trace);

}  // namespace metaopt::replay
