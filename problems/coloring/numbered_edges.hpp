#pragma once

#include "../shared/numbering.hpp"
#include "files.hpp"

namespace coloring {

/// Gathers edges between vertices that are numbered from 1, or from 0. A `reader` has `fail` and `where`.
class NumberedEdges {
 public:
  /// What a header says; it need not count the edges.
  template <class Reader>
  void take_counts(const Reader& reader, std::size_t vertices, std::optional<std::size_t> count) {
    if (vertices < 1 || vertices > most_vertices)
      reader.fail("the number of vertices is " + std::to_string(vertices) + ", outside 1 to " +
                  std::to_string(most_vertices));
    numbering.size = vertices;
    counted_edges_ = count;
    header = reader.where();
  }

  template <class Reader>
  void add(const Reader& reader, std::int64_t one, std::int64_t other) {
    const Vertex from = numbering.take(reader, one, "vertex");
    edges.emplace_back(from, numbering.take(reader, other, "vertex"));
    if (one == other && !std::exchange(has_loop_, true))
      metaopt::warn(reader.where() + ": vertex " + std::to_string(one) + " has a self loop; loops are ignored");
  }

  /// Vertices that are numbered from 0 keep those numbers as their names.
  GraphFile finish(const std::string& layout) {
    const Vertex first = numbering.first;
    const std::size_t listed = edges.size();
    for (Edge& edge : edges) edge = {edge.first - first, edge.second - first};
    GraphFile file{Graph(header.empty() ? numbering.greatest + 1 - first : numbering.size, std::move(edges)),
                   {},
                   layout + ", numbered from " + std::to_string(first)};
    for (std::size_t vertex = 0; vertex < file.graph.size() && first == 0; ++vertex)
      file.names.push_back(std::to_string(vertex));
    // Published files count the lines, or each edge from both ends, or once an edge that they list in both directions.
    const std::size_t counted = counted_edges_.value_or(listed);
    if (counted == listed || counted == file.graph.edges().size()) return file;
    const std::string mismatch = header + ": the header counts " + std::to_string(counted) +
                                 " edges, but the file lists " + std::to_string(listed);
    if (counted != 2 * listed || listed != file.graph.edges().size()) throw metaopt::InputError(mismatch);
    metaopt::warn(mismatch + "; taking it to count each edge from both ends");
    return file;
  }

  shared::Numbering numbering{most_vertices};
  std::vector<Edge> edges;
  std::string header;  ///< where it is, if there is one

 private:
  std::optional<std::size_t> counted_edges_;
  bool has_loop_ = false;
};

}  // namespace coloring
