#include "edge_layout.hpp"
#include "numbered_edges.hpp"

namespace coloring {
namespace {

/// Makes a table of lines such as "a -> b", or "(1, 2)" as Python prints them. NetworkX adds attributes in braces.
std::string without_marks(std::string_view text) {
  std::vector<std::string_view> arrows{"<->", "-->", "->", "<-", "=>", "--", "→", "↔", " - ", " – ", " — "};
  if (text.find_first_of(",;\t| >") == std::string_view::npos) arrows.emplace_back("-");
  std::string plain;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    std::string_view line = text.substr(0, end);
    std::string_view content = metaopt::trimmed(line);
    if (content.ends_with("),")) content.remove_suffix(1);
    if (content.starts_with('(') && content.find(')') == content.size() - 1)
      line = content = content.substr(1, content.size() - 2);
    if (content.ends_with('}')) line = line.substr(0, line.find('{'));
    const bool has_cells = content.find_first_of(",;\t|\"") < content.size() - (content.ends_with(';') ? 1 : 0);
    for (const std::string_view arrow : arrows) {
      if (has_cells || content.find_first_of("#%") == 0) break;
      for (std::size_t at = 0, found = 0; (at = line.find(arrow)) != std::string_view::npos; ++found) {
        if (found > 0) plain.append(line.substr(0, at)).append("\n");  // a chain has an edge for each arrow
        plain.append(line.substr(0, at)).append("\t");
        line = line.substr(at + arrow.size(), line.size() - at - arrow.size() - (line.ends_with(';') ? 1 : 0));
      }
    }
    plain.append(line).append(text.substr(end, 1));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return plain;
}

GraphFile read_numbered(const Layout& layout, const std::vector<std::size_t>& counts) {
  TableReader table(layout);
  NumberedEdges graph;
  if (!counts.empty()) graph.take_counts(table, counts[0], counts.size() > 1 ? std::optional(counts[1]) : std::nullopt);
  while (table.next()) {
    const std::optional<std::int64_t> from = whole_number(table.row().cell(layout.column("from")));
    const std::optional<std::int64_t> to = whole_number(table.row().cell(layout.column("to")));
    if (!from || !to) table.fail("an edge needs two vertices");
    graph.add(table, *from, *to);
  }
  return graph.finish(counts.empty() ? "an edge list" : "an edge list with counts");
}

GraphFile read_named(const Layout& layout, shared::LetterCase letter_case) {
  shared::NameNumbers numbers(letter_case, most_vertices);
  std::vector<Edge> edges;
  bool has_loop = false;
  for (TableReader table(layout); table.next();) {
    if (table.text("from").empty()) table.fail("an edge needs two vertices");
    const Vertex from = numbers.number_of(table, "from");
    if (table.text("to").empty()) continue;  // it has no neighbours
    edges.emplace_back(from, numbers.number_of(table, "to"));
    if (from != edges.back().second || std::exchange(has_loop, true)) continue;
    metaopt::warn(table.where() + ": " + metaopt::excerpt(numbers.names[from]) + " has a self loop; loops are ignored");
  }
  GraphFile file{Graph(numbers.names.size(), std::move(edges)), std::move(numbers.names), "an edge list with names"};
  if (layout.has_header || layout.options.header != Header::automatic || file.graph.size() < 4 ||
      file.graph.neighbors(0).size() != 1 || file.graph.neighbors(1).size() != 1)
    return file;
  layout.fail(metaopt::excerpt(file.names[0]) + " and " + metaopt::excerpt(file.names[1]) +
              " may be headings; if so, give --header yes, and if they are vertices, --header no");
}

}  // namespace

GraphFile read_edge_list(std::string_view marked, const std::string& source, const Reading& reading) {
  const std::vector<Role> roles{
      {"from", {"source", "src", "node1", "vertex1", "from node", "from node id"}, Role::text},
      {"to", {"target", "dst", "destination", "node2", "vertex2", "to node", "to node id"}, Role::text}};
  const std::string text = without_marks(marked);
  // Whether a first row of numbers is a header, and of what, takes a survey.
  const metaopt::TableOptions options{reading.table.columns,
                                      reading.table.header == Header::no ? Header::no : Header::automatic};
  const std::optional<Layout> headed =
      options.columns.empty() ? metaopt::detail::find_layout(text, source, roles, options) : std::nullopt;
  Layout layout = headed ? *headed : metaopt::detail::empty_layout(text, source, roles, options);
  layout.may_have_more_cells = true;
  if (!headed) layout = metaopt::detail::assume_layout(layout, "from,to");
  layout.options.header = reading.table.header;
  std::vector<std::size_t> counts = std::exchange(layout.counts, {});
  const Survey survey(layout);
  if (options.columns.empty()) refuse_lists_of_neighbours(layout, survey);
  const bool skips_first = is_header(layout, survey, counts);
  if (skips_first) std::tie(layout.rows, layout.has_header) = std::pair(survey.sample[0], true);
  const std::optional<std::int64_t> in_first = skips_first ? 0 : survey.greatest_in_first;
  // Numbers that are far apart, as students' are, are names.
  const bool is_numbered = in_first && survey.has_numbers &&
                           (!counts.empty() || std::cmp_less_equal(std::max(survey.greatest, *in_first),
                                                                   std::min(2 * survey.rows + 100, most_vertices)));
  GraphFile file = is_numbered ? read_numbered(layout, counts) : read_named(layout, reading.letter_case);
  if (layout.has_headings() || !options.columns.empty()) file.layout += "; " + layout.description();
  return file;
}

}  // namespace coloring
