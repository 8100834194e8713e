#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <metaopt/detail/formulas.hpp>
#include <metaopt/detail/padded_rows.hpp>
#include <metaopt/plugin.hpp>

namespace metaopt {

/// A tree of symbols, such as a formula. The genes are its nodes, each followed by its operands, and then zeros, so
/// that equal trees are equal genomes. Its fields are part of the binary boundary.
class Trees {
 public:
  using Gene = detail::TreeNode;
  static constexpr auto name = "tree";
  static constexpr auto summary = "A tree of symbols, such as a formula";

  /// A name, and the number of its operands. A node's `symbol` is an index into the list of these, or else `constant`.
  using Symbol = detail::TreeSymbol;
  static constexpr std::uint32_t constant = Gene::constant;

  /// The numbers that a leaf may hold in its `value`. Both bounds are included.
  struct Constants {
    float lower = 0;
    float upper = 0;
    bool whole = false;
  };

  Trees(std::size_t most_nodes, std::vector<Symbol> symbols, std::optional<Constants> constants = {})
      : most_nodes_(most_nodes), symbols_(std::move(symbols)), constants_(constants) {
    for (std::uint32_t index = 0; index < symbols_.size(); ++index)
      (symbols_[index].arity == 0 ? leaves_ : branches_).push_back(index);
    if (constants_) leaves_.push_back(constant);
    check();
  }

  [[nodiscard]] const std::vector<Symbol>& symbols() const { return symbols_; }
  [[nodiscard]] const std::optional<Constants>& constants() const { return constants_; }
  [[nodiscard]] std::size_t arity(Gene node) const { return node.symbol == constant ? 0 : symbols_[node.symbol].arity; }

  /// The nodes of the whole tree, or of the part that begins at `root`.
  [[nodiscard]] std::span<const Gene> nodes(std::span<const Gene> genes, std::size_t root = 0) const {
    std::size_t end = root;
    for (std::size_t open = 1; open > 0; ++end) open = open - 1 + arity(genes[end]);
    return genes.subspan(root, end - root);
  }

  /// Calls apply(node, values of its operands) from the leaves up, and returns the root's value.
  template <class Value = double, class Apply>
  Value evaluate(std::span<const Gene> genes, const Apply& apply) const {
    const std::span<const Gene> tree = nodes(genes);
    const auto stack = std::make_unique<Value[]>(tree.size());
    Value* top = stack.get() + tree.size();
    for (std::size_t at = tree.size(); at-- > 0;) {
      const std::span<const Value> operands(top, arity(tree[at]));
      Value value = apply(tree[at], operands);
      top += operands.size();
      *--top = std::move(value);
    }
    return std::move(*top);
  }

  /// Puts a tree in place of the part at `root`. False, with nothing changed, if the
  /// result would have too many nodes.
  bool replace(std::span<Gene> genes, std::size_t root, std::span<const Gene> tree) const {
    const std::size_t used = nodes(genes).size();
    const std::size_t removed = nodes(genes, root).size();
    if (used - removed + tree.size() > most_nodes_) return false;
    detail::splice(genes, used, root, root + removed, tree);
    return true;
  }

  [[nodiscard]] Gene random_leaf(Rng& rng) const {
    const std::uint32_t symbol = leaves_[rng.below(leaves_.size())];
    if (symbol != constant || !constants_) return {symbol};
    const auto [lower, upper, whole] = *constants_;
    return constant_near(rng.uniform(lower - (whole ? 0.5 : 0), upper + (whole ? 0.5 : 0)));
  }

  /// The leaf with the nearest constant that is allowed.
  [[nodiscard]] Gene constant_near(double value) const {
    const auto [lower, upper, whole] = constants_.value_or(Constants());
    const double inside = std::clamp<double>(whole ? std::round(value) : value, lower, upper);
    return {constant, static_cast<float>(inside) + 0.0F};  // which turns -0 into 0
  }

