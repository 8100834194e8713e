#pragma once

#include <metaopt/plugin.hpp>
#include <metaopt/routes.hpp>
#include <metaopt/table_reader.hpp>
#include <string>

#include "instance.hpp"

namespace cvrp {

/// Whether some line starts with one of the format's keywords.
bool is_library_file(std::string_view text);
/// Neither settles the instance. A table has no capacity.
Instance read_library_file(std::string_view text, const std::string& source);
Instance read_customer_table(std::string_view text, const std::string& source, const metaopt::TableOptions& options);

/// CVRPLIB's "Route #1: 3 5".
std::string write_plan(const Instance& instance, const std::vector<Route>& routes);
void tabulate_plan(const Instance& instance, const std::vector<Route>& routes, metaopt::abi::Rows& rows);
/// Either of those, or bare genes.
void read_plan(const metaopt::Routes& encoding, std::string_view text, std::span<Customer> genes);

}  // namespace cvrp
