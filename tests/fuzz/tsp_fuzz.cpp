// Feeds the readers of cities and tours, and solves a little of what they accept. docs/contributing.md has the command.

#include <metaopt/encodings.hpp>

#include "problems/tsp/bound.cpp"
#include "problems/tsp/clusters.cpp"
#include "problems/tsp/edge_change.cpp"
#include "problems/tsp/greedy.cpp"
#include "problems/tsp/instance_file.cpp"
#include "problems/tsp/linkage.cpp"
#include "problems/tsp/map.cpp"
#include "problems/tsp/near_lists.cpp"
#include "problems/tsp/picture.cpp"
#include "problems/tsp/rounding.cpp"
#include "problems/tsp/tour_file.cpp"
#include "problems/tsp/tree.cpp"
#include "require.hpp"

namespace {

template <shared::Reading::Distance Distance>
void use_instance(std::string_view text) {
  shared::Reading reading;
  reading.distance = Distance;
  const tsp::Map map(tsp::read_instance(text, "fuzz", reading));
  tsp::warn_of_rounding(map, "fuzz");
  std::vector<tsp::City> tour(map.size());
  metaopt::Rng rng;
  tsp::greedy_tour(map, tour, rng);
  require(metaopt::Permutation(tour.size()).valid(tour));
  const double length = map.instance().length(tour);
  require(std::isfinite(length));
  const double violation = map.instance().violation(tour);
  require(violation >= 0 && !map.instance().description().empty());
  if (map.size() <= 8 && map.instance().whole && violation == 0) require(tsp::Tree(map, {}).bound() <= length);
  require(!tsp::draw_text(map.instance(), tour).empty() && !tsp::draw_svg(map.instance(), tour, {}).empty());
  std::vector<tsp::City> again(map.size());
  tsp::read_tour(tsp::write_tour(map.instance(), tour), again);
  require(again == tour);
}

void use_tour(std::string_view text) {
  std::vector<tsp::City> tour(5);
  tsp::read_tour(text, tour);
  require(metaopt::Permutation(tour.size()).valid(tour));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using enum shared::Reading::Distance;
  for (const auto use : {use_instance<automatic>, use_instance<great_circle>, use_tour}) {
    try {
      use({data, size});
    } catch (const metaopt::InputError& refusal) {
      require(*refusal.what() != '\0');
    }
  }
  return 0;
}
