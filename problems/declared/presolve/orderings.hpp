#pragma once

#include <algorithm>
#include <iterator>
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
        model_.orderings.push_back({first, size, circuits_.contains({first, size})});
        std::vector<Term> terms;
        for (Index item = 0; is_declared && item < size; ++item) terms.push_back(Term::of(first + item));
        if (is_declared) imply_different(terms);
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
    Range values;
    std::vector<Term> terms;
    for (const Index member : clique) {
      values = values.joined(network_.nodes[member].range);
      terms.push_back(Term::of(member));
    }
    if (clique.size() < 3 || values.width() > static_cast<double>(clique.size())) return;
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
