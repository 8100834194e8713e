#pragma once

#include "../shared/place_files.hpp"
#include "map.hpp"

namespace tsp {

/// A TSPLIB file, a table of distances or a table of coordinates.
Instance read_instance(std::string_view text, const std::string& source, const shared::Reading& reading = {});
/// Warns if the rounding that a TSPLIB file asks for blurs its distances. `source` names the file.
void warn_of_rounding(const Map& map, const std::string& source);

/// A .tour file, a route as CVRPLIB writes it, the table of `tabulate`, or just the cities' numbers.
void read_tour(std::string_view text, std::span<City> tour);
std::string write_tour(const Instance& instance, Tour tour);
void tabulate(const Instance& instance, Tour tour, metaopt::abi::Rows& rows);

}  // namespace tsp
