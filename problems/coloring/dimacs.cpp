#include <optional>

#include "files.hpp"
#include "numbered_edges.hpp"

namespace coloring {
namespace {

using metaopt::excerpt;
using metaopt::TextReader;

struct ProblemLine {
  std::size_t vertices = 0;
  std::size_t edges = 0;
  std::string where;
};

void end_line(TextReader& reader) {
  if (const std::string_view word = reader.word_in_line(); !word.empty()) {
    reader.fail(excerpt(word) + " is left over at the end of the line");
  }
}

/// Whatever comes before it is a comment or a title. Without one, the reader stays before the first edge.
std::optional<ProblemLine> read_header(TextReader& reader) {
  for (TextReader before = reader; reader.next_line(); before = reader) {
    const std::string key = metaopt::lower_case(reader.word_in_line());
    if (key == "e") {
      reader = before;
      break;
    }
    if (key != "p") continue;
    const std::string format = metaopt::lower_case(reader.word_in_line());
    if (format != "edge" && format != "edges" && format != "col") {
      reader.fail("the format " + excerpt(format) + " is not supported; a graph has 'p edge VERTICES EDGES'");
    }
    const auto vertices = reader.number<std::int64_t>(reader.word_in_line(), "the number of vertices");
    ProblemLine header{checked_vertex_count(reader, vertices),
                       reader.number<std::size_t>(reader.word_in_line(), "the number of edges"), reader.where()};
    end_line(reader);
    return header;
  }
  return std::nullopt;
}

/// Published files count the lines, or each edge from both ends, or once an edge that they list in both directions.
void check_edge_count(const ProblemLine& header, std::size_t listed, std::size_t different) {
  const std::string mismatch = header.where + ": the header counts " + std::to_string(header.edges) +
                               " edges, but the file lists " + std::to_string(listed);
  const bool doubled = header.edges > listed;
  if (doubled && header.edges != 2 * listed) throw metaopt::InputError(mismatch + "; is it cut short?");
  const bool consistent = doubled ? different == listed : header.edges == listed || header.edges == different;
  if (!consistent) throw metaopt::InputError(mismatch);
  if (doubled) metaopt::warn(mismatch + "; taking it to count each edge from both ends");
}

}  // namespace

GraphFile read_dimacs(std::string_view text, const std::string& source) {
  TextReader reader(text, source, ",;");
  const std::optional<ProblemLine> header = read_header(reader);
  NumberedEdges edges(header ? std::optional(header->vertices) : std::nullopt);
  bool has_weights = false;
  while (reader.next_line()) {
    const std::string key = metaopt::lower_case(reader.word_in_line());
    // d, v and x tell how the graph was generated.
    if (key.empty() || key[0] == 'c' || key[0] == '#' || key[0] == '%' || key == "d" || key == "v" || key == "x")
      continue;
    if (key == "p") {
      reader.fail(header ? "a second 'p' line; the first is at " + header->where
                         : "the 'p' line must come before the edges");
    }
    if (key == "n") {
      edges.take_vertex(reader, reader.number<std::int64_t>(reader.word_in_line(), "the vertex"), "the vertex");
      has_weights = has_weights || metaopt::parse_number<double>(reader.word_in_line()).value_or(1) != 1;
      continue;
    }
    if (key != "e") reader.fail("a line that starts with " + excerpt(key) + " is not supported; an edge is 'e U V'");
    const auto one = reader.number<std::int64_t>(reader.word_in_line(), "the edge's first vertex");
    edges.add(reader, one, reader.number<std::int64_t>(reader.word_in_line(), "the edge's second vertex"));
    if (metaopt::parse_number<double>(reader.line())) {
      has_weights = has_weights || metaopt::parse_number<double>(reader.word_in_line()) != 1;
      reader.skip_line();
    }
    end_line(reader);
  }
  const std::size_t listed = edges.listed();
  if (!header && listed == 0) reader.fail("the file has no edges, and no line 'p edge VERTICES EDGES'");
  GraphFile file = edges.finish("DIMACS");
  if (header) check_edge_count(*header, listed, file.graph.edges().size());
  if (has_weights) file.layout += "; the weights are ignored";
  return file;
}

}  // namespace coloring
