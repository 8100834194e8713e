#pragma once

#include <span>
#include <string>
#include <string_view>

#include <metaopt/abi/instance.hpp>
#include <metaopt/table_reader.hpp>

#include "graph.hpp"

// The readers throw metaopt::InputError with the line and the cause. `source` names the file in it.

namespace coloring {

struct GraphFile {
  Graph graph;
  Names names;
  std::string layout;  ///< what the reader has to say of the file

  [[nodiscard]] std::string description() const;
};

/// In any of the layouts below.
GraphFile read_graph(std::string_view text, const std::string& source, const metaopt::TableOptions& options = {});

GraphFile read_dimacs(std::string_view text, const std::string& source);
GraphFile read_matrix_market(std::string_view text, const std::string& source);
GraphFile read_edge_list(std::string_view text, const std::string& source, const metaopt::TableOptions& options);

/// The table of `tabulate`; false if the text is none.
bool read_color_table(std::string_view text, std::size_t color_count, std::span<std::int32_t> colors);
void tabulate(const Names& names, Colors colors, metaopt::abi::Rows& rows);

}  // namespace coloring
