#pragma once

#include <bit>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "../network.hpp"

namespace declared {

/// The values that each node can still have, and a trail by which to give them back. A domain is a range, with holes if
/// the node has few values. Each function that narrows returns false if nothing is left.
class Domains {
 public:
  struct Mark {
    std::size_t ranges = 0;
    std::size_t words = 0;
  };

  static constexpr double most_with_holes = 65536;  ///< of a variable's values

  explicit Domains(const Network& network)
      : network_(network),
        ranges_(network.nodes.size()),
        reasons_(network.nodes.size(), none),
        holes_at_(network.nodes.size(), none),
        words_(network.terms.size() / 64 + 1) {
    for (std::size_t node = 0; node < ranges_.size(); ++node) ranges_[node] = network.nodes[node].range;
  }

  [[nodiscard]] Mark mark() const { return {old_ranges_.size(), old_words_.size()}; }
  void undo_to(Mark mark) {
    for (; old_ranges_.size() > mark.ranges; old_ranges_.pop_back()) {
      const OldRange& old = old_ranges_.back();
      ranges_[old.node] = old.range;
      reasons_[old.node] = old.reason;
    }
    for (; old_words_.size() > mark.words; old_words_.pop_back()) words_[old_words_.back().at] = old_words_.back().bits;
    changed.clear();
  }

  /// All so far is for good.
  void forget_trail() {
    old_ranges_ = {};
    old_words_ = {};
  }

  [[nodiscard]] Range operator[](Index node) const { return ranges_[node]; }
  /// The constraint that has narrowed it last.
  [[nodiscard]] Index reason_for(Index node) const { return reasons_[node]; }

  [[nodiscard, gnu::always_inline]] bool has(Index node, double value) const {
    return ranges_[node].contains(value) && !is_hole(node, value);
  }

  [[nodiscard]] double size(Index node) const { return ranges_[node].width() + 1 - holes(node); }

  [[nodiscard]] double holes(Index node) const {
    if (holes_at_[node] == none) return 0;
    const std::size_t first = bit_of(node, ranges_[node].low);
    const std::size_t last = bit_of(node, ranges_[node].high);
    int count = 0;
    for (std::size_t word = first / 64; word <= last / 64; ++word) {
      if (const std::uint64_t bits = words_[word] & mask_of(word, first, last); bits != 0) count += std::popcount(bits);
    }
    return count;
  }

  /// Whether it pays to go through the node's values.
  [[nodiscard]] bool is_listable(Index node) const {
    return network_.nodes[node].is_whole && ranges_[node].width() < most_values;
  }

  /// Of a listable node, upwards.
  template <class Visit>
  void for_each_value(Index node, const Visit& visit) const {
    const auto low = static_cast<std::int64_t>(ranges_[node].low);
    const auto count = static_cast<std::size_t>(static_cast<std::int64_t>(ranges_[node].high) - low + 1);
    const auto visit_at = [&](std::size_t at) { visit(static_cast<double>(low + static_cast<std::int64_t>(at))); };
    if (holes_at_[node] != none) return for_each_clear(bit_of(node, ranges_[node].low), count, visit_at);
    for (std::size_t at = 0; at < count; ++at) visit_at(at);
  }

  bool restrict(Index node, Range allowed) {
    Range range = ranges_[node];
    if (allowed.contains(range)) return true;
    if (network_.nodes[node].is_whole) allowed = {std::ceil(allowed.low), std::floor(allowed.high)};
    range = {std::max(range.low, allowed.low), std::min(range.high, allowed.high)};
    while (range.low <= range.high && is_hole(node, range.low)) ++range.low;
    if (range.low > range.high) return false;
    while (is_hole(node, range.high)) --range.high;
    if (range != ranges_[node]) set(node, range);
    return true;
  }

  /// Of a node with very many values, only the ends can be removed.
  bool remove(Index node, double value) {
    if (!network_.nodes[node].is_whole || !is_whole(value) || !has(node, value)) return true;
    if (value == ranges_[node].low) return restrict(node, Range::at_least(value + 1));
    if (value == ranges_[node].high) return restrict(node, Range::at_most(value - 1));
    if (!make_room_for_holes(node)) return true;
    set_bit(bit_of(node, value));
    set(node, ranges_[node]);
    return true;
  }

