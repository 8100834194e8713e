#include "files.hpp"

#include "../shared/matrix.hpp"

namespace coloring {
namespace {

bool is_number(std::string_view word) { return metaopt::parse_number<double>(word).has_value(); }

/// A list of named edges may have vertices called p and e too, but not these lines.
bool is_dimacs(std::string_view text) {
  bool has_only_comments = !metaopt::trimmed(text).empty();  // as a download that was cut short has
  for (metaopt::TextReader reader(text, "", ",;"); reader.next_line();) {
    const std::string key = metaopt::lower_case(reader.word_in_line());
    has_only_comments = has_only_comments && key == "c";
    if (key != "p" && key != "e") continue;
    const std::string second = metaopt::lower_case(reader.word_in_line());
    const bool third_is_number = is_number(reader.word_in_line());
    if (key == "e" && is_number(second) && third_is_number) return true;
    const bool has_counts = third_is_number && is_number(reader.word_in_line());
    if (key == "p" && (second.starts_with("edge") || second == "col" || has_counts)) return true;
  }
  return has_only_comments;
}

void refuse_other_formats(std::string_view text, const std::string& source) {
  metaopt::TextReader reader(text, source, "{[");
  for (int line = 0; line < 20 && reader.next_line(); ++line) {
    const std::string word = metaopt::lower_case(reader.word_in_line());
    const bool opens = word == "graph" || word == "digraph" || word == "strict";
    const char* format = word.starts_with("*vertices")           ? "Pajek's"
                         : !opens                                ? nullptr
                         : metaopt::trimmed(text).ends_with('}') ? "The DOT"
                         : metaopt::trimmed(text).ends_with(']') ? "The GML"
                                                                 : nullptr;
    if (format != nullptr)
      reader.fail(std::string(format) + " format is not supported; write one edge on each line, as 'a,b' or 'a -- b'");
  }
}

/// NaN stands for an x, which marks an edge unless numbers do.
GraphFile from_matrix(shared::Matrix matrix, const std::string& source) {
  std::vector<Edge> edges;
  std::vector<double> numbers;
  for (std::size_t at = 0; at < matrix.entries.size(); ++at) {
    if (at % (matrix.size + 1) == 0 || matrix.entries[at] == 0 || std::isinf(matrix.entries[at])) continue;
    edges.emplace_back(at / matrix.size, at % matrix.size);
    if (!std::isnan(matrix.entries[at])) numbers.push_back(matrix.entries[at]);
  }
  const auto [least, most] = numbers.empty() ? std::ranges::minmax({1.0}) : std::ranges::minmax(numbers);
  if (least < 0 || (least < most && edges.size() == matrix.size * (matrix.size - 1)) ||
      (!numbers.empty() && numbers.size() < edges.size()))
    shared::refuse(source,
                   "a number such as -1 or 9999 may stand for no edge, and so may an x beside numbers; write 1 for an "
                   "edge and 0 for none");
  return {Graph(matrix.size, std::move(edges)), std::move(matrix.names),
          "a matrix, with an edge for each x or number but 0"};
}

}  // namespace

std::string GraphFile::description() const {
  const std::size_t edges = graph.edges().size();
  return std::to_string(graph.size()) + (graph.size() == 1 ? " vertex and " : " vertices and ") +
         std::to_string(edges) + (edges == 1 ? " edge; " : " edges; ") + layout;
}

GraphFile read_graph(std::string_view text, const std::string& source, const Reading& reading) {
  if (!reading.table.columns.empty()) return read_edge_list(text, source, reading);
  refuse_other_formats(text, source);
  if (metaopt::lower_case(metaopt::TextReader(text, "", "%").word()) == "matrixmarket")
    return read_matrix_market(text, source);
  if (is_dimacs(text)) return read_dimacs(text, source);
  if (std::optional<shared::Matrix> matrix = shared::read_matrix(text, source, reading.table, NAN))
    return from_matrix(std::move(*matrix), source);
  return read_edge_list(text, source, reading);
}

}  // namespace coloring
