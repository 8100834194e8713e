#include <algorithm>
#include <metaopt/neighbors.hpp>
#include <metaopt/plugin.hpp>

struct MyTabu {
  static constexpr auto name = "my-tabu";
  static constexpr auto summary = "Tabu search as in a textbook";
  static constexpr std::size_t tenure = 5;

  void start(metaopt::Search& search) {
    metaopt::Rng rng = search.start_rng();
    walker->start(rng, metaopt::Start::random, true);
    recent.clear();
  }

  void step(metaopt::Search& search) {
    metaopt::Rng rng = search.rng();
    const auto neighbors = metaopt::ranked_neighbors(search, *walker, neighborhood, rng);
    if (!neighbors) return;
    if (neighbors->empty()) return search.finish(metaopt::Ending::local_optimum);
    for (const auto& [moves, move, score] : *neighbors) {  // the best that is allowed, even if it is worse
      const metaopt::Touched touched = moves->touches(walker->genome(), move, walker->context());
      const auto is_recent = [&](std::uint64_t feature) { return std::ranges::count(recent, feature) > 0; };
      if (std::ranges::all_of(touched.created, is_recent) && !search.beats_best(score)) {
        search.remark("it is tabu");
        walker->show_refusal(*moves, move, score);
        continue;
      }
      recent.insert(recent.begin(), std::begin(touched.destroyed), std::end(touched.destroyed));
      recent.resize(std::min(recent.size(), 2 * tenure));
      if (auto* replay = search.narration()) replay->tabu(tenure);
      walker->make(*moves, move, score);
      break;
    }
    search.count_iterations();
  }

  void declare(metaopt::Parameters& parameters) { parameters.slot("neighborhood", neighborhood, "The moves"); }
  void prepare(metaopt::Search& search) { walker.emplace(search); }
  void archive(metaopt::Archive& archive) { archive(*walker, recent); }

  metaopt::Slot<metaopt::abi::Neighborhood> neighborhood;
  std::optional<metaopt::Walker> walker;
  std::vector<std::uint64_t> recent;  // what the last moves destroyed, such as "this queen in this row"
};

METAOPT_PLUGIN(MyTabu)
