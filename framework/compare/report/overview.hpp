#pragma once

#include <string>
#include <vector>

#include "compare/statistics/analysis.hpp"
#include "report/table.hpp"

// What a report opens with, in the terminal and on the page.

namespace metaopt::compare {

/// A table with a row for each contender, the best first.
struct RankingTable {
  std::string title;
  std::string remark;
  report::Table rows;                   ///< the headings first; a row's second cell is the contender's name
  std::vector<std::size_t> contenders;  ///< of the rows after the headings
};

/// One for each instance, and then the mean ranks if there are several.
std::vector<RankingTable> ranking_tables(const Analysis& analysis);

}  // namespace metaopt::compare
