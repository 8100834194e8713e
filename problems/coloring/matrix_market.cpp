#include "../shared/number_rows.hpp"
#include "numbered_edges.hpp"

namespace coloring {

GraphFile read_matrix_market(std::string_view text, const std::string& source) {
  shared::NumberRows rows(text, source);
  if (!rows.next_line() || metaopt::lower_case(rows.line()).find("coordinate") == std::string::npos)
    rows.fail("only Matrix Market's coordinate format is supported, with a line for each edge");
  const auto whole = [&](std::size_t at, const char* what) { return rows.number<std::uint32_t>(rows.at(at), what); };
  rows.next();
  NumberedEdges graph;
  graph.take_counts(rows, whole(0, "the number of rows"), std::nullopt);
  if (whole(1, "the number of columns") != graph.numbering.size)
    rows.fail("the matrix is not square, so it is no graph");
  const std::size_t entries = whole(2, "the number of entries");
  std::size_t listed = 0;
  for (; rows.next(); ++listed) {
    const Vertex row = graph.numbering.take(rows, whole(0, "the row"), "vertex");
    if (row != whole(1, "the column")) graph.add(rows, row, whole(1, "the column"));
  }
  if (listed != entries)
    rows.fail("the header counts " + std::to_string(entries) + " entries, but the file lists " +
              std::to_string(listed));
  return graph.finish("Matrix Market, with an edge for each entry off the diagonal");
}

}  // namespace coloring
