#pragma once

#include <metaopt/text_reader.hpp>
#include <string>
#include <vector>

#include "base/services.hpp"
#include "report/csv.hpp"
#include "report/named_values.hpp"

namespace metaopt::report {

/// A genome in a row of a CSV table: a cell for each value of a model's variables, or else one for all genes.
class SolutionCells {
 public:
  explicit SolutionCells(const abi::Problem& problem)
      : encoding_(problem.encoding()), names_(NamedValues::of(problem)) {
    if (names_) items_ = names_->items(encoding_.length());
  }

  /// As plain text.
  [[nodiscard]] std::vector<std::string> headings() const {
    if (!names_) return {"solution"};
    std::vector<std::string> all(items_.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = names_->name(items_[i]);
    return all;
  }

  void append(const void* genome, std::vector<std::string>& cells) const {
    for (const NamedValues::Item item : items_) {
      const std::string cell = value_cell(names_->value(genome, item));
      cells.push_back(trimmed(cell) == cell ? cell : '"' + cell + '"');  // so that its blanks are read back
    }
    if (names_) return;
    StringSink genes;
    encoding_.write(genome, genes);
    cells.push_back(value_cell(genes.text));
  }

 private:
  const abi::Encoding& encoding_;
  std::optional<NamedValues> names_;
  std::vector<NamedValues::Item> items_;
};

}  // namespace metaopt::report
