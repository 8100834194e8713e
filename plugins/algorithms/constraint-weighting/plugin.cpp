#include <metaopt/plugin.hpp>

#include "constraint_weighting.hpp"

METAOPT_PLUGIN(constraint_weighting::ConstraintWeighting)
