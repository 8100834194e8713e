#include "linkage.hpp"

#include <limits>
#include <numeric>
#include <tuple>

namespace tsp {
namespace {

using Edges = std::vector<Linkage::Edge>;

/// Prim's tree. Two cities are only as close as the longer way between them.
Edges edges_of_matrix(const Instance& instance) {
  Edges edges;
  for (City city = 1; city < instance.size; ++city) edges.push_back({std::numeric_limits<double>::max(), 0, city});
  City joined = 0;
  for (auto next = edges.begin(); next != edges.end(); joined = next++->other) {
    auto shortest = next;
    for (auto edge = next; edge != edges.end(); ++edge) {
      double length = instance.distance(joined, edge->other);
      if (length <= edge->length && !instance.symmetric)
        length = std::max(length, instance.distance(edge->other, joined));
      if (length <= edge->length) *edge = {length, joined, edge->other};  // ties make a chain, not a star
      if (edge->length < shortest->length) shortest = edge;
    }
    std::iter_swap(next, shortest);
  }
  return edges;
}

/// The listed edges, and a chain through the cities of each spot, which may be too many to list each other.
Edges edges_of_coordinates(const Instance& instance, const NearLists& near) {
  const auto& points = instance.points;
  Edges edges;
  std::vector<City> twins;
  for (City from = 0; from < instance.size; ++from) {
    bool has_twin = false;
    for (std::size_t rank = 0; rank < near.length(); ++rank) {
      const City to = near.of(from)[rank];
      const double length = near.distances(from)[rank];
      if (length <= 1 && points[from] == points[to]) {
        has_twin = true;
      } else if (from < to || std::ranges::count(near.of(to), from) == 0) {
        edges.push_back({length, from, to});
      }
    }
    if (has_twin) twins.push_back(from);
  }
  std::ranges::sort(twins, {}, [&](City city) { return std::pair(points[city], city); });
  for (std::size_t i = 1; i < twins.size(); ++i) {
    if (points[twins[i - 1]] == points[twins[i]]) edges.push_back({0, twins[i - 1], twins[i]});
  }
  return edges;
}

/// Disjoint sets of cities, each named by its leader and linked in a ring.
class Components {
 public:
  struct Component {
    std::size_t size = 1;
    double longest = 0;  ///< of the edges that joined it
    bool holds_cluster = false;
  };

  explicit Components(std::size_t size) : components_(size), parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
    next_ = parents_;
  }

  Component& operator[](City leader) { return components_[leader]; }

  City leader_of(City city) {
    while (parents_[city] != city) city = parents_[city] = parents_[parents_[city]];
    return city;
  }

  void join(City one, City other, double length) {
    if (components_[one].size < components_[other].size) std::swap(one, other);
    parents_[other] = one;
    std::swap(next_[one], next_[other]);
    components_[one] = {components_[one].size + components_[other].size, std::max(length, 0.0),
                        components_[one].holds_cluster || components_[other].holds_cluster};
  }

  void label(City leader, std::vector<City>& labels) const {
    for (City city = next_[leader]; city != leader; city = next_[city]) labels[city] = leader;
    labels[leader] = leader;
  }

 private:
  std::vector<Component> components_;
  std::vector<City> parents_;
  std::vector<City> next_;
};

}  // namespace

Linkage::Linkage(const Instance& instance, const NearLists& near) : finest(instance.size) {
  constexpr double least_gap = 8;  // in lengths of the cluster's longest edge
  std::iota(finest.begin(), finest.end(), 0);
  coarsest = finest;
  Edges edges = instance.points.empty() ? edges_of_matrix(instance) : edges_of_coordinates(instance, near);
  std::ranges::sort(edges, {}, [](const Edge& edge) { return std::tie(edge.length, edge.one, edge.other); });
  Components components(instance.size);
  for (const Edge& edge : edges) {
    const City one = components.leader_of(edge.one);
    const City other = components.leader_of(edge.other);
    if (one == other) continue;
    for (const City leader : {one, other}) {
      Components::Component& component = components[leader];
      if (component.size < 3 || component.size > instance.size / 2) continue;
      if (edge.length <= least_gap * component.longest) continue;
      components.label(leader, coarsest);
      if (!component.holds_cluster) components.label(leader, finest);
      component.holds_cluster = true;
    }
    components.join(one, other, edge.length);
    tree.push_back(edge);
  }
}

}  // namespace tsp
