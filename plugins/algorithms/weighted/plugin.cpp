#include <metaopt/plugin.hpp>

#include "weighted.hpp"

METAOPT_PLUGIN(weighted::Weighted)
