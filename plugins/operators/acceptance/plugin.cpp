#include "rules.hpp"

namespace metaopt::acceptance {

METAOPT_PLUGIN(Metropolis, Annealing, Threshold, Late, GreatDeluge, Improving)

}  // namespace metaopt::acceptance