  /// The same for all values of a whole node within `gap`, whose ends are whole.
  bool remove_within(Index node, Range gap) {
    if (gap.low <= ranges_[node].low)
      return gap.high < ranges_[node].low || restrict(node, Range::at_least(gap.high + 1));
    if (gap.high >= ranges_[node].high) return restrict(node, Range::at_most(gap.low - 1));
    if (!make_room_for_holes(node)) return true;
    const std::size_t first = bit_of(node, gap.low);
    const std::size_t last = bit_of(node, gap.high);
    const std::size_t saved = old_words_.size();
    for (std::size_t word = first / 64; word <= last / 64; ++word) {
      const std::uint64_t bits = words_[word] | mask_of(word, first, last);
      if (bits != words_[word]) old_words_.push_back({word, std::exchange(words_[word], bits)});
    }
    if (old_words_.size() > saved) set(node, ranges_[node]);
    return true;
  }

  /// Of a whole node with at most 64 values: a bit for each that it can still have, from its least value up.
  [[nodiscard]] std::uint64_t as_word(Index node) const {
    const double least = network_.nodes[node].range.low;
    const std::uint64_t within =
        mask_of(0, static_cast<int>(ranges_[node].low - least), static_cast<int>(ranges_[node].high - least));
    return holes_at_[node] == none ? within : within & ~words_[holes_at_[node]];
  }

  /// To some of those bits.
  void narrow_to_word(Index node, std::uint64_t values) {
    const int first = std::countr_zero(values);
    const int last = 63 - std::countl_zero(values);
    if (const std::uint64_t holes = mask_of(0, first, last) & ~values; holes != 0 && make_room_for_holes(node)) {
      const Index at = holes_at_[node];
      old_words_.push_back({at, std::exchange(words_[at], words_[at] | holes)});
    }
    const double least = network_.nodes[node].range.low;
    set(node, {least + first, least + last});
  }

  // The same for terms.

  [[nodiscard, gnu::always_inline]] Range range_of(const Term& term) const {
    if (term.is_constant()) return {term.offset, term.offset};
    if (term.is_table()) return range_of_table(term);
    Range own = ranges_[term.node];
    if (term.is_point()) {
      const bool may_be = has(term.node, network_.point_of(term));
      own = {may_be && own.is_fixed() ? 1.0 : 0.0, may_be ? 1.0 : 0.0};
    }
    return own.scaled(term.weight, term.offset);
  }

  /// False only if it cannot have the value.
  [[nodiscard]] bool may_be(const Term& term, double value) const {
    if (term.is_linear() && term.weight == 1 && term.offset == 0) return has(term.node, value);
    if (!range_of(term).contains(value)) return false;
    return !term.is_linear() || !network_.is_whole(term) || has(term.node, (value - term.offset) / term.weight);
  }

  bool restrict(const Term& term, Range allowed) {
    if (!term.is_linear()) return filter(term, [&](double value) { return allowed.contains(value); });
    if (allowed.contains(range_of(term))) return true;
    const auto solved = [&](double bound, double outwards) {
      return (bound - term.offset + outwards * 0x1p-50 * (std::abs(bound) + std::abs(term.offset))) / term.weight;
    };
    Range own{solved(allowed.low, -1), solved(allowed.high, 1)};
    if (term.weight < 0) own = {own.high, own.low};
    // Reals could go on narrowing each other by ever less.
    const Range now = ranges_[term.node];
    const double least_gain = now.width() / 64;
    const bool is_slight = own.low <= now.low + least_gain && own.high >= now.high - least_gain;
    return (is_slight && !takes_slight_gains && !network_.nodes[term.node].is_whole) || restrict(term.node, own);
  }

  bool remove(const Term& term, double value) {
    if (term.is_linear()) return remove(term.node, (value - term.offset) / term.weight);
    return filter(term, [&](double own) { return own != value; });
  }

  /// Removes the node's values at which `keeps` refuses the term's, unless they are too many to go through.
  template <class Keeps>
  bool filter(const Term& term, const Keeps& keeps) {
    if (term.is_constant()) return keeps(term.offset);
    if (term.is_point()) {
      const double point = network_.point_of(term);
      if (!keeps(term.offset + term.weight) && !remove(term.node, point)) return false;
      return keeps(term.offset) || restrict(term.node, {point, point});
    }
    if (!is_listable(term.node)) return true;
    bool is_left = true;
    for_each_value(term.node, [&](double value) {
      if (is_left && !keeps(network_.value_at(term, value))) is_left = remove(term.node, value);
    });
    return is_left;
  }

