#include "near_lists.hpp"

#include <numeric>
#include <utility>

#include "../shared/kd_tree.hpp"

namespace tsp {

// A matrix gives no directions to spread a list over, so its lists are longer.
NearLists::NearLists(const Instance& instance, std::span<const City> cities)
    : length_(std::min<std::size_t>(instance.points.empty() ? 16 : 10, cities.size() - 1)),
      near_(cities.size() * length_),
      distances_(near_.size()) {
  if (instance.points.empty()) {
    list_by_matrix(instance, cities);
  } else {
    list_by_coordinates(instance, cities);
  }
}

template <class Distance>
void NearLists::keep_nearest(City from, std::span<const City> candidates, Distance distance_to) {
  std::vector<std::pair<double, City>> ranked;
  ranked.reserve(candidates.size());
  // Ties go to the cities that follow this one, so that no city is on everybody's list.
  for (const City city : candidates) ranked.emplace_back(distance_to(city), city - from);
  std::partial_sort(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(length_), ranked.end());
  for (std::size_t rank = 0; rank < length_; ++rank) {
    distances_[from * length_ + rank] = ranked[rank].first;
    near_[from * length_ + rank] = ranked[rank].second + from;
  }
}

void NearLists::include(const Instance& instance, City from, std::span<const City> wanted) {
  const auto listed = [](std::span<const City> list, City city) { return std::ranges::find(list, city) != list.end(); };
  if (std::ranges::all_of(wanted, [&](City city) { return listed(of(from), city); })) return;
  std::vector<City> chosen;
  for (const City city : wanted) {
    if (chosen.size() < length_ / 2 && !listed(chosen, city)) chosen.push_back(city);
  }
  for (const City city : of(from)) {
    if (chosen.size() < length_ && !listed(chosen, city)) chosen.push_back(city);
  }
  keep_nearest(from, chosen, [&](City to) { return instance.distance(from, to); });
}

void NearLists::list_by_matrix(const Instance& instance, std::span<const City> cities) {
  std::vector<City> others(cities.size() - 1);
  std::iota(others.begin(), others.end(), 1);
  for (City from = 0; from < cities.size(); ++from) {
    if (from > 0) others[from - 1] = from - 1;
    keep_nearest(from, others, [&](City to) { return instance.distance(cities[from], cities[to]); });
  }
}

// The two nearest cities of each quadrant, and then the nearest of all. Without the quadrants, no list would lead out
// of a cluster.
void NearLists::list_by_coordinates(const Instance& instance, std::span<const City> cities) {
  constexpr std::size_t per_quadrant = 2;
  std::vector<City> index_of(instance.size);
  for (City index = 0; index < cities.size(); ++index) index_of[cities[index]] = index;
  const shared::KdTree tree(instance, cities);
  std::vector<City> chosen;
  std::vector<shared::KdTree::Found> nearest;
  std::vector<shared::KdTree::Found> beyond;
  const auto choose = [&](City city) {
    if (chosen.size() < length_ && std::ranges::find(chosen, city) == chosen.end()) chosen.push_back(city);
  };
  for (std::size_t slot = 0; slot < cities.size(); ++slot) {
    const City from = tree.city_at(slot);
    chosen.clear();
    tree.find_nearest(from, length_, shared::KdTree::anywhere, nearest);
    std::size_t counts[4] = {};
    for (const shared::KdTree::Found& found : nearest) {
      const int quadrant = tree.quadrant_of(from, found.city);
      if (quadrant != shared::KdTree::anywhere && counts[quadrant]++ < per_quadrant) choose(found.city);
    }
    if (!nearest.empty()) choose(nearest.front().city);
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      if (counts[quadrant] >= per_quadrant) continue;
      tree.find_nearest(from, per_quadrant, quadrant, beyond);
      for (const shared::KdTree::Found& found : beyond) choose(found.city);
    }
    for (const shared::KdTree::Found& found : nearest) choose(found.city);
    for (City& city : chosen) city = index_of[city];
    keep_nearest(index_of[from], chosen, [&](City to) { return instance.distance(from, cities[to]); });
  }
}

}  // namespace tsp
