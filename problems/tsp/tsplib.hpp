#pragma once

#include <span>
#include <string>
#include <string_view>

#include "instance.hpp"

// The TSPLIB 95 file formats. The readers throw metaopt::InputError with the line and the cause.

namespace tsp {

/// A .tsp or .atsp file; `source` names it in errors.
Instance read_instance(std::string_view text, const std::string& source);

/// A .tour file, or else just the cities' numbers.
void read_tour(std::string_view text, std::span<City> tour);
std::string write_tour(const Instance& instance, Tour tour);

}  // namespace tsp
