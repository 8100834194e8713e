#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/process_channel.hpp"
#include "host/plugins/registry.hpp"

// A worker is this program, started again. It loads the plugins once, and then forks for every job, which it may do
// because it has one thread. So a job costs little, starts with fresh globals, and can crash or hang by itself.

namespace metaopt::compare {

/// `metaopt compare` with this option is a worker. Its standard input is a socket that carries Jobs and Answers.
inline constexpr auto worker_option = "as-worker";

/// Does one job after another, until it is killed or the socket is closed.
void serve_jobs(const base::Channel& pool, const std::function<const host::Registry&()>& registry);
/// The same on standard input.
void serve_as_worker(const std::vector<std::string>& plugins);

}  // namespace metaopt::compare
