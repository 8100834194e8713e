#include "bound.hpp"

#include <numeric>

#include <metaopt/score.hpp>

namespace tsp {

PathBound::PathBound(const Map& map) : map_(map), penalties_(map.size()), degrees_(map.size()) {
  if (map.symmetric() && map.size() > 3) choose_penalties();
}

double PathBound::operator()(City from, std::span<const City> through, City to) {
  const double tree = spanning_tree(from, through, to);
  return map_.symmetric() ? tree : std::max(tree, reduction(from, through, to));
}

// Held and Karp's ascent. A penalty on a city changes every tour by the same amount, but not every tree: raising it
// where the tree forks and lowering it at the leaves makes the tree more like a tour, and the bound higher.
void PathBound::choose_penalties() {
  std::vector<City> others(map_.size() - 1);
  std::iota(others.begin(), others.end(), 1);
  std::vector<double> best_penalties = penalties_;
  double best = spanning_tree(0, others, 0);
  double step = std::abs(best) / static_cast<double>(4 * map_.size());
  for (int round = 0; round < 300; ++round, step *= 0.98) {
    for (const City city : others) penalties_[city] += step * (degrees_[city] - 2);
    const double bound = spanning_tree(0, others, 0);
    if (bound <= best) continue;
    best = bound;
    best_penalties = penalties_;
  }
  penalties_ = best_penalties;
}

// The path is a tree on the cities between, and one edge from each end. Prim's algorithm finds the shortest such tree.
double PathBound::spanning_tree(City from, std::span<const City> through, City to) {
  double sum = -penalties_[from] - penalties_[to];
  outsiders_.clear();
  for (const City city : through) {
    sum -= 2 * penalties_[city];
    degrees_[city] = 0;
    outsiders_.push_back({city, city, metaopt::infinity});
  }
  const auto nearest = [&](auto length, City taken) {
    const City city =
        std::ranges::min(through, {}, [&](City other) { return other == taken ? metaopt::infinity : length(other); });
    sum += length(city);
    ++degrees_[city];
    return city;
  };
  // Leaving and entering a single end takes two different edges.
  const City first = nearest([&](City city) { return penalized(from, city); }, from);
  nearest([&](City city) { return penalized(city, to); }, from == to && map_.symmetric() ? first : from);

  for (std::size_t next = 0;;) {
    const City joined = outsiders_[next].city;
    outsiders_[next] = outsiders_.back();
    outsiders_.pop_back();
    if (outsiders_.empty()) return sum;
    next = 0;
    for (std::size_t i = 0; i < outsiders_.size(); ++i) {
      Outsider& outsider = outsiders_[i];
      double length = penalized(joined, outsider.city);
      if (!map_.symmetric()) length = std::min(length, penalized(outsider.city, joined));
      if (length < outsider.length) outsider = {outsider.city, joined, length};
      if (outsider.length < outsiders_[next].length) next = i;
    }
    sum += outsiders_[next].length;
    ++degrees_[outsiders_[next].city];
    ++degrees_[outsiders_[next].anchor];
  }
}

// Little's bound: every city is left once, at no less than its cheapest way out, and entered once, at no less than the
// least that any way in costs beyond that.
double PathBound::reduction(City from, std::span<const City> through, City to) {
  const std::size_t count = through.size();
  const auto length = [&](std::size_t row, std::size_t column) {
    if (row == column) return metaopt::infinity;  // a city to itself, or end to end
    return map_.distance(row == count ? from : through[row], column == count ? to : through[column]);
  };
  double sum = 0;
  arrivals_.assign(count + 1, metaopt::infinity);
  for (std::size_t row = 0; row <= count; ++row) {
    double departure = metaopt::infinity;
    for (std::size_t column = 0; column <= count; ++column) departure = std::min(departure, length(row, column));
    for (std::size_t column = 0; column <= count; ++column) {
      arrivals_[column] = std::min(arrivals_[column], length(row, column) - departure);
    }
    sum += departure;
  }
  return std::accumulate(arrivals_.begin(), arrivals_.end(), sum);
}

}  // namespace tsp
