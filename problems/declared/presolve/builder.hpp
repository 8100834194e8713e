#pragma once

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "../operations/operations.hpp"
#include "interned.hpp"

namespace declared {

/// Adds to a network, and brings what it is given to one form: constants are folded, a function of one node with few
/// values is a term, logic on zeros and ones is a sum, and equal nodes are one.
class Builder {
 public:
  explicit Builder(Network& network) : network_(network) {}

  [[nodiscard]] const Network& network() const { return network_; }

  Term sum(std::vector<Term> terms) {
    double offset = 0;
    for (Term& term : terms) offset += std::exchange(term.offset, 0);
    std::erase_if(terms, [](const Term& term) { return term.is_constant(); });
    merge_terms_by_node(terms, offset);
    if (terms.size() < 2) return terms.empty() ? Term::constant(offset) : terms[0].plus(offset);
    const double factor = std::copysign(common_divisor(terms), terms[0].weight);
    for (Term& term : terms) term.weight /= factor;
    return add_node(Kind::sum, terms).scaled(factor, offset);
  }
  Term difference(const Term& one, const Term& other) { return sum({one, other.scaled(-1)}); }

  /// The sum of distances, which is exactly 0 if they all are.
  Term total(std::vector<Term> distances) {
    return are_whole(distances) ? sum(std::move(distances)) : apply(Kind::total, std::move(distances));
  }

  Term maximum(const Term& one, const Term& other) { return apply(Kind::maximum, {one, other}); }
  Term minimum(const Term& one, const Term& other) { return apply(Kind::minimum, {one, other}); }
  Term above_zero(const Term& term) { return maximum(Term::constant(0), term); }
  Term clamped(const Term& term, Range range) {
    return minimum(maximum(term, Term::constant(range.low)), Term::constant(range.high));
  }
  static Term negated(const Term& truth) { return truth.scaled(-1, 1); }

  /// 1 where a whole term has this value, and otherwise 0.
  Term equals(const Term& term, double number) {
    if (!network_.range_of(term).contains(number)) return Term::constant(0);
    if (term.is_constant()) return Term::constant(1);
    const auto matches = [&](double value) { return value == number ? 1.0 : 0.0; };
    const Range range = network_.nodes[term.node].range;
    if (!term.is_linear() || range.width() < 2) {
      if (is_worth_a_table(term) || !term.is_linear()) return mapped(term, matches);
    }
    const double value = (number - term.offset) / term.weight;
    if (!is_whole(value)) return Term::constant(0);
    if (range.width() < 0x1p30) return Term::point(term.node, value - range.low);
    return apply(Kind::at_most_zero, {apply(Kind::absolute, {term.plus(-number)})});
  }

  /// cells[index], for an index that lies within them. `key` is the same only for the same cells.
  Term entry(const Term& index, std::span<const double> cells, std::uint64_t key) {
    const auto at = [&](double place) { return cells[static_cast<std::size_t>(place)]; };
    if (!index.is_linear()) return mapped(index, at);
    // Many indices with one range share a table, which is then made once.
    const Range range = network_.nodes[index.node].range;
    const auto [known, is_new] = entries_.try_emplace({key, index.weight, index.offset, range.low, range.high});
    if (is_new) known->second = mapped(index, at);
    Term term = known->second;
    if (!term.is_constant()) term.node = index.node;
    return term;
  }

  /// `rows` is the table of a mismatch.
  Term apply(Kind kind, std::vector<Term> operands, Index rows = none) {
    if (kind == Kind::sum) return sum(std::move(operands));
    if (kind == Kind::minimum || kind == Kind::maximum) drop_beaten(kind, operands);
    if (kind == Kind::minimum) cut_to_truths(operands);
    if (const std::optional<Term> simpler = simplified(kind, operands)) return *simpler;
    if (const std::optional<Term> function = as_function_of_one_node({.kind = kind, .rows = rows}, operands))
      return *function;
    return add_node(kind, operands, rows);
  }

