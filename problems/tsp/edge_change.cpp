#include "edge_change.hpp"

#include <algorithm>

namespace tsp {
namespace {

std::vector<EdgeChange::Edge> edges_only_in(Tour tour, Tour other, bool symmetric) {
  std::vector<City> next(other.size());
  for (std::size_t stop = 0; stop < other.size(); ++stop) next[other[stop]] = other[(stop + 1) % other.size()];
  std::vector<EdgeChange::Edge> edges;
  for (std::size_t stop = 0; stop < tour.size(); ++stop) {
    const City from = tour[stop];
    const City to = tour[(stop + 1) % tour.size()];
    if (next[from] != to && (!symmetric || next[to] != from)) edges.push_back({from, to});
  }
  return edges;
}

std::string edges_text(const Instance& instance, const std::vector<EdgeChange::Edge>& edges) {
  constexpr std::size_t most_named = 4;
  std::string text;
  for (std::size_t i = 0; i < std::min(edges.size(), most_named); ++i) {
    text += (i > 0 ? ", " : "") + city_name(instance, edges[i].from) + "–" + city_name(instance, edges[i].to);
  }
  return edges.size() > most_named ? text + " and " + std::to_string(edges.size() - most_named) + " more" : text;
}

}  // namespace

EdgeChange::EdgeChange(Tour before, Tour after, bool symmetric)
    : dropped(edges_only_in(before, after, symmetric)), added(edges_only_in(after, before, symmetric)) {}

std::string city_name(const Instance& instance, City city) {
  return instance.names.empty() ? std::to_string(city + 1) : instance.names[city];
}

std::string change_text(const Instance& instance, const EdgeChange& change) {
  if (change.added.empty()) return "";
  return "drop " + edges_text(instance, change.dropped) + "; add " + edges_text(instance, change.added);
}

}  // namespace tsp
