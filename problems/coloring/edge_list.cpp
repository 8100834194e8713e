#include <set>
#include <unordered_set>

#include "files.hpp"
#include "numbered_edges.hpp"

namespace coloring {
namespace {

using shared::CsvReader;
using shared::Header;
using shared::Layout;
using shared::Role;
using shared::TableReader;

/// NumPy writes 3.0 for 3.
std::optional<std::int64_t> whole_number(std::string_view cell) {
  const double value = metaopt::parse_number<double>(cell).value_or(-1);
  if (value < 0 || value > 1e15 || value != std::trunc(value)) return std::nullopt;
  return static_cast<std::int64_t>(value);
}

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

/// What all rows together look like, since only they tell what the first one is.
struct Survey {
  explicit Survey(const Layout& layout) {
    for (TableReader table(layout); table.next(); ++rows) {
      const CsvReader& row = table.row();
      const std::optional<std::int64_t> from = whole_number(row.cell(layout.column("from")));
      const std::optional<std::int64_t> to = whole_number(row.cell(layout.column("to")));
      if (rows < 1000) sample.push_back(row);
      if (rows == 0) greatest_in_first = from && to ? std::max(from, to) : std::nullopt;
      if (rows == 0) continue;
      if (row.filled() > 1) widths.insert(row.used());
      has_numbers = has_numbers && from && (to || row.filled() == 1);
      greatest = std::max({greatest, from.value_or(0), to.value_or(0)});
    }
    if (widths.empty()) widths.insert(2);
    if (rows == 0)
      layout.fail(layout.rows,
                  "the file has no edges; it can be DIMACS, Matrix Market, a matrix, or two vertices on each line");
  }

  std::size_t rows = 0;
  std::vector<CsvReader> sample;                  ///< the first rows
  std::optional<std::int64_t> greatest_in_first;  ///< if that row has two numbers
  // Of the rows below the first.
  std::set<std::size_t> widths;
  bool has_numbers = true;
  std::int64_t greatest = 0;
};

[[noreturn]] void refuse_layout(const Layout& layout, const std::string& cause, const char* columns = "from,to") {
  layout.fail(cause + "; if each row is one edge after all, give --columns " + columns);
}

/// Row i lists the neighbours of vertex i, so each edge is there from both ends.
bool is_metis(const Survey& survey) {
  const std::int64_t vertices = whole_number(survey.sample[0].cell(0)).value_or(0);
  if (!survey.has_numbers || vertices < 3 || std::cmp_not_equal(survey.rows - 1, vertices)) return false;
  std::set<std::pair<std::int64_t, std::int64_t>> unpaired;
  CsvReader row = survey.sample[0];
  for (std::int64_t vertex = 1; row.next(); ++vertex) {
    for (const std::string_view cell : row.cells()) {
      const std::int64_t other = whole_number(cell).value_or(0);
      if (unpaired.erase({other, vertex}) == 0) unpaired.emplace(vertex, other);
    }
  }
  return unpaired.empty();
}

void refuse_lists_of_neighbours(const Layout& layout, const Survey& survey) {
  if (!layout.has_header && is_metis(survey)) refuse_layout(layout, "METIS's format is not supported");
  std::unordered_set<std::string_view> starts;
  for (const CsvReader& row : survey.sample) starts.insert(row.cell(layout.column("from")));
  const CsvReader& first = survey.sample[0];
  bool has_lists = !layout.has_headings() && survey.widths.size() > 1;
  bool has_vertex_third = false;
  for (const CsvReader& row : survey.sample) {
    const std::string_view from = row.cell(layout.column("from"));
    const std::string_view to = row.cell(layout.column("to"));
    // "a;b" is two neighbours, unless it is known as a name. So is "a b", if both are.
    const std::size_t mark = to.find_first_of(",;| ");
    const bool starts_known = starts.contains(metaopt::trimmed(to.substr(0, mark)));
    const bool ends_known = starts.contains(metaopt::trimmed(to.substr(to.find_last_of(",;| ") + 1)));
    const bool is_list = mark != std::string_view::npos && !starts.contains(to) &&
                         (to[mark] == ' ' ? starts_known && ends_known : starts_known || ends_known);
    const bool has_colon =
        &row != &first && !layout.has_headings() && (from.ends_with(':') || from.find(": ") != std::string_view::npos);
    const bool has_arrow = std::ranges::any_of(row.cells(), [](std::string_view cell) {
      return cell.find("->") != std::string_view::npos || cell.find(" -- ") != std::string_view::npos;
    });
    has_lists = has_lists || is_list || has_colon || has_arrow;
    has_vertex_third = has_vertex_third || (!survey.has_numbers && starts.contains(row.cell(2)));
  }
  // A longer first row is a title or has counts, unless it is made of vertices.
  if (!layout.has_headings() && first.used() > *survey.widths.begin())
    has_lists = has_lists || (survey.greatest_in_first ? whole_number(first.cell(0)) < survey.greatest
                                                       : starts.contains(first.cell(1)));
  if (has_lists)
    refuse_layout(layout, "lists of neighbours are not supported, nor are names with blanks that lack quotes");
  const std::size_t width = *survey.widths.rbegin();
  if (layout.has_headings() && width > layout.columns.size())
    refuse_layout(layout, "a row has more cells than the header, as a list of neighbours has");
  if (layout.has_headings() || width == 2) return;
  // A third column is a weight, unless the first may number the rows, or the third may be a neighbour.
  const bool has_weights =
      survey.sample.back().cell(2).find('.') != std::string_view::npos ||
      (!survey.has_numbers && metaopt::detail::is_amount(first.cell(2)) && !metaopt::detail::is_amount(first.cell(0)));
  if (width > 3 || has_vertex_third || (starts.size() == survey.sample.size() && !has_weights))
    refuse_layout(layout, "the rows have " + std::to_string(width) + " cells, as lists of neighbours may",
                  "with from, to and a skip for each other column");
}

/// The first row may be an edge, a heading, or the numbers of vertices and edges. True if it is no edge.
bool is_header(const Layout& layout, const Survey& survey, std::vector<std::size_t>& counts) {
  const Header header = layout.options.header;
  if (layout.has_header || !counts.empty() || header == Header::no || survey.rows < 2) return false;
  const CsvReader& first = survey.sample[0];
  const bool has_own_width = first.used() != *survey.widths.begin();
  if (!survey.greatest_in_first)
    return header == Header::yes || has_own_width || (survey.has_numbers && first.numbers() == 0);
  const bool has_own_form = has_own_width || !survey.has_numbers;
  const std::int64_t vertices = whole_number(first.cell(0)).value_or(0);
  const std::int64_t edges = whole_number(first.cell(first.used() - 1)).value_or(0);  // the vertices may come twice
  const auto below = static_cast<std::int64_t>(survey.rows - 1);
  if (vertices < std::max<std::int64_t>(survey.greatest, 1) || (first.used() != 2 && !has_own_form))
    return header == Header::yes;
  const bool is_count = edges == below || has_own_form || header == Header::yes;
  const bool is_doubtful =
      is_count ? !has_own_form && vertices <= survey.greatest && edges < vertices
               : below > 1 && (edges > survey.greatest + 1 || 2 * edges >= below) && vertices + edges > 3;
  if (is_doubtful && header == Header::automatic)
    layout.ask_for_header(first, "count the vertices and edges", "an edge");
  if (is_count) counts = {static_cast<std::size_t>(vertices), static_cast<std::size_t>(edges)};
  return is_count;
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
