#pragma once

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "builder.hpp"
#include "limits.hpp"

namespace declared {

/// Finds the sets of variables that must all differ, and among them the permutations.
class Orderings {
 public:
  Orderings(Model& model, Builder& builder) : model_(model), network_(model.network), builder_(builder) {}

  void find(bool finds_permutations) {
    const auto stated = static_cast<Index>(network_.nodes.size());
    join_pairs();
    join_counts(stated);
    for (Index node = network_.variables; node < stated; ++node) {
      const Kind kind = network_.nodes[node].kind;
      if ((kind != Kind::repeats && kind != Kind::circuit_gap) || (*model_.limits)[node].high > 0) continue;
      const std::vector<Term> terms(network_.terms_of(node).begin(), network_.terms_of(node).end());
      note_row(terms, kind == Kind::circuit_gap);
      if (kind == Kind::circuit_gap) imply_different(terms);
    }
    for (Array& array : model_.arrays) {
      const bool is_declared = array.permutation_size > 0;
      if (!is_declared && finds_permutations) array.permutation_size = permutation_size_of(array);
      const Index size = array.permutation_size;
      for (Index first = array.first; size > 0 && first < array.first + array.size; first += size) {
        model_.orderings.push_back({first, size, circuits_.contains({first, size}), network_.nodes[first].range.low});
        std::vector<Term> terms;
        for (Index item = 0; is_declared && item < size; ++item) terms.push_back(Term::of(first + item));
        if (is_declared && model_.folds.set_with(first) == nullptr) imply_different(terms);
      }
    }
  }

 private:
  using Row = std::pair<Index, Index>;  // the first variable, and how many

  void imply_different(std::vector<Term> terms) {
    model_.implied.push_back({builder_.apply(Kind::repeats, std::move(terms))});
  }

  void note_row(std::span<const Term> terms, bool is_circuit) {
    const auto is_like_first = [&](const Term& term) {
      return term.is_linear() && term.weight == terms[0].weight && term.offset == terms[0].offset;
    };
    if (!std::ranges::all_of(terms, is_like_first)) return;
    std::vector<Index> nodes(terms.size());
    std::ranges::transform(terms, nodes.begin(), &Term::node);
    const bool is_in_order = std::ranges::is_sorted(nodes);
    std::ranges::sort(nodes);
    if (std::ranges::adjacent_find(nodes, [](Index one, Index next) { return next != one + 1; }) != nodes.end()) return;
    const Row row{nodes[0], nodes.size()};
    rows_.insert(row);
    if (is_circuit && is_in_order && network_.range_of(terms[0]).low == 0 && terms[0].weight == 1)
      circuits_.insert(row);
  }

  /// The whole array, or each of its rows.
  [[nodiscard]] Index permutation_size_of(const Array& array) const {
    const Node& first = network_.nodes[array.first];
    const auto differs = [&](const Node& other) { return other.range != first.range; };
    if (!array.may_be_permuted ||
        std::ranges::any_of(std::span(network_.nodes).subspan(array.first, array.size), differs))
      return 0;
    if (first.range.width() < 2 || first.range.width() >= array.size) return 0;
    const auto size = static_cast<Index>(first.range.width()) + 1;
    for (Index item = 0; item < array.size; item += size) {
      if (item + size > array.size || !rows_.contains({array.first + item, size})) return 0;
    }
    return size;
  }

  /// Covers the pairs that must differ with cliques. One that needs nearly all its values prunes more than its pairs.
  void join_pairs() {
    constexpr std::size_t most_steps = 20'000'000;
    std::vector<std::vector<Index>> others;
    for (Index node = network_.variables; node < network_.nodes.size(); ++node) {
      if (!keeps_two_apart(model_, node)) continue;
      others.resize(network_.variables);
      const std::span<const Term> terms = network_.terms_of(node);
      for (const std::size_t i : {0, 1}) others[terms[i].node].push_back(terms[1 - i].node);
    }
    for (std::vector<Index>& list : others) std::ranges::sort(list);
    std::vector<std::vector<Index>> uncovered = others;
    for (Index variable = 0; variable < others.size(); ++variable) {
      while (!uncovered[variable].empty() && steps_ < most_steps) {
        const std::vector<Index> clique = grow_clique(others, variable, uncovered[variable].front());
        for (const Index member : clique) {
          steps_ += uncovered[member].size();
          std::erase_if(uncovered[member], [&](Index other) { return std::ranges::binary_search(clique, other); });
        }
        imply_if_tight(clique);
      }
    }
  }

