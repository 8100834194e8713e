#pragma once

#include "../shared/place_files.hpp"
#include "instance.hpp"

namespace tsp {

/// A TSPLIB file, a table of distances or a table of coordinates.
Instance read_instance(std::string_view text, const std::string& source, const shared::Reading& reading = {});

}  // namespace tsp
