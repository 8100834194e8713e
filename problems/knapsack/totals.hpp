#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include <metaopt/table_reader.hpp>

namespace knapsack {

/// Tells a spreadsheet's rows of sums from its items.
class Totals {
 public:
  explicit Totals(const metaopt::TableReader& table) : table_(table) {}

  void add_item(double profit, double weight) {
    for (Sums* sums : {&all_, &section_}) *sums = {sums->profit + profit, sums->weight + weight, sums->items + 1};
  }

  /// Whether the table's current row sums all the items above, or those since the last such row.
  bool is_total(double profit, double weight) {
    const auto sums = [&](std::size_t least_items, double tolerance) {
      return std::ranges::any_of(std::array{all_, section_}, [&](const Sums& sum) {
        return sum.items >= least_items && std::abs(profit - sum.profit) <= tolerance * sum.profit &&
               std::abs(weight - sum.weight) <= tolerance * sum.weight;
      });
    };
    std::size_t numbers = 0;
    bool named = false;
    bool total_only = false;
    bool mentions_total = false;
    for (const std::string_view cell : table_.rows().cells()) {
      if (cell.empty()) continue;
      if (metaopt::detail::is_amount(cell)) {
        named = named || ++numbers > 2;
        continue;
      }
      const metaopt::Label label(cell);
      const bool mentions = label.has({"total", "subtotal", "sum"});
      named = true;
      mentions_total = mentions_total || mentions;
      total_only = total_only || (mentions && label.has_only({"total", "subtotal", "sum", "sub", "grand"}));
    }
    const auto warn = [&](const char* text) { metaopt::warn(table_.where() + ": " + text); };
    if (mentions_total && sums(1, 0.01)) {  // a sheet shows its items rounded
      warn("the row of totals is not taken as an item");
      section_ = {};
      return true;
    }
    if (total_only)
      table_.fail("the row is labelled as a total, but is not the sum of the items above; remove or rename it");
    if (mentions_total) {
      warn("the row's name suggests a total, but it is not the sum above, so it is taken as an item");
    } else if (profit + weight > 0 && sums(2, 1e-9)) {
      if (!named && all_named_) {
        table_.fail(
            "the row has no name and equals the sum of the items above; call it 'Total', or name it if it is an item");
      }
      if (!named || !metaopt::detail::CsvReader(table_.rows()).next()) {
        warn("the row equals the sum of the items above, but is taken as an item; if it is a total, remove it");
      }
    }
    all_named_ = all_named_ && named;
    return false;
  }

 private:
  struct Sums {
    double profit = 0;
    double weight = 0;
    std::size_t items = 0;
  };

  const metaopt::TableReader& table_;
  Sums all_;
  Sums section_;  ///< since the last row of totals
  bool all_named_ = true;
};

}  // namespace knapsack
