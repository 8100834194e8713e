#pragma once

#include <algorithm>
#include <vector>

#include "../model.hpp"
#include "statements.hpp"

namespace declared {

/// Finds the variables that stand for times: the starts of tasks, and what is compared with those, such as an end, a
/// milestone or a makespan.
class Events {
 public:
  Events(const Model& model, std::span<const Statement> statements, TimeSums& sums)
      : network_(model.network), sums_(sums), is_barred_(network_.nodes.size()) {
    for (const Statement& statement : statements) {
      for (std::size_t at = 0; at < statement.resource.size(); ++at) {
        if (at % 3 != 1) Network::mark(is_barred_, statement.resource[at]);
      }
    }
    network_.mark_operands(is_barred_);
    for (const Ordering& ordering : model.orderings)
      std::fill_n(is_barred_.begin() + ordering.first, ordering.size, true);
    for (const Group& group : model.groups) {
      for (const Index member : group.members) is_barred_[member] = true;
    }
    for (const Statement& statement : statements) {
      for (std::size_t at = 1; at < statement.resource.size(); at += 3) add_start(statement.resource[at]);
    }
    constexpr int most_rounds = 50;
    for (std::size_t round = 0, known = 0;
         round < most_rounds && std::exchange(known, variables.size()) < variables.size(); ++round) {
      sums.spread();
      for (const Statement& statement : statements) {
        for (const Statement::Way& way : statement.ways)
          std::ranges::for_each(way.excesses, [&](const Term& excess) { add_partners(excess); });
      }
    }
    sums.spread();
  }

  std::vector<Index> variables;

 private:
  [[nodiscard]] bool may_be_time(const Term& term) const {
    return sums_.is_variable(term) && !is_barred_[term.node] && network_.nodes[term.node].is_whole;
  }

  /// Of several variables, the widest.
  void add_widest(const TimeSums::Sum& sum, double weight, double least_width) {
    Index widest = none;
    for (const Term& term : sum) {
      if (!may_be_time(term) || term.weight != weight) continue;
      if (sums_.is_timed(term)) return;
      const double width = network_.nodes[term.node].range.width();
      if (width >= least_width) std::tie(widest, least_width) = std::pair(term.node, width);
    }
    if (widest != none) sums_.mark(variables.emplace_back(widest));
  }

  void add_start(const Term& start) { add_widest(sums_.sums_of(start)[0], 1, 0); }

  void add_partners(const Term& excess) {
    const auto is_timed = [&](const Term& term) { return sums_.is_timed(term); };
    for (const TimeSums::Sum& sum : sums_.sums_of(excess)) {
      const auto time = std::ranges::find_if(sum, is_timed);
      if (std::ranges::count_if(sum, is_timed) == 1 && sums_.is_variable(*time)) add_widest(sum, -time->weight, 2);
    }
  }

  const Network& network_;
  TimeSums& sums_;
  std::vector<bool> is_barred_;  ///< by node
};

}  // namespace declared