  /// Writes a random tree of at most this depth at the start of `room`, and returns it. A full one has all its leaves
  /// at that depth, as far as there is room.
  std::span<const Gene> grow(std::span<Gene> room, std::size_t depth, bool is_full, Rng& rng) const {
    std::size_t used = 0;
    for (std::vector<std::size_t> open{depth}; !open.empty(); ++used) {
      const std::size_t below = open.back();
      open.pop_back();
      const std::size_t drawn = rng.below(branches_.size() + (is_full ? 0 : leaves_.size()));
      const bool branches = below > 0 && drawn < branches_.size() &&
                            used + 1 + open.size() + symbols_[branches_[drawn]].arity <= room.size();
      room[used] = branches ? Gene{branches_[drawn]} : random_leaf(rng);
      if (branches) open.insert(open.end(), arity(room[used]), below - 1);
    }
    return room.first(used);
  }

  // What every encoding has.

  [[nodiscard]] std::size_t length() const { return most_nodes_; }

  /// Koza's ramped half-and-half (1992).
  void randomize(std::span<Gene> genes, Rng& rng) const {
    std::ranges::fill(genes, Gene());
    const std::size_t depth = 1 + rng.below(4);
    const bool is_full = rng.chance(0.5);
    grow(genes, depth, is_full, rng);
  }

  [[nodiscard]] bool valid(std::span<const Gene> genes) const {
    std::size_t open = 1;
    for (const Gene& node : genes) {
      if (open == 0 ? !(node == Gene()) : !is_allowed(node)) return false;
      if (open > 0) open = open - 1 + arity(node);
    }
    return open == 0;
  }

  [[nodiscard]] double distance(std::span<const Gene> one, std::span<const Gene> other) const {
    return detail::share_unequal(nodes(one), nodes(other));
  }

  [[nodiscard]] std::string write(std::span<const Gene> genes) const {
    std::string text;
    detail::write_formula(symbols_, genes, 0, text);
    return text;
  }

  void read(std::string_view text, std::span<Gene> genes) const {
    const std::vector<Gene> tree = detail::FormulaReader(symbols_, most_nodes_, text).read();
    if (const auto odd = std::ranges::find_if_not(tree, [&](Gene node) { return is_allowed(node); }); odd != tree.end())
      throw InputError("the number " + write({&*odd, 1}) + " is not among this problem's constants");
    std::fill(std::ranges::copy(tree, genes.begin()).out, genes.end(), Gene());
  }

  static Trees sample(std::size_t length, Rng& rng) {
    const bool has_constants = rng.chance(0.7);
    const bool whole = rng.chance(0.5);
    return {std::min(length, largest),
            {{"x", 0}, {"+", 2}, {"-", 2}, {"*", 2}, {"y", 0}, {"sin", 1}, {"cos", 1}, {"if", 3}},
            has_constants ? std::optional(Constants{-3, 5, whole}) : std::nullopt};
  }

 private:
  static constexpr std::size_t largest = 5000;  ///< text is written and read by recursion

  [[nodiscard]] bool is_allowed(Gene node) const {
    if (node.symbol != constant) return node.symbol < symbols_.size() && node.value == 0;
    return constants_ && !std::isnan(node.value) && constant_near(node.value) == node;
  }

  void check() const {
    if (most_nodes_ < 1 || most_nodes_ > largest) throw std::invalid_argument("a tree has from 1 to 5000 nodes");
    if (leaves_.empty()) throw std::invalid_argument("a tree needs constants, or a symbol without operands");
    for (const Symbol& symbol : symbols_) {
      const std::string& word = symbol.name;
      const bool is_word =
          !word.empty() && !detail::begins_number(word[0]) && std::ranges::all_of(word, detail::is_name_letter);
      if ((is_word || symbol.precedence() > 0) && std::ranges::count(symbols_, word, &Symbol::name) == 1) continue;
      throw std::invalid_argument(
          "'" + word +
          "' cannot be a symbol: each needs a name of its own, which starts with no digit and has no blank, "
          "bracket, comma or arithmetic sign; only with two operands can it be one of + - * /");
    }
    const auto [lower, upper, whole] = constants_.value_or(Constants());
    if (!std::isfinite(lower) || !std::isfinite(upper) || lower > upper ||
        (whole && (std::round(lower) != lower || std::round(upper) != upper)))
      throw std::invalid_argument(
          "the constants' bounds must be finite, the lower first, and whole if the constants are");
  }

  std::size_t most_nodes_;
  std::vector<Symbol> symbols_;
  std::optional<Constants> constants_;
  std::vector<std::uint32_t> leaves_;
  std::vector<std::uint32_t> branches_;
};

}  // namespace metaopt
