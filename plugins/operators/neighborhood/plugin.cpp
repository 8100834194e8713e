#include "flip.hpp"
#include "gaussian.hpp"
#include "insert.hpp"
#include "or_opt.hpp"
#include "reassign.hpp"
#include "swap.hpp"
#include "two_opt.hpp"

using namespace metaopt::neighborhood;

METAOPT_PLUGIN(Swap, Insert, TwoOpt, OrOpt, Reassign, Flip, Gaussian)
