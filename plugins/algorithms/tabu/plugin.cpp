#include <metaopt/plugin.hpp>

#include "tabu.hpp"

METAOPT_PLUGIN(tabu::Tabu)
