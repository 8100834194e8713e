#include "greedy.hpp"

#include <numeric>
#include <optional>
#include <tuple>
#include <utility>

#include "../shared/kd_tree.hpp"

namespace tsp {
namespace {

constexpr City nobody = Instance::nobody;

/// Paths that cover the cities. On an asymmetric map a city's first link is the one that arrives.
class Paths {
 public:
  explicit Paths(const Map& map)
      : symmetric_(map.symmetric()), links_(map.size(), {nobody, nobody}), far_end_(map.size()) {
    std::iota(far_end_.begin(), far_end_.end(), 0);
  }

  [[nodiscard]] bool can_enter(City city) const { return links_[city][free_side(city, 0)] == nobody; }
  [[nodiscard]] City far_end(City end) const { return far_end_[end]; }

  void join_if_possible(City from, City to) {
    City& leaving = links_[from][free_side(from, 1)];
    if (leaving != nobody || !can_enter(to) || far_end_[from] == to) return;
    leaving = to;
    links_[to][free_side(to, 0)] = from;
    const City first = far_end_[from];
    const City last = far_end_[to];
    far_end_[first] = last;
    far_end_[last] = first;
  }

  /// Writes the path that starts at `city`; returns its length.
  [[nodiscard]] std::size_t write(City city, std::span<City> out) const {
    std::size_t count = 0;
    for (City previous = nobody; city != nobody; ++count) {
      out[count] = city;
      previous = std::exchange(city, links_[city][links_[city][0] == previous ? 1 : 0]);
    }
    return count;
  }

 private:
  [[nodiscard]] std::size_t free_side(City city, std::size_t wanted) const {
    return symmetric_ && links_[city][wanted] != nobody ? 1 - wanted : wanted;
  }

  bool symmetric_;
  std::vector<std::array<City, 2>> links_;
  std::vector<City> far_end_;
};

Paths shortest_edges(const Map& map, metaopt::Rng& rng) {
  std::vector<std::tuple<float, City, City>> edges;
  edges.reserve(map.size() * map.near_count());
  for (City from = 0; from < map.size(); ++from) {
    for (std::size_t rank = 0; rank < map.near_count(); ++rank) {
      const City to = map.near(from)[rank];
      const bool listed_there =
          map.symmetric() && to < from && std::count(map.near(to), map.near(to) + map.near_count(), from) > 0;
      if (listed_there) continue;
      edges.emplace_back(static_cast<float>(map.near_distances(from)[rank] * rng.uniform(1, 1.1)), from, to);
    }
  }
  std::sort(edges.begin(), edges.end());
  Paths paths(map);
  for (const auto& [length, from, to] : edges) paths.join_if_possible(from, to);
  return paths;
}

/// The cities at which a path that is not yet in the tour can be entered.
class Entrances {
 public:
  Entrances(const Map& map, const Paths& paths) : map_(map) {
    for (City city = 0; city < map.size(); ++city) {
      if (paths.can_enter(city)) cities_.push_back(city);
    }
    if (!map.instance().points.empty()) tree_.emplace(map.instance(), cities_);
  }

  City any(metaopt::Rng& rng) const { return cities_[rng.below(cities_.size())]; }

  void remove(City city) {
    if (tree_) return tree_->remove(city);
    std::erase(cities_, city);
  }

  City nearest(City from) {
    if (!tree_) return std::ranges::min(cities_, {}, [&](City city) { return map_.distance(from, city); });
    tree_->find_nearest(from, 1, shared::KdTree::anywhere, found_);
    return found_.front().city;
  }

 private:
  const Map& map_;
  std::vector<City> cities_;
  std::optional<shared::KdTree> tree_;
  std::vector<shared::KdTree::Found> found_;
};

}  // namespace

void greedy_tour(const Map& map, std::span<City> tour, metaopt::Rng& rng) {
  const Paths paths = shortest_edges(map, rng);
  Entrances entrances(map, paths);
  for (City first = entrances.any(rng);;) {
    tour = tour.subspan(paths.write(first, tour));
    if (tour.empty()) return;
    const City last = paths.far_end(first);
    entrances.remove(first);
    if (last != first) entrances.remove(last);
    first = entrances.nearest(last);
  }
}

}  // namespace tsp
