#include "dimacs.hpp"

#include <optional>

#include <metaopt/services.hpp>
#include <metaopt/text_reader.hpp>

namespace coloring {
namespace {

using metaopt::excerpt;
using metaopt::TextReader;

struct Header {
  std::size_t vertices = 0;
  std::size_t edges = 0;
  std::string where;
};

std::size_t read_up_to(TextReader& reader, std::size_t most, const char* what) {
  const auto number = reader.number<std::int64_t>(reader.word_in_line(), what);
  if (number < 1 || number > static_cast<std::int64_t>(most)) {
    reader.fail(std::string(what) + " is " + std::to_string(number) + ", outside 1 to " + std::to_string(most));
  }
  return static_cast<std::size_t>(number);
}

void end_line(TextReader& reader) {
  if (const std::string_view word = reader.word_in_line(); !word.empty()) {
    reader.fail(excerpt(word) + " is left over at the end of the line");
  }
}

/// Whatever comes before it is a comment or a title.
Header read_header(TextReader& reader) {
  while (reader.next_line()) {
    const std::string key = metaopt::lower_case(reader.word_in_line());
    if (key == "e") reader.fail("an edge comes before the line 'p edge VERTICES EDGES'");
    if (key != "p") continue;
    const std::string format = metaopt::lower_case(reader.word_in_line());
    if (format != "edge" && format != "edges" && format != "col") {
      reader.fail("the format " + excerpt(format) + " is not supported; a graph has 'p edge VERTICES EDGES'");
    }
    const std::size_t vertices = read_up_to(reader, most_vertices, "the number of vertices");
    const auto edges = reader.number<std::size_t>(reader.word_in_line(), "the number of edges");
    end_line(reader);
    return {vertices, edges, reader.where()};
  }
  reader.fail("the file has no line 'p edge VERTICES EDGES'");
}

}  // namespace

Graph read_graph(std::string_view text, const std::string& source) {
  TextReader reader(text, source, ",;");
  const Header header = read_header(reader);
  std::vector<Edge> edges;
  std::optional<std::string> first_loop;
  while (reader.next_line()) {
    const std::string key = metaopt::lower_case(reader.word_in_line());
    if (key.empty() || key[0] == 'c' || key[0] == '#' || key[0] == '%') continue;
    if (key == "p") reader.fail("a second 'p' line; the first is at " + header.where);
    if (key != "e") reader.fail("a line that starts with " + excerpt(key) + " is not supported; an edge is 'e U V'");
    const std::size_t one = read_up_to(reader, header.vertices, "the edge's first vertex");
    const std::size_t other = read_up_to(reader, header.vertices, "the edge's second vertex");
    end_line(reader);
    if (one == other && !first_loop) first_loop = reader.where() + ": vertex " + std::to_string(one);
    edges.emplace_back(one - 1, other - 1);
  }

  // Published files count the lines, or each edge from both ends, or once an edge that they list in both directions.
  const std::size_t listed = edges.size();
  const std::string mismatch = header.where + ": the header counts " + std::to_string(header.edges) +
                               " edges, but the file lists " + std::to_string(listed);
  const bool doubled = header.edges > listed;
  if (doubled && header.edges != 2 * listed) throw metaopt::InputError(mismatch + "; is it cut short?");
  Graph graph(header.vertices, std::move(edges));
  const bool consistent =
      doubled ? graph.edges().size() == listed : header.edges == listed || header.edges == graph.edges().size();
  if (!consistent) throw metaopt::InputError(mismatch);
  if (doubled) metaopt::warn(mismatch + "; taking it to count each edge from both ends");
  if (first_loop) metaopt::warn(*first_loop + " has a self loop; loops are ignored");
  return graph;
}

}  // namespace coloring