  /// Variables differ if each of their values is there at most once, or if they must have as many values as they are.
  void join_counts(Index stated) {
    struct Values {
      std::set<double> at_most_once;
      std::set<double> at_least_once;
    };
    std::map<std::vector<Index>, Values> counted;
    for (Index node = network_.variables; node < stated; ++node) {
      const Range limits = (*model_.limits)[node];
      const bool is_sum = network_.nodes[node].kind == Kind::sum;
      const bool at_most_once = is_sum && limits.high <= 1;
      // The least distance from the value is how `any` is stated.
      const bool at_least_once =
          is_sum ? limits.low >= 1 : network_.nodes[node].kind == Kind::minimum && limits.high <= 0;
      if (!at_most_once && !at_least_once) continue;
      const std::span<const Term> terms = network_.terms_of(node);
      const auto wanted = [&](const Term& term) { return is_sum ? counted_value(term) : only_zero(term); };
      const std::optional<double> value = wanted(terms[0]);
      if (!value || !std::ranges::all_of(terms, [&](const Term& term) { return wanted(term) == value; })) continue;
      std::set<Index> members;
      for (const Term& term : terms) members.insert(term.node);
      Values& values = counted[{members.begin(), members.end()}];
      if (at_most_once) values.at_most_once.insert(*value);
      if (at_least_once) values.at_least_once.insert(*value);
    }
    for (const auto& [members, values] : counted) {
      if (values.at_least_once.size() >= members.size() ||
          static_cast<double>(values.at_most_once.size()) > values_of(members).width())
        imply_if_tight(members);
    }
  }

  /// Of a term that is 1 at one value of a variable, and otherwise 0.
  [[nodiscard]] std::optional<double> counted_value(const Term& term) const {
    if (!term.is_point() || term.weight != 1 || !network_.is_variable(term.node)) return {};
    return network_.point_of(term);
  }

  /// Of a term that is above 0 at all values of a variable but one.
  [[nodiscard]] std::optional<double> only_zero(const Term& term) const {
    constexpr double most_values = 256;
    if (!network_.is_variable(term.node)) return {};
    const Node& variable = network_.nodes[term.node];
    if (!variable.is_whole || variable.range.width() >= most_values) return {};
    std::vector<double> zeros;
    for (int step = 0; step <= variable.range.width(); ++step) {
      if (network_.value_at(term, variable.range.low + step) <= 0) zeros.push_back(variable.range.low + step);
    }
    return zeros.size() == 1 ? std::optional(zeros[0]) : std::nullopt;
  }

  [[nodiscard]] Range values_of(std::span<const Index> variables) const {
    Range values;
    for (const Index variable : variables) values = values.joined(network_.nodes[variable].range);
    return values;
  }

  std::vector<Index> grow_clique(const std::vector<std::vector<Index>>& others, Index first, Index second) {
    std::vector<Index> clique{first};
    std::vector<Index> open = others[first];
    for (Index next = second; next != none; next = open.empty() ? none : open.front()) {
      clique.push_back(next);
      steps_ += open.size() + others[next].size();
      std::vector<Index> common;
      std::ranges::set_intersection(open, others[next], std::back_inserter(common));
      open = std::move(common);
    }
    std::ranges::sort(clique);
    return clique;
  }

  void imply_if_tight(std::span<const Index> clique) {
    if (clique.size() < 3 || values_of(clique).width() > static_cast<double>(clique.size())) return;
    std::vector<Term> terms(clique.size());
    std::ranges::transform(clique, terms.begin(), Term::of);
    note_row(terms, false);
    imply_different(std::move(terms));
  }

  Model& model_;
  const Network& network_;
  Builder& builder_;
  std::set<Row> rows_;  ///< that all differ
  std::set<Row> circuits_;
  std::size_t steps_ = 0;
};

}  // namespace declared
