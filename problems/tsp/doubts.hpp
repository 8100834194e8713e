#pragma once

#include <string>

#include "map.hpp"

namespace tsp {

/// Warns of coordinates that are valid, but hardly mean what TSPLIB takes them for. `source` names the file.
void warn_of_doubts(const Map& map, const std::string& source);

}  // namespace tsp
