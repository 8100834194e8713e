#pragma once

#include <string>
#include <string_view>

#include "graph.hpp"

namespace coloring {

/// A DIMACS .col file. Throws metaopt::InputError.
Graph read_graph(std::string_view text, const std::string& source);

}  // namespace coloring