  Index add_table(std::span<const double> cells) {
    std::uint64_t hash = 0;
    for (const double cell : cells) hash = mixed(hash, cell);
    const auto is_it = [&](Index table) { return std::ranges::equal(network_.cells_of(table), cells); };
    const Index found = tables_.find_or_add(hash, static_cast<Index>(network_.tables.size()), is_it);
    if (found < network_.tables.size()) return found;
    const auto [low, high] = std::ranges::minmax(cells);
    network_.tables.push_back({static_cast<Index>(network_.cells.size()),
                               static_cast<Index>(cells.size()),
                               {low, high},
                               std::ranges::all_of(cells, is_whole),
                               !std::ranges::is_sorted(cells, std::greater()),
                               !std::ranges::is_sorted(cells)});
    network_.cells.insert(network_.cells.end(), cells.begin(), cells.end());
    return found;
  }

 private:
  static constexpr std::size_t widest_extreme = 16;  // so that a change costs few comparisons

  static std::uint64_t mixed(std::uint64_t hash, double number) {
    return (std::rotl(hash, 23) ^ std::bit_cast<std::uint64_t>(number + 0.0)) * 0x9e3779b97f4a7c15;
  }

  /// Whether `from` plus the step to `to` would round `to` away. A tiny distance must not turn into 0.
  static bool swamps(double from, double to) {
    return to != 0 && std::abs(to) < 0x1p-30 * std::abs(from) && !is_whole(to);
  }

  [[nodiscard]] bool are_whole(std::span<const Term> terms) const {
    return std::ranges::all_of(terms, [&](const Term& term) { return network_.is_whole(term); });
  }
  [[nodiscard]] bool are_truths(std::span<const Term> terms) const {
    const auto is_truth = [&](const Term& term) { return Range{0, 1}.contains(network_.range_of(term)); };
    return are_whole(terms) && std::ranges::all_of(terms, is_truth);
  }

  [[nodiscard]] double common_divisor(std::span<const Term> terms) const {
    if (!are_whole(terms)) return 1;
    std::int64_t divisor = 0;
    for (const Term& term : terms) divisor = std::gcd(divisor, static_cast<std::int64_t>(term.weight));
    return static_cast<double>(divisor);
  }

  /// Once a model has had its share of cells, only very short tables are made.
  [[nodiscard]] bool is_worth_a_table(const Term& term, std::size_t uses = 1) const {
    const Node& node = network_.nodes[term.node];
    const std::size_t most = cells_computed_ < 20'000'000 && network_.cells.size() < 2'000'000 ? 256 : 4;
    return node.is_whole && node.range.width() < static_cast<double>(std::max(most, 4 * uses));
  }

  /// function(term), for a constant, a point, or a node that has a table's worth of values.
  template <class Function>
  Term mapped(const Term& term, const Function& function) {
    if (term.is_constant()) return Term::constant(function(term.offset));
    if (!term.is_point())
      return tabulated(term.node, [&](double value) { return function(network_.value_at(term, value)); });
    const double elsewhere = function(term.offset);
    return Term{term.node, term.shape, 1, 0}.scaled(function(term.offset + term.weight) - elsewhere, elsewhere);
  }

  template <class Function>
  Term tabulated(Index node, const Function& function) {
    const Range range = network_.nodes[node].range;
    std::vector<double> cells(static_cast<std::size_t>(range.width()) + 1);
    for (std::size_t place = 0; place < cells.size(); ++place)
      cells[place] = function(range.low + static_cast<double>(place));
    return term_with(node, cells);
  }

  /// The simplest term that has these values. A cell of 0 stays exactly 0.
  Term term_with(Index node, std::span<const double> cells) {
    cells_computed_ += cells.size();
    const double low = network_.nodes[node].range.low;
    const double slope = cells.size() > 1 ? cells[1] - cells[0] : 0;
    const auto bends = [&](double cell, double next) { return next - cell != slope; };
    const bool is_exact = slope == 0 || (cells.size() == 2 && low == 0 && !swamps(cells[0], cells[1])) ||
                          (std::ranges::all_of(cells, is_whole) && std::abs(slope * low) < 0x1p50);
    if (is_exact && std::ranges::adjacent_find(cells, bends) == cells.end())
      return Term::of(node).scaled(slope, cells[0] - slope * low);
    const double usual = cells.size() > 2 && cells[1] == cells[2] ? cells[1] : cells[0];
    if (static_cast<std::size_t>(std::ranges::count(cells, usual)) + 1 == cells.size()) {
      const auto odd = std::ranges::find_if(cells, [&](double cell) { return cell != usual; });
      if (!swamps(usual, *odd))
        return Term::point(node, static_cast<double>(odd - cells.begin())).scaled(*odd - usual, usual);
    }
    return {node, static_cast<std::int32_t>(add_table(cells)), 1, 0};
  }

