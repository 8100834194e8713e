#pragma once

#include <metaopt/rng.hpp>

#include "tune/space.hpp"

namespace metaopt::tune {

Point random_point(const std::vector<Dimension>& dimensions, Rng& rng);

/// `spread` is the standard deviation of a step along a range. What the parent does not use is drawn at random.
Point point_near(const Point& parent, double spread, const std::vector<Dimension>& dimensions, Rng& rng);

}  // namespace metaopt::tune
