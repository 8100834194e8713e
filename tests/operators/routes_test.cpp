#include <metaopt/routes.hpp>
#include <set>

#include "plugins/operators/crossover/route_exchange.hpp"
#include "support/support.hpp"

namespace routes_test {

using metaopt::Routes;
using testing::ElementsAre;
using testing::IsEmpty;
using Genes = std::vector<Routes::Gene>;

Genes read(const Routes& routes, const std::string& text) {
  Genes genes(routes.length());
  routes.read(text, genes);
  return genes;
}

TEST(Routes, ZerosSeparateLists) {
  const Routes routes(4, 4);
  const Genes genes = read(routes, "3 1 0 0 2, 4");
  EXPECT_THAT(routes.split(genes), ElementsAre(ElementsAre(2, 0), IsEmpty(), ElementsAre(1, 3), IsEmpty()));
  EXPECT_EQ(routes.write(genes), "3 1 0 0 2 4 0");
  const auto weigh = [](std::size_t list, Routes::Items items) {
    return metaopt::Change{1, static_cast<double>(list * items.size())};
  };
  EXPECT_EQ(routes.sum(genes, weigh).objective, 4);
  EXPECT_EQ(routes.sum(genes, weigh).violation, 4);
}

TEST(Routes, RefusesTextThatDoesNotFit) {
  for (const char* text : {"1 2", "1 2 2 3", "1 2 4", "1 0 2 0 3", "1 2 x"}) {
    EXPECT_THROW(read(Routes(3, 2), text), metaopt::InputError) << text;
  }
}

TEST(Routes, ExchangeKeepsAWholeRouteOfTheOtherParent) {
  const Routes routes(6, 3);
  const Genes own = read(routes, "1 2 0 3 4 0 5 6");
  const Genes other = read(routes, "1 3 0 2 5 0 4 6");
  metaopt::abi::Context context{};
  context.encoding = &routes;
  std::set<std::string> children;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    metaopt::Rng rng(seed);
    Genes child(routes.length());
    metaopt::crossover::RouteExchange().cross(own, other, child, rng, metaopt::Context<Routes>(context));
    children.insert(routes.write(child));
  }
  EXPECT_THAT(children, testing::UnorderedElementsAre("1 3 0 2 4 0 5 6", "1 3 0 2 5 0 4 6", "1 2 5 0 3 0 4 6"));
}

}  // namespace routes_test
