#pragma once

// For a problem with an Encoding and several objectives. docs/fronts.md is the reference.

#include <metaopt/plugin.hpp>

namespace metaopt {

/// The argument of the problem's `objectives`.
using Objectives = detail::ObjectiveList;

}  // namespace metaopt
