#pragma once

#include <string>
#include <vector>

#include "host/configure/loaded_problem.hpp"

namespace metaopt::host {

/// Those with which a model asks to begin.
std::vector<Genome> declared_designs(const LoadedProblem& problem);

/// The solutions in a file: one in the problem's own format, or for a model a table with one in each row.
/// The table's headings name the variables, as those of --history do, and other columns are passed over.
std::vector<Genome> read_designs(const LoadedProblem& problem, const std::string& text, const std::string& path);

}  // namespace metaopt::host
