#include "initializers.hpp"
#include "repairs.hpp"

namespace metaopt::start {

METAOPT_PLUGIN(Random, Greedy, LatinHypercube, Opposition, ProblemRepair, NoRepair)

}  // namespace metaopt::start
