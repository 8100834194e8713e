#include <numeric>
#include <set>

#include <metaopt/encodings.hpp>

#include "plugins/operators/eax/assembly.cpp"
#include "plugins/operators/eax/cycles.cpp"
#include "problems/tsp/bound.cpp"
#include "problems/tsp/clusters.cpp"
#include "problems/tsp/edge_change.cpp"
#include "problems/tsp/greedy.cpp"
#include "problems/tsp/linkage.cpp"
#include "problems/tsp/map.cpp"
#include "problems/tsp/near_lists.cpp"
#include "problems/tsp/picture.cpp"
#include "problems/tsp/state.cpp"
#include "problems/tsp/suggestions.cpp"
#include "problems/tsp/tree.cpp"
#include "support/in_process.hpp"

namespace tsp_search_test {

using metaopt::Move;
using metaopt::Rng;
using tsp::City;
using Cities = std::vector<City>;

tsp::Map symmetric_map(std::size_t size) { return tsp::Map(tsp::generate_instance(size, size)); }

tsp::Map asymmetric_map(std::size_t size) {
  tsp::Instance instance;
  instance.size = size;
  instance.metric = tsp::Metric::matrix;
  instance.symmetric = false;
  Rng rng(size);
  for (std::size_t i = 0; i < size * size; ++i) {
    instance.matrix.push_back(i % (size + 1) == 0 ? 0 : static_cast<double>(rng.between(-5, 100)));
  }
  return tsp::Map(instance);
}

/// With the first edge fixed, and every third road from the last city missing.
tsp::Map constrained_map(const tsp::Map& whole) {
  tsp::Instance instance = whole.instance();
  const std::size_t size = instance.size;
  instance.matrix.resize(size * size);
  for (City from = 0; from < size; ++from) {
    for (City to = 0; to < size; ++to) {
      const bool missing = from != to && std::max(from, to) == size - 1 && std::min(from, to) % 3 == 1;
      instance.matrix[from * size + to] = missing ? metaopt::infinity : whole.distance(from, to);
    }
  }
  instance.points.clear();
  instance.metric = tsp::Metric::matrix;
  if (size > 2) instance.fix_edge(0, 1);
  instance.settle_constraints();
  return tsp::Map(instance);
}

/// Four far clusters, each on so few spots that many cities coincide.
tsp::Instance clustered(std::size_t size, tsp::Metric metric) {
  tsp::Instance instance = tsp::generate_instance(size, 1);
  instance.metric = metric;
  for (tsp::Point& point : instance.points) {
    for (const int axis : {0, 1}) point[axis] = std::fmod(point[axis], 9) + (point[axis] > 5e5 ? 1000 : 0);
  }
  return instance;
}

Cities random_tour(std::size_t size, Rng& rng) {
  Cities tour(size);
  metaopt::Permutation(size).randomize(tour, rng);
  return tour;
}

std::vector<Move> all_moves(std::size_t size) {
  std::vector<Move> moves;
  for (std::size_t i = 0; i <= size; ++i) {
    for (std::size_t j = i; j <= size; ++j) {
      moves.push_back(Move::reverse(i, j));
      if (j < size) moves.insert(moves.end(), {Move::swap(i, j), Move::swap(j, i)});
      for (std::size_t k = j; k <= size; ++k) moves.push_back(Move::shift(i, j, k));
    }
  }
  return moves;
}

Cities focused_cities(const tsp::State& state, const Cities& tour) {
  Cities cities;
  for (const std::uint32_t position : state.focus(tour)) cities.push_back(tour[position]);
  return cities;
}

TEST(TspState, EveryMoveHasItsDeltaAndKeepsTheFocusOnItsCities) {
  Rng rng;
  for (std::size_t size = 1; size <= 7; ++size) {
    for (const tsp::Map& map : {symmetric_map(size), asymmetric_map(size), constrained_map(symmetric_map(size)),
                                constrained_map(asymmetric_map(size))}) {
      Cities tour = random_tour(size, rng);
      tsp::State state(map);
      state.reset(tour, {});
      const Cities awake = focused_cities(state, tour);
      for (const Move& move : all_moves(size)) {
        const metaopt::Change change = state.delta(tour, move);
        const double expected = map.instance().length(tour) + change.objective;
        const double violation = map.instance().violation(tour) + change.violation;
        state.apply(tour, move);
        metaopt::apply_move(std::span(tour), move);
        ASSERT_EQ(map.instance().length(tour), expected) << size << " cities, at " << move.first << " " << move.second;
        ASSERT_EQ(map.instance().violation(tour), violation);
        ASSERT_EQ(focused_cities(state, tour), awake);
      }
    }
  }
}

TEST(TspState, OnlyTheCitiesAtChangedEdgesWake) {
  const tsp::Map map = symmetric_map(8);
  tsp::State state(map);
  const Cities settled = {0, 1, 2, 3, 4, 5, 6, 7};
  const std::pair<Cities, Cities> cases[] = {{settled, {}},
                                             {{3, 2, 1, 0, 7, 6, 5, 4}, {}},
                                             {{0, 1, 5, 4, 3, 2, 6, 7}, {1, 2, 5, 6}},
                                             {{2, 1, 0, 3, 4, 5, 6, 7}, {7, 0, 2, 3}}};
  for (const auto& [tour, woken] : cases) {
    state.reset(tour, settled);
    EXPECT_THAT(focused_cities(state, tour), testing::UnorderedElementsAreArray(woken));
  }
}

// With so few cities every city is near, so the gain rule may lose nothing.
TEST(TspState, SuggestsTheBestMoveOfEachKind) {
  Rng rng;
  for (std::size_t size = 6; size <= 11; ++size) {
    for (const tsp::Map& map : {symmetric_map(size), asymmetric_map(size)}) {
      const Cities tour = random_tour(size, rng);
      tsp::State state(map);
      state.reset(tour, {});
      for (const metaopt::MoveKind kind : {metaopt::moves::shift, metaopt::moves::reverse}) {
        if (kind == metaopt::moves::reverse && !map.symmetric()) continue;
        const auto best_of = [&](const std::vector<Move>& moves) {
          double best = 0;
          for (const Move& move : moves)
            best = move.kind == kind ? std::min(best, state.delta(tour, move).objective) : best;
          return best;
        };
        std::vector<Move> suggested(size * 256);
        for (std::size_t position = 0; position < size; ++position) {
          state.suggest(tour, position, kind, std::span(suggested).subspan(position * 256, 256));
        }
        EXPECT_EQ(best_of(suggested), best_of(all_moves(size))) << size;
      }
    }
  }
}

TEST(TspMap, ListsStartWithTheNearestCityAndLeadOutOfClusters) {
  for (const tsp::Metric metric : {tsp::Metric::euclidean, tsp::Metric::manhattan, tsp::Metric::maximum}) {
    const tsp::Map map(clustered(160, metric));
    int leaving = 0;
    for (City from = 0; from < map.size(); ++from) {
      double nearest = metaopt::infinity;
      for (City to = 0; to < map.size(); ++to)
        nearest = to == from ? nearest : std::min(nearest, map.distance(from, to));
      ASSERT_EQ(map.distance(from, map.near(from)[0]), nearest);
      std::set<City> distinct(map.near(from), map.near(from) + map.near_count());
      ASSERT_TRUE(distinct.insert(from).second && distinct.size() == map.near_count() + 1);
      leaving += map.near_distances(from)[map.near_count() - 1] > 900 ? 1 : 0;
    }
    EXPECT_GE(leaving, 16);
  }
}

/// So many cities at each of 24 random sites, in a row of this width.
tsp::Instance crowded(std::size_t crowd, std::size_t width) {
  tsp::Instance instance = tsp::generate_instance(24, 1);
  instance.size *= crowd;
  for (std::size_t city = 24; city < instance.size; ++city) {
    const tsp::Point site = instance.points[city % 24];
    instance.points.push_back({site[0] + static_cast<double>(city / 24 % width), site[1], 0});
  }
  return instance;
}

std::string file_of(const tsp::Instance& instance, bool as_matrix) {
  std::string text = "DIMENSION: " + std::to_string(instance.size) + "\nEDGE_WEIGHT_TYPE: ";
  text += as_matrix ? "EXPLICIT\nEDGE_WEIGHT_FORMAT: LOWER_ROW\nEDGE_WEIGHT_SECTION\n" : "EUC_2D\nNODE_COORD_SECTION\n";
  for (City city = 0; city < instance.size; ++city) {
    const tsp::Point& point = instance.points[city];
    if (as_matrix) {
      for (City to = 0; to < city; ++to) text += std::to_string(std::lround(instance.distance(city, to))) + ' ';
    } else {
      text += std::to_string(city + 1) + ' ' + std::to_string(point[0]) + ' ' + std::to_string(point[1]) + '\n';
    }
  }
  return text;
}

TEST(TspMap, CrowdedSitesAreToured) {
  const support::Folder folder;
  const auto solve = [&](const std::string& text, const std::string& flags) -> double {
    return in_process::json_of("--problem tsp --seed 1 --instance " + folder.write("sites.tsp", text) +
                               flags)["objective"];
  };
  const double optimum = solve(file_of(crowded(1, 1), false), " --algo backtracking");
  for (const std::size_t width : {1, 20}) {
    for (const bool as_matrix : {false, true}) {
      const std::string text = file_of(crowded(20, width), as_matrix);
      const double allowance = 2.0 * 24 * static_cast<double>(width - 1);  // along each row and back
      EXPECT_LE(solve(text, " --algo ils --max-iterations 500"), optimum + allowance) << width << ' ' << as_matrix;
    }
  }
}

TEST(TspState, SuggestionsDependOnTheTourAlone) {
  const tsp::Map map(crowded(5, 2));
  ASSERT_FALSE(map.clusterings().empty());
  Rng rng;
  Cities tour(map.size());
  tsp::greedy_tour(map, tour, rng);
  const auto suggestions = [&](const tsp::State& state) {
    std::vector<Move> moves(tour.size() * 32);
    for (std::size_t position = 0; position < tour.size(); ++position) {
      state.suggest(tour, position, metaopt::moves::reverse, std::span(moves).subspan(position * 32, 32));
    }
    return moves;
  };
  tsp::State state(map);
  state.reset(tour, {});
  for (int step = 0; step < 20; ++step) {
    tsp::State fresh(map);
    fresh.reset(tour, {});
    ASSERT_EQ(suggestions(state), suggestions(fresh));
    const std::size_t begin = rng.below(60);
    const Move move = step % 2 == 0 ? Move::reverse(begin, begin + 33) : Move::shift(begin, begin + 7, begin + 41);
    state.apply(tour, move);
    metaopt::apply_move(std::span(tour), move);
  }
}

TEST(TspGreedy, MakesAShortTour) {
  Rng rng;
  for (const tsp::Map& map :
       {symmetric_map(300), asymmetric_map(100), tsp::Map(clustered(900, tsp::Metric::ceiling))}) {
    Cities tour(map.size());
    tsp::greedy_tour(map, tour, rng);
    ASSERT_TRUE(metaopt::Permutation(map.size()).valid(tour));
    EXPECT_LT(map.instance().length(tour), 0.15 * map.instance().length(random_tour(map.size(), rng)));
  }
}

/// The shortest tour below the tree's node; checks the bound of every node on the way.
double walk(tsp::Tree& tree, const tsp::Map& map, std::set<Cities>& tours) {
  double shortest = metaopt::infinity;
  if (tree.complete()) {
    Cities tour(map.size());
    tree.write(tour);
    tours.insert(tour);
    shortest = map.instance().length(tour);
  } else {
    for (std::size_t index = 0, count = tree.branch(); index < count; ++index) {
      const metaopt::Choice choice = tree.choice(index);
      tree.push(choice);
      shortest = std::min(shortest, walk(tree, map, tours));
      tree.pop(choice);
    }
  }
  EXPECT_LE(tree.bound(), shortest);
  return shortest;
}

TEST(TspTree, HoldsEveryTourAndNeverBoundsOneAway) {
  std::size_t factorial = 1;
  for (std::size_t size = 1; size <= 6; factorial *= size++) {
    for (const tsp::Map& map : {symmetric_map(size), asymmetric_map(size)}) {
      for (const bool exhaustive : {false, true}) {
        tsp::Tree tree(map, {.exhaustive = exhaustive});
        std::set<Cities> tours;
        walk(tree, map, tours);
        EXPECT_EQ(tours.size(), exhaustive ? factorial * size : factorial);
      }
    }
  }
}

TEST(TspTree, OffersTheCitiesBeyondTheNearOnesToo) {
  const tsp::Map map = symmetric_map(30);
  tsp::Tree tree(map, {});
  tree.push(tree.choice(0));
  std::set<std::int32_t> offered = {0};
  for (std::size_t index = 0; index < tree.branch(); ++index) offered.insert(tree.choice(index).value);
  EXPECT_EQ(offered.size(), 30);
}

TEST(TspPicture, DrawsOnlyThePlacedPartOfATour) {
  tsp::Instance instance = tsp::generate_instance(3, 1);
  instance.points = {{0, 0, 0}, {4, 0, 0}, {0, 2, 0}};
  const Cities tour = {1, 2, 0};
  EXPECT_THAT(tsp::draw_svg(instance, tour, {}), testing::HasSubstr("\"M10000 5000L0 0L0 5000L10000 5000\""));
  const std::uint8_t placed[] = {1, 1, 0};
  EXPECT_THAT(tsp::draw_svg(instance, Cities{1, 2, 99}, placed), testing::HasSubstr("\"M10000 5000L0 0\""));
}

TEST(EdgeAssembly, CyclesCoverTheDifferencesAndEachGivesATourWithTheStatedGain) {
  Rng rng;
  for (const std::size_t size : {1, 2, 3, 4, 5, 6, 9, 20, 90}) {
    for (const tsp::Map& map :
         {symmetric_map(size), asymmetric_map(size), tsp::Map(clustered(size, tsp::Metric::ceiling))}) {
      const Cities first = random_tour(size, rng);
      const eax::Base base(first);
      eax::Cycles cycles(base, random_tour(size, rng), map.symmetric());
      eax::Assembly assembly(base, map);
      std::size_t covered = 0;
      for (auto cycle = cycles.next(rng); !cycle.empty(); cycle = cycles.next(rng)) {
        covered += cycle.size();
        const double gain = assembly.assemble(cycle);
        const std::vector<eax::Assembly::Edge> edges = assembly.edges();
        assembly.restore_base();
        Cities child(size);
        assembly.write(edges, child);
        ASSERT_TRUE(metaopt::Permutation(size).valid(child));
        ASSERT_EQ(map.instance().length(child), map.instance().length(first) - gain);
      }
      EXPECT_EQ(covered, cycles.differences());
      EXPECT_GE(covered + 9, size);
    }
  }
}

}  // namespace tsp_search_test
