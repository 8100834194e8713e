// Feeds the readers of graphs, and colours whatever they accept. docs/contributing.md has the command.

#include <cstdint>
#include <string_view>
#include <vector>

#include "problems/coloring/dimacs.cpp"
#include "problems/coloring/edge_list.cpp"
#include "problems/coloring/files.cpp"
#include "problems/coloring/graph.cpp"
#include "problems/coloring/matrix_market.cpp"
#include "problems/coloring/partial.cpp"
#include "problems/coloring/picture.cpp"
#include "require.hpp"

namespace {

/// A graph that is accepted can be coloured without conflict, given a colour per vertex.
template <metaopt::TableOptions::Header Header>
void use_graph(std::string_view text) {
  const auto [graph, names, layout] = coloring::read_graph(text, "fuzz", {{"", Header}});
  require(graph.size() > 0 && (names.empty() || names.size() == graph.size()));
  if (graph.size() > 100) return;  // legal, but slow
  std::vector<std::int32_t> colors(graph.size());
  coloring::color_greedily(graph, graph.size(), colors, nullptr);
  require(graph.conflicts(colors) == 0 && !coloring::text_picture(graph, colors, names).empty());
}

void use_colors(std::string_view text) {
  std::vector<std::int32_t> colors(3);
  if (shared::read_gene_rows(text, {"vertex"}, {"color"}, 2, std::span(colors), false))
    require(std::ranges::min(colors) >= 0 && std::ranges::max(colors) < 2);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using enum metaopt::TableOptions::Header;
  for (const auto use : {use_graph<automatic>, use_graph<yes>, use_colors}) {
    try {
      use({data, size});
    } catch (const metaopt::InputError& refusal) {
      require(*refusal.what() != '\0');
    }
  }
  return 0;
}
