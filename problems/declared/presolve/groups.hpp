#pragma once

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "../model.hpp"

namespace declared {

/// Finds the zeros and ones that spell one choice, so that local search can change it in one move.
class Groups {
 public:
  explicit Groups(Model& model)
      : model_(model), network_(model.network), limits_(*model.limits), is_taken_(network_.variables) {}

  void find(Index stated_nodes) {
    for (const Ordering& ordering : model_.orderings)
      std::fill_n(is_taken_.begin() + ordering.first, ordering.size, true);
    for (Index node = network_.variables; node < stated_nodes; ++node) {
      if (allows_one_at_most(node)) sums_.push_back(node);
    }
    std::ranges::stable_sort(sums_, {}, [&](Index sum) { return first_of(sum); });
    for (Index array = 0; array < model_.arrays.size(); ++array) group_along_an_axis(array);
    group_the_rest();
    std::ranges::sort(model_.groups, {}, [](const Group& group) { return group.members[0]; });
  }

 private:
  [[nodiscard]] Index first_of(Index sum) const { return network_.terms_of(sum)[0].node; }
  [[nodiscard]] bool is_bit(Index node) const {
    return network_.is_variable(node) && network_.nodes[node].is_whole &&
           Range{0, 1}.contains(network_.nodes[node].range);
  }

  [[nodiscard]] bool allows_one_at_most(Index node) const {
    const auto counts_a_bit = [&](const Term& term) {
      return term.is_linear() && term.weight == 1 && is_bit(term.node);
    };
    return network_.nodes[node].kind == Kind::sum && limits_[node].high <= 1 &&
           std::ranges::all_of(network_.terms_of(node), counts_a_bit);
  }

  /// The axis along which most lines need exactly one; of equals, the last.
  void group_along_an_axis(Index index) {
    const Array& array = model_.arrays[index];
    if (array.extents.size() < 2 || is_taken_[array.first]) return;
    std::vector<Group> best;
    const auto exact_share = [](const std::vector<Group>& lines) {
      return static_cast<double>(std::ranges::count(lines, false, &Group::may_be_empty)) /
             static_cast<double>(lines.size());
    };
    Index stride = 1;
    for (std::size_t axis = array.extents.size(); axis-- > 0; stride *= static_cast<Index>(array.extents[axis])) {
      std::vector<Group> lines = lines_of(index, axis, stride);
      if (!lines.empty() && (best.empty() || exact_share(lines) > exact_share(best))) best = std::move(lines);
    }
    for (Group& line : best) take(std::move(line));
  }

  /// None unless every line is a group.
  [[nodiscard]] std::vector<Group> lines_of(Index index, std::size_t axis, Index stride) const {
    const Array& array = model_.arrays[index];
    const auto length = static_cast<Index>(array.extents[axis]);
    const std::size_t last = array.extents.size() - 1;
    const auto columns = static_cast<Index>(array.extents[axis == last ? last - 1 : last]);
    std::vector<Group> lines;
    for (Index item = 0; length > 1 && item < array.size; ++item) {
      if (item / stride % length != 0) continue;
      Group line{{}, true, index, columns};
      for (Index step = 0; step < length; ++step) line.members.push_back(array.first + item + step * stride);
      if (!is_limited(line)) return {};
      lines.push_back(std::move(line));
    }
    return lines;
  }

  /// Also finds out whether it may be empty.
  [[nodiscard]] bool is_limited(Group& line) const {
    if (!std::ranges::all_of(line.members, [&](Index member) { return is_bit(member); })) return false;
    std::vector<Index> open = line.members;
    std::erase_if(open, [&](Index member) { return network_.nodes[member].range.is_fixed(); });
    line.may_be_empty = std::ranges::none_of(line.members, [&](Index member) { return limits_[member].low == 1; });
    if (std::ranges::count_if(line.members, [&](Index member) { return limits_[member].high == 1; }) < 2) return true;
    if (open.empty()) return false;
    for (const Index sum : std::ranges::equal_range(sums_, open[0], {}, [&](Index other) { return first_of(other); })) {
      if (!std::ranges::equal(network_.terms_of(sum), open, {}, &Term::node)) continue;
      line.may_be_empty = line.may_be_empty && limits_[sum].low == 0;
      return true;
    }
    return false;
  }

  void group_the_rest() {
    const auto merit = [&](Index sum) {
      const std::span<const Term> terms = network_.terms_of(sum);
      return std::tuple(limits_[sum].low, terms.back().node - terms.front().node < terms.size(), terms.size());
    };
    std::ranges::stable_sort(sums_, std::greater(), merit);
    for (const Index sum : sums_) {
      const std::span<const Term> terms = network_.terms_of(sum);
      const bool may_be_empty = limits_[sum].low == 0;
      if (may_be_empty && terms.size() < 3) continue;
      if (std::ranges::any_of(terms, [&](const Term& term) { return is_taken_[term.node]; })) continue;
      Group group{std::vector<Index>(terms.size()), may_be_empty};
      std::ranges::transform(terms, group.members.begin(), &Term::node);
      take(std::move(group));
    }
  }

  void take(Group group) {
    for (const Index member : group.members) is_taken_[member] = true;
    model_.groups.push_back(std::move(group));
  }

  Model& model_;
  const Network& network_;
  const Domains& limits_;
  std::vector<bool> is_taken_;
  std::vector<Index> sums_;  ///< that allow one at most
};

}  // namespace declared
