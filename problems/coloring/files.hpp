#pragma once

#include <string>
#include <string_view>

#include "../shared/columns.hpp"
#include "../shared/names.hpp"
#include "graph.hpp"

// The readers throw metaopt::InputError with the line and the cause. `source` names the file in it.

namespace coloring {

/// What the user has said of the file.
struct Reading {
  metaopt::TableOptions table;
  shared::LetterCase letter_case = shared::LetterCase::automatic;
};

struct GraphFile {
  Graph graph;
  Names names;
  std::string layout;  ///< what the reader has to say of the file

  [[nodiscard]] std::string description() const;
};

/// An adjacency matrix, or any of the layouts below.
GraphFile read_graph(std::string_view text, const std::string& source, const Reading& reading = {});

GraphFile read_dimacs(std::string_view text, const std::string& source);
GraphFile read_matrix_market(std::string_view text, const std::string& source);
GraphFile read_edge_list(std::string_view text, const std::string& source, const Reading& reading);

}  // namespace coloring
