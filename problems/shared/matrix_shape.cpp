#include "matrix.hpp"

#include <set>
#include <span>

#include "places.hpp"

namespace shared {
namespace {

struct RowLook {
  std::size_t cells;
  std::size_t used;  ///< without the empty cells at the end
  bool starts_with_entry;
};

/// The rows that are all there, or that grow as a lower triangle does.
bool is_square(std::span<const RowLook> rows, std::size_t labels) {
  bool full = true;
  bool triangle = true;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].used > labels + rows.size() || (labels == 0 && !rows[row].starts_with_entry)) return false;
    full = full && rows[row].cells >= labels + rows.size();
    triangle = triangle && rows[row].used == labels + row + 1;
  }
  return full || triangle;
}

/// Zeros and blanks; or one number throughout, where that can hardly be chance.
bool has_idle_diagonal(const MatrixShape& shape) {
  CsvReader rows = shape.rows;
  std::string_view first;
  bool blank = true;
  bool alike = shape.size > 3;
  for (std::size_t row = 0; row < 20 && next_matrix_row(rows); ++row) {
    const std::string_view cell = rows.cell(row + (shape.has_row_labels ? 1 : 0));
    if (row == 0) first = cell;
    blank = blank && (marks_no_road(cell) || cell.find_first_not_of("0.,e+") == std::string_view::npos);
    alike = alike && cell == first && is_entry(cell);
  }
  return blank || alike;
}

/// Then it is a matrix whatever its diagonal, and its columns may be in another order.
bool has_same_labels_twice(const MatrixShape& shape) {
  if (!shape.has_row_labels || shape.column_labels.empty()) return false;
  const std::set<std::string> labels(shape.column_labels.begin(), shape.column_labels.end());
  for (CsvReader rows = shape.rows; next_matrix_row(rows);) {
    if (!labels.contains(rows.text(0))) return false;
  }
  return labels.size() == shape.size;
}

/// Three cities in space, or with a running number, make a square too.
bool heads_coordinates(const MatrixShape& shape) {
  const auto is_axis = [](const std::string& label) { return metaopt::Label(label).has({"y", "lat", "latitude"}); };
  return shape.size == 3 && std::ranges::any_of(shape.column_labels, is_axis) && !has_same_labels_twice(shape);
}

/// "n", or "n n" or "n start".
bool is_count(const CsvReader& row) { return row.used() <= 2 && std::ranges::all_of(row.cells(), is_entry); }

/// Numbers as labels, along the top and down the side, look like a symmetric matrix's first city.
bool starts_with_labels(const MatrixShape& shape, const std::string& source, Header header) {
  CsvReader rows = shape.rows;
  next_matrix_row(rows);
  const std::vector<std::string_view> top = rows.cells();
  const bool counts_up = metaopt::detail::numbers_columns(rows, 1, rows.cell(1) == "0" ? 0 : 1);
  bool has_own_corner = top[0].empty();
  for (std::size_t at = 1; next_matrix_row(rows); ++at) {
    if (at >= top.size() || top[at] != rows.cell(0) || !metaopt::detail::is_amount(top[at])) return false;
    has_own_corner = has_own_corner && !rows.cell(at).empty();
  }
  if (header == Header::no || shape.size < 4) return false;
  if (has_own_corner || !counts_up || top[0].empty()) return has_own_corner || counts_up;
  refuse(source, "the first row and column may be labels; if so, give --header yes, and if not, --header no");
}

/// Takes the row above the distances as their labels, if it has as many. False if it is neither that nor a title.
bool take_labels(const CsvReader& above, MatrixShape& shape) {
  if (is_count(above)) return metaopt::parse_number<std::size_t>(above.cell(0)) == shape.size;
  const bool has_corner = shape.has_row_labels && above.used() == shape.size + 1;
  if (!has_corner && above.used() != shape.size) return !std::ranges::all_of(above.cells(), is_entry);
  for (std::size_t at = has_corner ? 1 : 0; at < above.used(); ++at) shape.column_labels.push_back(above.text(at));
  const bool counts_up =
      metaopt::detail::numbers_columns(above, 0, metaopt::parse_number<std::size_t>(above.cell(0)).value_or(0));
  // Numbers can be labels too, but must not be a row of distances.
  return shape.has_row_labels || counts_up || !std::ranges::all_of(above.cells(), is_entry);
}

}  // namespace

bool next_matrix_row(CsvReader& rows) {
  while (rows.next()) {
    if (!rows.looks_like_comment() || rows.may_be_marked_name() || (rows.cell(0) == "#" && !rows.has_blanks()))
      return true;
  }
  return false;
}

std::optional<MatrixShape> find_matrix(std::string_view text, const std::string& source, Header header) {
  constexpr std::size_t most_title_rows = 20;
  const CsvReader start(text, metaopt::detail::find_separator(text));
  std::vector<RowLook> looks;
  for (CsvReader rows = start; next_matrix_row(rows);) {
    if (rows.used() > most_matrix_cities + 1)
      refuse(source + ":" + std::to_string(rows.line()),
             "a matrix can have 10000 columns, and this row has more cells");
    if (looks.size() > most_matrix_cities + most_title_rows) return std::nullopt;
    looks.push_back({rows.cells().size(), rows.used(), is_entry(rows.cell(0))});
  }
  CsvReader above = start;
  std::optional<std::size_t> count;  // if a row further up gives one
  for (std::size_t first = 0; first <= most_title_rows && first + 3 <= looks.size(); ++first, next_matrix_row(above)) {
    const auto body = std::span(looks).subspan(first);
    const bool has_words = !std::ranges::all_of(body, &RowLook::starts_with_entry);
    for (const bool labelled : {false, true}) {
      MatrixShape shape{above, body.size(), labelled};
      if (count.value_or(shape.size) != shape.size || !is_square(body, labelled ? 1 : 0)) continue;
      if (first > 0 ? !take_labels(above, shape) : header == Header::yes) continue;
      if (heads_coordinates(shape) || !(has_same_labels_twice(shape) || has_idle_diagonal(shape))) continue;
      if (!labelled && shape.column_labels.empty() && starts_with_labels(shape, source, header)) continue;
      if (!labelled || has_words || !shape.column_labels.empty() || shape.size > 3) return shape;
    }
    if (first == 0 || !std::ranges::all_of(above.cells(), is_entry)) continue;
    if (!is_count(above)) break;  // a row of numbers is no title
    count = metaopt::parse_number<std::size_t>(above.cell(0));
  }
  return std::nullopt;
}

}  // namespace shared
