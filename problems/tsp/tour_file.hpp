#pragma once

#include <span>
#include <string>
#include <string_view>

#include <metaopt/abi/instance.hpp>

#include "instance.hpp"

namespace tsp {

/// A .tour file, a route as CVRPLIB writes it, the table of `tabulate`, or just the cities' numbers.
void read_tour(std::string_view text, std::span<City> tour);
std::string write_tour(const Instance& instance, Tour tour);
void tabulate(const Instance& instance, Tour tour, metaopt::abi::Rows& rows);

}  // namespace tsp
