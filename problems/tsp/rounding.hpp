#pragma once

#include <string>

#include "map.hpp"

namespace tsp {

/// Warns if the rounding that a TSPLIB file asks for blurs its distances. `source` names the file.
void warn_of_rounding(const Map& map, const std::string& source);

}  // namespace tsp