  void merge_terms_by_node(std::vector<Term>& terms, double& offset) {
    const auto key = [](const Term& term) { return std::pair(term.node, term.shape); };
    if (!std::ranges::is_sorted(terms, {}, key)) std::ranges::stable_sort(terms, {}, key);
    std::size_t kept = 0;
    for (std::size_t first = 0, end = 0; first < terms.size(); first = end) {
      while (end < terms.size() && terms[end].node == terms[first].node) ++end;
      if (terms[first].shape != terms[end - 1].shape && is_worth_a_table(terms[first], end - first)) {
        terms[end - 1] = table_of_sum(std::span(terms).subspan(first, end - first));
        offset += std::exchange(terms[end - 1].offset, 0);
        first = end - 1;
      }
      for (std::size_t i = first; i < end; ++i) {
        const bool joins_next = i + 1 < end && terms[i + 1].shape == terms[i].shape;
        if (joins_next) terms[i + 1].weight += terms[i].weight;
        if (!joins_next && terms[i].weight != 0) terms[kept++] = terms[i];
      }
    }
    terms.resize(kept);
  }

  Term table_of_sum(std::span<const Term> terms) {
    const Range range = network_.nodes[terms[0].node].range;
    std::vector<double> cells(static_cast<std::size_t>(range.width()) + 1);
    for (const Term& term : terms) {
      if (term.is_point()) cells[static_cast<std::size_t>(term.place())] += term.weight;
      for (std::size_t place = 0; !term.is_point() && place < cells.size(); ++place) {
        cells[place] += network_.value_at(term, range.low + static_cast<double>(place));
      }
    }
    return term_with(terms[0].node, cells);
  }

  /// Drops the operands that can never be the greatest, or the least.
  void drop_beaten(Kind kind, std::vector<Term>& operands) const {
    const auto turned = [&](const Term& term) {
      return network_.range_of(term).scaled(kind == Kind::maximum ? 1 : -1);
    };
    const auto surest = std::ranges::max_element(
        operands, {}, [&](const Term& term) { return std::pair(turned(term).low, turned(term).high); });
    const Term kept = *surest;
    operands.erase(surest);
    std::erase_if(operands, [&](const Term& term) { return term == kept || turned(term).high <= turned(kept).low; });
    operands.insert(operands.begin(), kept);
  }

  /// The least of some distances, of which one is at most 1, is the same if each is cut to 1. It then becomes a sum.
  void cut_to_truths(std::vector<Term>& operands) {
    const auto is_truth = [&](const Term& term) { return are_truths({&term, 1}); };
    const auto can_be_cut = [&](const Term& term) {
      return network_.is_whole(term) && network_.range_of(term).low == 0 &&
             (is_truth(term) || term.is_point() || is_worth_a_table(term));
    };
    if (std::ranges::none_of(operands, is_truth) || !std::ranges::all_of(operands, can_be_cut)) return;
    for (Term& term : operands) {
      if (!is_truth(term)) term = mapped(term, [](double distance) { return std::min(distance, 1.0); });
    }
  }

