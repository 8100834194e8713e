#include "tune/drawing.hpp"

#include <algorithm>

namespace metaopt::tune {

Point random_point(const std::vector<Dimension>& dimensions, Rng& rng) {
  Point point;
  for (const Dimension& dimension : dimensions)
    point.push_back(dimension.is_range() ? rng.uniform() : static_cast<double>(rng.below(dimension.choices.size())));
  return point;
}

Point point_near(const Point& parent, double spread, const std::vector<Dimension>& dimensions, Rng& rng) {
  Point point = random_point(dimensions, rng);
  for (std::size_t i = 0; i < point.size(); ++i) {
    if (parent[i] == unused) continue;
    if (dimensions[i].is_range()) {
      point[i] = std::clamp(parent[i] + spread * rng.normal(), 0.0, 1.0);
    } else if (!rng.chance(1.5 * spread)) {
      point[i] = parent[i];
    }
  }
  return point;
}

}  // namespace metaopt::tune
