#include "harness.hpp"
#include "plugins/operators/replacement/crowding.hpp"
#include "plugins/operators/replacement/generational.hpp"
#include "plugins/operators/replacement/plus.hpp"

namespace replacement_test {

using namespace harness;
using namespace metaopt::replacement;

/// Parents are 0 to 3, and children 4 to 7.
template <class Operator>
Tour survivors_of(const Operator& replacement, const Tour& parent_of) {
  const Score parents[] = {{0, 5}, {0, 1}, {2, 0}, {0, 4}};
  const Score children[] = {{0, 4}, {1, -9}, {0, 2}, {0, 3}};
  Setting setting{Permutation(1)};
  Tour survivors(4);
  setting.call(detail::member::replace, replacement, Generation{parents, children, parent_of}, std::span(survivors),
               setting.rng);
  return survivors;
}

TEST(Replacement, GenerationalKeepsTheChildren) {
  EXPECT_EQ(survivors_of(Generational{}, identity(4)), (Tour{4, 5, 6, 7}));
}

TEST(Replacement, PlusKeepsTheBestAndAChildWinsATie) {
  EXPECT_EQ(survivors_of(Plus{}, identity(4)), (Tour{1, 4, 6, 7}));
}

TEST(Replacement, CrowdingSetsAChildAgainstItsParent) {
  EXPECT_EQ(survivors_of(Crowding{}, {3, 2, 1, 0}), (Tour{7, 1, 5, 4}));
  EXPECT_EQ(survivors_of(Crowding{}, {0, 0, 0, 0}), (Tour{6, 1, 2, 3}));
}

}  // namespace replacement_test
