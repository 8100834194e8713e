#include "flip.hpp"
#include "gaussian.hpp"
#include "insert.hpp"
#include "one_for_two.hpp"
#include "or_opt.hpp"
#include "reassign.hpp"
#include "swap.hpp"
#include "two_opt.hpp"

using namespace metaopt::neighborhood;

METAOPT_PLUGIN(Swap, SwapValues<metaopt::Bits>, SwapValues<metaopt::Integers>, Insert, TwoOpt, OrOpt, Reassign, Flip,
               OneForTwo, Gaussian)
