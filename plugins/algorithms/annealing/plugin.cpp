#include <metaopt/plugin.hpp>

#include "annealing.hpp"

METAOPT_PLUGIN(annealing::Annealing)