  /// Flags that are all clear at first, and that undoing clears again. A node gets them when it first asks.
  [[nodiscard]] std::size_t first_flag(Index node, std::size_t count) {
    const auto [found, is_new] = flags_at_.try_emplace(node, words_.size());
    if (is_new) words_.resize(words_.size() + count / 64 + 1);
    return 64 * found->second;
  }
  void set_bit(std::size_t bit) {
    old_words_.push_back({bit / 64, words_[bit / 64]});
    words_[bit / 64] |= 1ULL << bit % 64;
  }
  template <class Visit>
  void for_each_clear(std::size_t first, std::size_t count, const Visit& visit) const {
    const std::size_t last = first + count - 1;
    for (std::size_t word = first / 64; word <= last / 64; ++word) {
      for (std::uint64_t open = ~words_[word] & mask_of(word, first, last); open != 0; open &= open - 1)
        visit(64 * word + std::countr_zero(open) - first);
    }
  }

  /// A flag for each of the network's terms, which an operation sets once it has done with that. False if it was set.
  bool finish_term(std::size_t term) {
    if ((words_[term / 64] >> term % 64 & 1) != 0) return false;
    set_bit(term);
    return true;
  }

  bool takes_slight_gains = false;
  std::vector<Index> changed;  ///< nodes, for the caller to clear
  Index reason = none;         ///< for what is narrowed from now on; `none` leaves each node its own

 private:
  static constexpr double most_values = 4096;
  static constexpr double most_scanned = 512;

  struct OldRange {
    Index node;
    Index reason;
    Range range;
  };
  struct OldWord {
    std::size_t at;
    std::uint64_t bits;
  };

  /// False if it has too many values for that.
  bool make_room_for_holes(Index node) {
    if (holes_at_[node] != none) return true;
    const double width = network_.nodes[node].range.width();
    if (width >= (network_.is_variable(node) ? most_with_holes : most_values)) return false;
    holes_at_[node] = static_cast<Index>(words_.size());
    words_.resize(words_.size() + static_cast<std::size_t>(width) / 64 + 1);
    return true;
  }

  [[nodiscard]] Range range_of_table(const Term& term) const {
    const Table& table = network_.tables[term.shape];
    const Range range = ranges_[term.node];
    const double least = network_.nodes[term.node].range.low;
    const auto cell_at = [&](double value) {
      return network_.cells[table.first + static_cast<std::int64_t>(value - least)];
    };
    const double first = cell_at(range.low);
    const double last = cell_at(range.high);
    Range cells{std::min(first, last), std::max(first, last)};
    if (table.rises && table.falls && range.width() > 1 && cells != table.range) {
      if (range.width() > most_scanned) return table.range.scaled(term.weight, term.offset);
      for_each_value(term.node, [&](double value) { cells = cells.joined({cell_at(value), cell_at(value)}); });
    }
    return cells.scaled(term.weight, term.offset);
  }

  [[nodiscard]] std::size_t bit_of(Index node, double value) const {
    return 64 * std::size_t{holes_at_[node]} + static_cast<std::int64_t>(value - network_.nodes[node].range.low);
  }
  /// The bits of a word that lie from `first` to `last`.
  static std::uint64_t mask_of(std::size_t word, std::size_t first, std::size_t last) {
    return (word == first / 64 ? ~0ULL << first % 64 : ~0ULL) & (word == last / 64 ? ~0ULL >> (63 - last % 64) : ~0ULL);
  }
  [[nodiscard, gnu::always_inline]] bool is_hole(Index node, double value) const {
    if (holes_at_[node] == none) return false;
    const std::size_t bit = bit_of(node, value);
    return (words_[bit / 64] >> bit % 64 & 1) != 0;
  }
  void set(Index node, Range range) {
    if (range != ranges_[node] || reason != reasons_[node])
      old_ranges_.push_back({node, reasons_[node], ranges_[node]});
    ranges_[node] = range;
    if (reason != none) reasons_[node] = reason;
    if (changed.empty() || changed.back() != node) changed.push_back(node);
  }

  const Network& network_;
  std::vector<Range> ranges_;
  std::vector<Index> reasons_;
  std::vector<Index> holes_at_;                      ///< each node's first word, once it has had a hole
  std::vector<std::uint64_t> words_;                 ///< the terms' flags, and then the holes and the nodes' flags
  std::unordered_map<Index, std::size_t> flags_at_;  ///< the first word of each node that has flags
  std::vector<OldRange> old_ranges_;
  std::vector<OldWord> old_words_;
};

}  // namespace declared
