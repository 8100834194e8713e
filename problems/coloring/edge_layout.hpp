#pragma once

#include <set>
#include <unordered_set>

#include "files.hpp"

// What the rows of an edge list are: edges, a header, counts, or lists of neighbours.

namespace coloring {

using shared::CsvReader;
using shared::Header;
using shared::Layout;
using shared::Role;
using shared::TableReader;

/// NumPy writes 3.0 for 3.
inline std::optional<std::int64_t> whole_number(std::string_view cell) {
  const double value = metaopt::parse_number<double>(cell).value_or(-1);
  if (value < 0 || value > 1e15 || value != std::trunc(value)) return std::nullopt;
  return static_cast<std::int64_t>(value);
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

[[noreturn]] inline void refuse_layout(const Layout& layout, const std::string& cause,
                                       const char* columns = "from,to") {
  layout.fail(cause + "; if each row is one edge after all, give --columns " + columns);
}

/// Row i lists the neighbours of vertex i, so each edge is there from both ends.
inline bool is_metis(const Survey& survey) {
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

inline void refuse_lists_of_neighbours(const Layout& layout, const Survey& survey) {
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
inline bool is_header(const Layout& layout, const Survey& survey, std::vector<std::size_t>& counts) {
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

}  // namespace coloring
