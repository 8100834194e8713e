#include <map>
#include <numeric>
#include <utility>

#include <metaopt/score.hpp>

#include "files.hpp"
#include "matrix_shape.hpp"
#include "no_road.hpp"

namespace tsp {
namespace {

class MatrixReader {
 public:
  MatrixReader(MatrixShape shape, const std::string& source, const Reading& reading)
      : shape_(std::move(shape)),
        size_(shape_.size),
        source_(source),
        reading_(reading),
        numbers_(source, shape_.rows.separator(), reading.table.decimal) {}

  Instance read() {
    metaopt::require_memory(static_cast<double>(size_ * size_ * sizeof(double)), "the distance matrix");
    instance_.size = size_;
    instance_.matrix.resize(size_ * size_);
    settle_numbers();
    read_rows();
    if (!shape_.has_row_labels) {
      instance_.names = shape_.column_labels;
    } else if (!shape_.column_labels.empty()) {
      order_columns_as_rows();
    }
    for (std::size_t city = 0; city < size_; ++city) at(city, city) = 0;
    instance_.drop_plain_names();
    mirror_if_triangle();
    if (!reading_.no_road) warn_of_marks();
    instance_.use_metric(Metric::matrix);
    return std::move(instance_);
  }

 private:
  double& at(std::size_t from, std::size_t to) { return instance_.matrix[from * size_ + to]; }
  [[nodiscard]] std::string_view entry(const metaopt::detail::CsvReader& rows, std::size_t column) const {
    return rows.cell(column + (shape_.has_row_labels ? 1 : 0));
  }

  void settle_numbers() {
    for (metaopt::detail::CsvReader rows = shape_.rows; !numbers_.is_settled() && next_matrix_row(rows);) {
      for (std::size_t column = 0; column < size_; ++column) numbers_.observe(entry(rows, column), rows.line());
    }
    numbers_.settle();
  }

  void read_rows() {
    metaopt::detail::CsvReader rows = shape_.rows;
    for (std::size_t row = 0; next_matrix_row(rows); ++row) {
      if (shape_.has_row_labels) instance_.names.push_back(rows.text(0));
      for (std::size_t column = 0; column < size_; ++column) {
        const std::string_view cell = entry(rows, column);
        const double weight = marks_no_road(cell) ? metaopt::infinity : numbers_.read(cell, "distance", rows.line());
        const bool is_missing = means_no_road(weight, reading_.no_road);
        if (!is_missing && row != column && std::abs(weight) > greatest_weight) {
          throw metaopt::InputError(source_ + ":" + std::to_string(rows.line()) + ": the distance " +
                                    metaopt::excerpt(cell) +
                                    " is outside -1e11 to 1e11; if it means no road, give it as --no-road");
        }
        at(row, column) = is_missing ? metaopt::infinity : weight;
      }
    }
  }

  /// Labels that are all different from the rows', as abbreviations are, say nothing of the order.
  void order_columns_as_rows() {
    if (shape_.column_labels == instance_.names) return;
    std::multimap<std::string, std::size_t> unmatched;
    for (std::size_t column = 0; column < size_; ++column) {
      unmatched.emplace(metaopt::lower_case(shape_.column_labels[column]), column);
    }
    std::vector<std::size_t> column_of(size_);
    std::iota(column_of.begin(), column_of.end(), 0);
    bool has_moved = false;
    for (std::size_t city = 0; city < size_; ++city) {
      const std::string name = metaopt::lower_case(instance_.names[city]);
      const auto found = unmatched.lower_bound(name);
      if (found == unmatched.end() || found->first != name) continue;
      column_of[city] = found->second;
      has_moved = has_moved || found->second != city;
      unmatched.erase(found);
    }
    if (!has_moved) return;
    if (!unmatched.empty()) {
      throw metaopt::InputError(source_ + ": the columns are in another order than the rows, and no row is called " +
                                metaopt::excerpt(shape_.column_labels[unmatched.begin()->second]));
    }
    for (std::size_t row = 0; row < size_; ++row) {
      const std::vector<double> as_read(&at(row, 0), &at(row, 0) + size_);
      for (std::size_t city = 0; city < size_; ++city) at(row, city) = as_read[column_of[city]];
    }
  }

  /// A mileage chart leaves one half empty, and a program fills it with zeros.
  void mirror_if_triangle() {
    for (const bool lower_is_empty : {true, false}) {
      const auto half = [&](std::size_t high, std::size_t low, bool lower) -> double& {
        return lower ? at(high, low) : at(low, high);
      };
      const double filler = half(1, 0, lower_is_empty);
      bool is_empty = filler == 0 || filler == metaopt::infinity;
      for (std::size_t high = 1; high < size_ && is_empty; ++high) {
        for (std::size_t low = 0; low < high; ++low) is_empty = is_empty && half(high, low, lower_is_empty) == filler;
      }
      if (!is_empty) continue;
      for (std::size_t high = 1; high < size_; ++high) {
        for (std::size_t low = 0; low < high; ++low) half(high, low, lower_is_empty) = half(high, low, !lower_is_empty);
      }
      instance_.layout = "one triangle, taken for both directions";
      return;
    }
  }

  void warn_of_marks() {
    for (const int mark : {0, -1}) {
      const std::size_t on_diagonal = mark == 0 ? size_ : 0;
      if (std::cmp_equal(std::ranges::count(instance_.matrix, mark), on_diagonal)) continue;
      metaopt::warn(source_ + ": " + std::to_string(mark) + " is taken as a distance between two cities; if it " +
                    "means that there is no road, give --no-road=" + std::to_string(mark));
    }
  }

  MatrixShape shape_;
  std::size_t size_;
  const std::string& source_;
  const Reading& reading_;
  metaopt::detail::NumberReader numbers_;
  Instance instance_;
};

}  // namespace

std::optional<Instance> read_matrix(std::string_view text, const std::string& source, const Reading& reading) {
  std::optional<MatrixShape> shape = find_matrix(text, source, reading.table.header);
  if (!shape) return std::nullopt;
  return MatrixReader(std::move(*shape), source, reading).read();
}

}  // namespace tsp
