#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <metaopt/detail/tables/layout.hpp>
#include <metaopt/services.hpp>

namespace metaopt::detail {

/// Tells a spreadsheet's rows of sums from its data.
class Totals {
 public:
  explicit Totals(std::size_t columns) : all_(columns), section_(columns) {}

  /// A row's numbers are by column, with NaN where it has none.
  void add(const std::vector<double>& numbers) {
    bool counts = false;
    for (std::size_t at = 0; at < numbers.size(); ++at) {
      if (!std::islessgreater(numbers[at], 0)) continue;
      all_[at] += numbers[at];
      section_[at] += numbers[at];
      counts = true;
    }
    terms_ += counts ? 1 : 0;
  }

  /// Whether the row sums all those above, or those since the last such row. Refuses one that may or may not.
  bool is_total(const Layout& layout, const CsvReader& row, const std::vector<double>& numbers) {
    const std::size_t named = layout.column("name");
    const std::string_view name = row.cell(named == Layout::absent ? 0 : named);
    const bool is_text = named != Layout::absent || layout.columns[0].is_numeric || layout.columns[0].role == "skip";
    const Label label(is_text && !is_amount(name) ? name : "");
    const Label::Words words{"total",  "subtotal", "sum",  "summe", "gesamt",  "totale",
                             "totaal", "somme",    "suma", "soma",  "average", "mean"};
    const bool suggests_total = label.has(words);
    // A sheet shows its numbers rounded.
    const std::size_t sums = std::max(sums_in(all_, numbers, suggests_total ? 0.01 : 1e-9),
                                      sums_in(section_, numbers, suggests_total ? 0.01 : 1e-9));
    if (suggests_total && sums > 0) {
      warn(layout.where(row) + ": the row of totals is left out");
      std::ranges::fill(section_, 0);
      return true;
    }
    if (suggests_total && (label.size() == 1 || label.has({"sub", "grand"}) || !CsvReader(row).next()))
      layout.fail(row, "the row is labelled as a total, but is not the sum of those above; remove or rename it");
    const bool lacks_name = named != Layout::absent && name.empty();
    if (sums > 1 && ((lacks_name && terms_ > 1) || (terms_ > 2 && !CsvReader(row).next())))
      layout.fail(row, "the row equals the sum of those above; call it 'Total', or move it to the top if it is data");
    return false;
  }

 private:
  /// How many of the numbers are these sums; 0 unless all are.
  static std::size_t sums_in(const std::vector<double>& sums, const std::vector<double>& numbers, double tolerance) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < sums.size(); ++at) {
      if (std::abs(numbers[at] - sums[at]) > tolerance * std::abs(sums[at])) return 0;
      count += std::isnan(numbers[at]) || sums[at] == 0 ? 0 : 1;
    }
    return count;
  }

  std::size_t terms_ = 0;  ///< the rows that are not all zeros; the sum of two is often a third by chance
  std::vector<double> all_;
  std::vector<double> section_;  ///< since the last row of totals
};

}  // namespace metaopt::detail
