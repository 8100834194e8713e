#pragma once

// The one header that a problem with named variables needs. docs/models.md is its reference.

#include <metaopt/detail/model/adapter.hpp>
#include <metaopt/detail/model/trial.hpp>
#include <metaopt/detail/model/variables.hpp>
#include <metaopt/plugin.hpp>
