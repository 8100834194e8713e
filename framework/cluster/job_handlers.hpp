#pragma once

#include <string>

#include "host/parallel/jobs.hpp"

namespace metaopt::cluster {

/// What a helping rank does with the jobs of a Work that has this kind and context.
host::JobHandler handler_for(const std::string& kind, const host::Options& context);

}  // namespace metaopt::cluster
