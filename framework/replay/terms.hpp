#pragma once

#include <metaopt/abi/narration.hpp>
#include <optional>
#include <string>
#include <vector>

#include "report/named_values.hpp"
#include "report/objective.hpp"

namespace metaopt::replay {

/// Puts genes, choices and moves into words: a model's names, else the problem's own words, else "gene 3 = 5".
/// Positions count from 1.
class Terms {
 public:
  /// A log's lines are read by scripts too, so they are alike for all problems.
  enum class Style { genes, problems_words };

  Terms(const abi::Problem& problem, Style style);

  /// Nothing unless the problem has named variables.
  [[nodiscard]] const std::optional<report::NamedValues>& names() const { return names_; }
  /// Whether a choice's value is the gene itself, as in the SDK's encodings.
  [[nodiscard]] bool choices_are_genes() const { return shown_for_zero_.has_value(); }
  /// Whether a change is more than the genes that differ, as on a round trip.
  [[nodiscard]] bool describes_changes() const { return words_ != nullptr && words_->describes_changes(); }

  /// How many genes a page lists. It has more room for a table, which is drawn as a grid.
  [[nodiscard]] std::size_t most_listed() const { return most_listed_; }

  /// The one score that a page shows is the objective, or the violation if a model has none.
  [[nodiscard]] double figure(Score score) const;
  [[nodiscard]] bool figure_is_violation() const { return objective_.is_absent; }
  [[nodiscard]] std::string figure_name() const { return objective_.is_absent ? "violation" : objective_.name; }
  /// Such as "attacking pairs"; mostly empty.
  [[nodiscard]] const std::string& figure_meaning() const { return objective_.meaning; }
  /// "objective 3", with the violation if there is one.
  [[nodiscard]] std::string score_text(Score score) const;

  /// A choice's value as the genes show it.
  [[nodiscard]] base::Datum shown(Choice choice) const;
  /// The first so many genes as people see them. A model lists its variables in the order of their declaration.
  [[nodiscard]] std::vector<std::string> genes(const void* genome, std::size_t most) const;

  [[nodiscard]] std::string position_text(std::size_t position) const;
  [[nodiscard]] std::string value_text(Choice choice) const;
  [[nodiscard]] std::string choice_text(Choice choice) const;
  /// `before` is null if it is not known.
  [[nodiscard]] std::string move_text(const Move& move, const void* before, const void* after) const;
  /// The move that leads back from `after` to `before`.
  [[nodiscard]] std::string undoing_text(const Move& move, const void* before, const void* after) const;
  /// Whether the problem takes two genomes for one solution.
  [[nodiscard]] bool is_same_solution(const void* one, const void* other) const;
  /// The problem's picture of a change, if it draws any.
  [[nodiscard]] std::string change_svg(const void* before, const void* after) const;

 private:
  [[nodiscard]] std::string kind_text(const Move& move) const;
  [[nodiscard]] std::vector<std::size_t> changed_positions(const Move& move, const void* before,
                                                           const void* after) const;
  [[nodiscard]] std::string changes_text(const std::vector<std::size_t>& positions, const void* genome) const;

  const abi::Problem& problem_;
  Style style_;
  const abi::Encoding& encoding_;
  std::optional<report::NamedValues> names_;
  const abi::Words* words_;
  report::ObjectiveWords objective_;
  std::optional<int> shown_for_zero_;  ///< if a choice's value is a gene
  std::size_t most_listed_ = 100;
};

/// With 12 digits.
std::string number_text(double value);

}  // namespace metaopt::replay
