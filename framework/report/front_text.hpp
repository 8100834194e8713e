#pragma once

#include <cstdio>
#include <string>

#include "host/run/result.hpp"
#include "report/table.hpp"

// A front for the terminal, and as a CSV table.

namespace metaopt::report {

/// "best cost, balanced"; empty if the point is neither an extreme nor the balanced one.
std::string point_roles(const host::FrontResult& front, std::size_t point);

/// The extremes and the balanced point. The front is not empty.
std::string front_table(const host::FrontResult& front);
/// Its size and hypervolume, as rows of the result.
Table front_rows(const host::FrontResult& front);

/// A row for each point: its objectives, and then its variables or its solution.
void write_front_csv(std::FILE* file, const host::FrontResult& front);

}  // namespace metaopt::report
