#pragma once

#include "tune/final_test.hpp"
#include "tune/influence.hpp"
#include "tune/races.hpp"

// What the terminal and the page both say, as plain text.

namespace metaopt::tune {

/// Within the tuning's folder: the comparison that is its final test.
inline constexpr auto test_folder = "test";

inline constexpr auto influence_text =
    "An importance of 30% means that 30% more of all runs beat a setting if that parameter has its worst value than "
    "if it has its best. It is an estimate, and up to about 10% may be chance.";

struct Findings {
  Findings(const compare::Experiment& of, const Space& within, const Races& races, const compare::Runs& all,
           bool is_unseen);

  /// Whether there is a winner, and it is another SPEC than the defaults.
  [[nodiscard]] bool needs_test() const { return !leaders.empty() && leaders.front()->setting.spec != space.defaults; }
  [[nodiscard]] bool is_complete() const {
    return needs_test() ? test.has_value() : !leaders.empty() && races_are_over;
  }

  [[nodiscard]] std::string design_text() const;
  [[nodiscard]] std::string verdict_text() const;
  /// These have their headings first.
  [[nodiscard]] report::Table influence_rows() const;
  [[nodiscard]] report::Table leader_rows() const;
  [[nodiscard]] std::vector<std::string> cautions() const;

  const compare::Experiment& experiment;
  const Space& space;
  const Scoreboard& board;
  const compare::Runs& runs;
  bool tests_unseen;
  bool races_are_over = false;
  std::vector<const Candidate*> leaders;  ///< the winner first; none if no run has given a result
  std::vector<Influence> influences;
  std::optional<FinalTest> test;  ///< unless it was interrupted
};

}  // namespace metaopt::tune
