#include "matrix.hpp"

#include <map>
#include <numeric>

#include <metaopt/score.hpp>

#include "names.hpp"

namespace shared {
namespace {

/// Labels that are all different from the rows', as abbreviations are, say nothing of the order.
void order_columns_as_rows(Matrix& matrix, const std::vector<std::string>& labels, const std::string& source) {
  std::multimap<std::string, std::size_t> unmatched;
  for (std::size_t column = 0; column < matrix.size; ++column)
    unmatched.emplace(loose_spelling(labels[column]), column);
  std::vector<std::size_t> column_of(matrix.size);
  std::iota(column_of.begin(), column_of.end(), 0);
  for (std::size_t row = 0; row < matrix.size; ++row) {
    const auto [found, end] = unmatched.equal_range(loose_spelling(matrix.names[row]));
    if (found != end) column_of[row] = unmatched.extract(found).mapped();
  }
  if (std::ranges::is_sorted(column_of, std::less_equal())) return;
  if (!unmatched.empty())
    refuse(source, "the columns are in another order than the rows, and no row is called " +
                       metaopt::excerpt(labels[unmatched.begin()->second]));
  for (std::size_t row = 0; row < matrix.size; ++row) {
    const std::vector<double> as_read(&matrix.at(row, 0), &matrix.at(row, 0) + matrix.size);
    for (std::size_t column = 0; column < matrix.size; ++column) matrix.at(row, column) = as_read[column_of[column]];
  }
}

}  // namespace

std::optional<Matrix> read_matrix(std::string_view text, const std::string& source,
                                  const metaopt::TableOptions& options, double cross) {
  const std::optional<MatrixShape> shape =
      options.columns.empty() ? find_matrix(text, source, options.header) : std::nullopt;
  if (!shape) return std::nullopt;
  const std::size_t size = shape->size;
  const std::size_t labels = shape->has_row_labels ? 1 : 0;
  metaopt::require_memory(static_cast<double>(size * size * sizeof(double)), "a matrix of this size");
  metaopt::detail::NumberReader numbers(source, shape->rows.separator(), options.decimal);
  for (CsvReader row = shape->rows; !numbers.is_settled() && next_matrix_row(row);) {
    for (std::size_t column = 0; column < size; ++column) numbers.observe(row.cell(labels + column), row.line());
  }
  numbers.settle();
  Matrix matrix{size, {}, labels > 0 ? std::vector<std::string>() : shape->column_labels};
  matrix.entries.reserve(size * size);
  for (CsvReader row = shape->rows; next_matrix_row(row);) {
    if (labels > 0) matrix.names.push_back(row.text(0));
    for (std::size_t column = 0; column < size; ++column) {
      const std::string_view cell = row.cell(labels + column);
      matrix.entries.push_back(cell == "x" || cell == "X" ? cross
                               : marks_no_road(cell)      ? metaopt::infinity
                                                          : numbers.read(cell, "entry", row.line()));
    }
  }
  if (!matrix.names.empty() && metaopt::Label(matrix.names.back()).has_only({"total", "sum", "grand"}))
    refuse(source, "the last row and column are labelled as totals; remove or rename them");
  if (!shape->column_labels.empty() && shape->column_labels != matrix.names)
    order_columns_as_rows(matrix, shape->column_labels, source);
  return matrix;
}

}  // namespace shared
