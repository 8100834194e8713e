#include "arithmetic.hpp"
#include "blend.hpp"
#include "cycle.hpp"
#include "edge_recombination.hpp"
#include "one_point.hpp"
#include "order.hpp"
#include "order_based.hpp"
#include "pmx.hpp"
#include "position_based.hpp"
#include "route_exchange.hpp"
#include "sbx.hpp"
#include "two_point.hpp"
#include "uniform.hpp"
#include "uniform_order_based.hpp"

namespace metaopt::crossover {

METAOPT_PLUGIN(Pmx, Order, OrderBased, PositionBased, Cycle, EdgeRecombination, UniformOrderBased, OnePoint<Bits>,
               OnePoint<Integers>, OnePoint<Reals>, TwoPoint<Bits>, TwoPoint<Integers>, TwoPoint<Reals>, Uniform<Bits>,
               Uniform<Integers>, Uniform<Reals>, Sbx, Blend, Arithmetic, RouteExchange)

}  // namespace metaopt::crossover
