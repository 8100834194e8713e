#pragma once

#include <metaopt/plugin.hpp>
#include <metaopt/routes.hpp>
#include <string>

#include "../shared/place_files.hpp"
#include "instance.hpp"

namespace cvrp {

/// What the user has said of the file.
struct Reading : shared::Reading {
  std::string depot;
  std::string demands;  ///< a path
};

/// These do not settle the instance. Its capacity is 0 if the file has none.
Instance read_instance(std::string_view text, const std::string& source, const Reading& reading);
Instance read_customer_table(std::string_view text, const std::string& source, const Reading& reading);
/// For an instance whose demands and windows are still those of all places.
void make_depot(Instance& instance, Customer place);

/// CVRPLIB's "Route #1: 3 5".
std::string write_plan(const Instance& instance, const std::vector<Route>& routes);
void tabulate_plan(const Instance& instance, const std::vector<Route>& routes, metaopt::abi::Rows& rows);
/// Either of those, or bare genes.
void read_plan(const metaopt::Routes& encoding, std::string_view text, std::span<Customer> genes);

}  // namespace cvrp
