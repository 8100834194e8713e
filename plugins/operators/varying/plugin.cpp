#include "sequence_operators.hpp"
#include "tree_operators.hpp"

namespace metaopt::varying {

METAOPT_PLUGIN(Trees, SubtreeCrossover, SubtreeMutation, PointMutation, Hoist, ConstantMutation, Sequences,
               CutAndSplice, SegmentExchange, Edit, InsertItem, DeleteItem, ResetItem)

}  // namespace metaopt::varying
