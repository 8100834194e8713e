#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "../operations/operations.hpp"

namespace declared {

/// The times at which a rule that reads one variable alone fails, such as "not across the lunch break".
class ClosedTimes {
 public:
  explicit ClosedTimes(const Network& network) : network_(network) {}

  struct Found {
    Index variable = none;
    std::vector<Range> spans = {};
  };

  /// Nothing if it reads more, or if finding them would take long.
  std::optional<Found> of(const Term& distance) {
    constexpr std::size_t most_nodes = 200;
    Found found;
    ranges_.clear();
    for (std::vector<Term> open{distance}; !open.empty() && ranges_.size() < most_nodes;) {
      const Index node = open.back().node;
      open.pop_back();
      if (node == none || !ranges_.try_emplace(node).second) continue;
      if (network_.is_variable(node) && std::exchange(found.variable, node) != none) return std::nullopt;
      open.insert(open.end(), network_.terms_of(node).begin(), network_.terms_of(node).end());
    }
    if (found.variable == none || ranges_.size() >= most_nodes || !network_.nodes[found.variable].is_whole)
      return std::nullopt;
    for (std::vector open{network_.nodes[found.variable].range}; !open.empty();) {
      const Range times = open.back();
      open.pop_back();
      work_ += ranges_.size();
      if (work_ > most_work) return std::nullopt;
      const Range range = distance_at(distance, times);
      if (range.low > 0) {
        const bool continues = !found.spans.empty() && found.spans.back().high + 1 == times.low;
        (continues ? found.spans.back() : found.spans.emplace_back(times)).high = times.high;
      } else if (range.high > 0) {
        const double middle = std::floor((times.low + times.high) / 2);
        open.insert(open.end(), {{middle + 1, times.high}, {times.low, middle}});
      }
    }
    return found;
  }

 private:
  static constexpr std::size_t most_work = 10'000'000;

  [[nodiscard]] Range range_of(const Term& term) const {
    if (term.is_constant()) return network_.range_of(term);
    const Range own = ranges_.at(term.node);
    if (own.is_fixed()) return Range::around({network_.value_at(term, own.low)});
    if (term.is_point() && !own.contains(network_.point_of(term))) return {term.offset, term.offset};
    return term.is_linear() ? own.scaled(term.weight, term.offset) : network_.range_of(term);
  }

  /// It is exact for one time.
  Range distance_at(const Term& distance, Range times) {
    for (auto& [index, range] : ranges_) {
      const Node& node = network_.nodes[index];
      operands_.clear();
      values_.clear();
      for (const Term& term : network_.terms_of(node)) values_.push_back(operands_.emplace_back(range_of(term)).low);
      range = network_.is_variable(index) ? times
              : times.is_fixed()          ? Range::around({value_of(network_, node, values_)})
                                          : bounds_of(network_, node, operands_);
    }
    return range_of(distance);
  }

  const Network& network_;
  std::map<Index, Range> ranges_;  ///< of the nodes that the rule reads
  std::vector<Range> operands_;
  std::vector<double> values_;
  std::size_t work_ = 0;
};

/// Sorts the spans, and joins those that touch.
inline void join_spans(std::vector<Range>& spans) {
  std::ranges::sort(spans, {}, &Range::low);
  std::vector<Range> joined;
  for (const Range span : spans) {
    if (joined.empty() || joined.back().high + 1 < span.low) joined.push_back(span);
    joined.back().high = std::max(joined.back().high, span.high);
  }
  spans = std::move(joined);
}

}  // namespace declared
