#include "crowding.hpp"
#include "generational.hpp"
#include "plus.hpp"

using namespace metaopt::replacement;

METAOPT_PLUGIN(Generational, Plus, Crowding)
