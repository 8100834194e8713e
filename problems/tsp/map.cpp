#include "map.hpp"

#include <numeric>
#include <utility>

#include "kd_tree.hpp"

namespace tsp {

// A matrix gives no directions to spread a list over, so its lists are longer.
Map::Map(Instance instance)
    : instance_(std::move(instance)),
      near_count_(std::min<std::size_t>(instance_.points.empty() ? 16 : 10, size() - 1)),
      near_(size() * near_count_),
      near_distances_(near_.size()) {
  if (instance_.points.empty()) {
    list_by_matrix();
  } else {
    list_by_coordinates();
  }
}

void Map::keep_nearest(City from, std::span<const City> candidates) {
  std::vector<std::pair<double, City>> ranked;
  ranked.reserve(candidates.size());
  // Ties go to the cities that follow this one, so that no city is on everybody's list.
  for (const City city : candidates) ranked.emplace_back(distance(from, city), city - from);
  std::partial_sort(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(near_count_), ranked.end());
  for (std::size_t rank = 0; rank < near_count_; ++rank) {
    near_distances_[from * near_count_ + rank] = ranked[rank].first;
    near_[from * near_count_ + rank] = ranked[rank].second + from;
  }
}

void Map::list_by_matrix() {
  std::vector<City> others(size() - 1);
  std::iota(others.begin(), others.end(), 1);
  for (City from = 0; from < size(); ++from) {
    if (from > 0) others[from - 1] = from - 1;
    keep_nearest(from, others);
  }
}

// The two nearest cities of each quadrant, and then the nearest of all. Without the quadrants, no list would lead out
// of a cluster.
void Map::list_by_coordinates() {
  constexpr std::size_t per_quadrant = 2;
  std::vector<City> chosen(size());
  std::iota(chosen.begin(), chosen.end(), 0);
  const KdTree tree(instance_, chosen);
  std::vector<KdTree::Found> nearest;
  std::vector<KdTree::Found> beyond;
  const auto choose = [&](City city) {
    if (chosen.size() < near_count_ && std::ranges::find(chosen, city) == chosen.end()) chosen.push_back(city);
  };
  for (std::size_t slot = 0; slot < size(); ++slot) {
    const City from = tree.city_at(slot);
    chosen.clear();
    tree.find_nearest(from, near_count_, KdTree::anywhere, nearest);
    std::size_t counts[4] = {};
    for (const KdTree::Found& found : nearest) {
      const int quadrant = tree.quadrant_of(from, found.city);
      if (quadrant != KdTree::anywhere && counts[quadrant]++ < per_quadrant) choose(found.city);
    }
    if (!nearest.empty()) choose(nearest.front().city);
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      if (counts[quadrant] >= per_quadrant) continue;
      tree.find_nearest(from, per_quadrant, quadrant, beyond);
      for (const KdTree::Found& found : beyond) choose(found.city);
    }
    for (const KdTree::Found& found : nearest) choose(found.city);
    keep_nearest(from, chosen);
  }
}

}  // namespace tsp