  std::optional<Term> simplified(Kind kind, std::vector<Term>& operands) {
    const auto count = static_cast<double>(operands.size());
    switch (kind) {
      case Kind::multiply:
        if (operands[0].is_constant()) return operands[1].scaled(operands[0].offset);
        if (operands[1].is_constant()) return operands[0].scaled(operands[1].offset);
        if (are_truths(operands)) return apply(Kind::minimum, operands);
        if (operands[0] == operands[1]) operands[0] = operands[1] = apply(Kind::absolute, {operands[0]});
        return {};
      case Kind::divide:
        if (!operands[1].is_constant()) return {};
        return operands[0].scaled(operands[1].offset == 0 ? 0 : 1 / operands[1].offset);
      case Kind::floor_divide:
        return operands[1] == Term::constant(1) ? std::optional(operands[0]) : std::nullopt;
      case Kind::minimum:
      case Kind::maximum:
        if (operands.size() == 1) return operands[0];
        if (are_truths(operands))
          return kind == Kind::minimum ? equals(sum(operands), count) : negated(equals(sum(operands), 0));
        if (operands.size() <= widest_extreme) return {};
        return apply(kind, extremes_of_parts(kind, operands));
      case Kind::absolute:
        if (network_.range_of(operands[0]).low >= 0) return operands[0];
        if (network_.range_of(operands[0]).high <= 0) return operands[0].scaled(-1);
        return {};
      case Kind::select:
        if (operands[0].is_constant()) return operands[1 + static_cast<std::size_t>(operands[0].offset)];
        if (operands.size() != 3 || !operands[1].is_constant() || !operands[2].is_constant()) return {};
        if (swamps(operands[1].offset, operands[2].offset)) return {};
        return operands[0].scaled(operands[2].offset - operands[1].offset, operands[1].offset);
      default:
        return {};
    }
  }

  std::vector<Term> extremes_of_parts(Kind kind, std::span<const Term> operands) {
    std::vector<Term> parts;
    for (std::size_t first = 0; first < operands.size(); first += widest_extreme) {
      const std::span<const Term> part = operands.subspan(first, std::min(widest_extreme, operands.size() - first));
      parts.push_back(apply(kind, {part.begin(), part.end()}));
    }
    return parts;
  }

  std::optional<Term> as_function_of_one_node(const Node& made, std::span<const Term> operands) {
    Term open;
    bool is_one_point = true;
    for (const Term& operand : operands) {
      if (operand.is_constant()) continue;
      if (!open.is_constant() && operand.node != open.node) return {};
      is_one_point = is_one_point && operand.is_point() && (open.is_constant() || operand.shape == open.shape);
      open = operand;
    }
    std::vector<double> values(operands.size());
    const auto result = [&](const auto& shape_of) {
      std::ranges::transform(operands, values.begin(), [&](const Term& term) {
        return term.is_constant() ? term.offset : term.offset + term.weight * shape_of(term);
      });
      return value_of(network_, made, values);
    };
    if (is_one_point) {
      const double elsewhere = result([](const Term& /*term*/) { return 0; });
      const double there = result([](const Term& /*term*/) { return 1; });
      if (!swamps(elsewhere, there)) return Term{open.node, open.shape, 1, 0}.scaled(there - elsewhere, elsewhere);
    }
    if (!is_worth_a_table(open)) return {};
    return tabulated(open.node, [&](double value) {
      return result([&](const Term& term) { return network_.shape_at(term, value); });
    });
  }

  Term add_node(Kind kind, std::span<const Term> operands, Index rows = none) {
    const bool counts = kind == Kind::at_most_zero || kind >= Kind::repeats;
    const bool keeps_whole = kind != Kind::divide && kind != Kind::square_root;
    Node node{kind,
              counts || (keeps_whole && are_whole(operands)),
              static_cast<Index>(network_.terms.size()),
              static_cast<Index>(operands.size()),
              rows,
              {}};
    ranges_.clear();
    std::uint64_t hash = mixed(static_cast<std::uint64_t>(kind), rows);
    for (const Term& term : operands) {
      ranges_.push_back(network_.range_of(term));
      hash = mixed(mixed(mixed(mixed(hash, term.node), term.shape), term.weight), term.offset);
    }
    node.range = bounds_of(network_, node, ranges_);
    if (node.range.is_fixed()) return Term::constant(node.range.low);
    const auto is_it = [&](Index other) {
      const Node& known = network_.nodes[other];
      return known.kind == kind && known.rows == rows && std::ranges::equal(network_.terms_of(known), operands);
    };
    const Index found = nodes_.find_or_add(hash, static_cast<Index>(network_.nodes.size()), is_it);
    if (found == network_.nodes.size()) {
      network_.nodes.push_back(node);
      network_.terms.insert(network_.terms.end(), operands.begin(), operands.end());
    }
    return Term::of(found);
  }

  Network& network_;
  Interned nodes_;
  Interned tables_;
  std::map<std::tuple<std::uint64_t, double, double, double, double>, Term> entries_;
  std::size_t cells_computed_ = 0;
  std::vector<Range> ranges_;
};

}  // namespace declared
