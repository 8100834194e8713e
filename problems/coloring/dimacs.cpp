#include "numbered_edges.hpp"

namespace coloring {

GraphFile read_dimacs(std::string_view text, const std::string& source) {
  metaopt::TextReader reader(text, source, ",;");
  const auto whole = [&](const char* what) { return reader.number<std::int64_t>(reader.word_in_line(), what); };
  NumberedEdges graph;
  bool has_weights = false;
  while (reader.next_line()) {
    const std::string key = metaopt::lower_case(reader.word_in_line());
    const bool has_begun = !graph.header.empty() || !graph.edges.empty();
    if (key == "p") {
      if (has_begun) reader.fail("there can be one 'p' line, which must come before the edges");
      const std::string format = metaopt::lower_case(reader.word_in_line());
      if (format != "edge" && format != "edges" && format != "col")
        reader.fail("the format " + metaopt::excerpt(format) +
                    " is not supported; a graph has 'p edge VERTICES EDGES'");
      const auto vertices = reader.number<std::size_t>(reader.word_in_line(), "the number of vertices");
      graph.take_counts(reader, vertices, reader.number<std::size_t>(reader.word_in_line(), "the number of edges"));
    } else if (key == "e") {
      const std::int64_t one = whole("the edge's first vertex");
      graph.add(reader, one, whole("the edge's second vertex"));
    } else if (key == "n" && has_begun) {
      graph.numbering.take(reader, whole("the vertex"), "vertex");
    } else if (!has_begun || key.empty() || key.find_first_of("c#%") == 0 || key == "d" || key == "v" || key == "x") {
      continue;  // a title or a comment; d, v and x tell how the graph was generated
    } else {
      reader.fail("a line that starts with " + metaopt::excerpt(key) + " is not supported; an edge is 'e U V'");
    }
    if (key != "p" && metaopt::parse_number<double>(reader.line()))
      has_weights = metaopt::parse_number<double>(reader.word_in_line()) != 1 || has_weights;
    if (const std::string_view word = reader.word_in_line(); !word.empty() && key != "n")
      reader.fail(metaopt::excerpt(word) + " is left over at the end of the line");
  }
  if (graph.header.empty() && graph.edges.empty())
    reader.fail("the file has no edges, and no line 'p edge VERTICES EDGES'");
  GraphFile file = graph.finish("DIMACS");
  if (has_weights) file.layout += "; the weights are ignored";
  return file;
}

}  // namespace coloring
