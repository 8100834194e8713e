#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "range.hpp"

// A model after presolve. Conditions are numbers here, and a constraint is its distance from holding, so local search
// and pruning work on the same nodes. Whole numbers stay below 2^52, which makes doubles exact.

namespace declared {

using Index = std::uint32_t;
inline constexpr Index none = std::numeric_limits<Index>::max();

/// offset + weight * f(node), or only the offset. So a function of one node needs no node of its own.
struct Term {
  /// f is the node's value. A shape from 0 up is a table, and one below this is a point, which is 1 at one value.
  static constexpr std::int32_t linear = -1;

  static Term constant(double number) { return {.offset = number}; }
  static Term of(Index node) { return {node, linear, 1, 0}; }
  /// `place` counts from the node's least value, as in a table.
  static Term point(Index node, double place) { return {node, -2 - static_cast<std::int32_t>(place), 1, 0}; }

  [[nodiscard]] bool is_constant() const { return node == none; }
  [[nodiscard]] bool is_linear() const { return node != none && shape == linear; }
  [[nodiscard]] bool is_table() const { return shape >= 0; }
  [[nodiscard]] bool is_point() const { return shape < linear; }
  [[nodiscard]] double place() const { return -2 - shape; }

  [[nodiscard]] Term scaled(double factor, double added = 0) const {
    return factor == 0 ? constant(added) : Term{node, shape, factor * weight, factor * offset + added};
  }
  [[nodiscard]] Term plus(double added) const { return scaled(1, added); }

  friend bool operator==(const Term&, const Term&) = default;

  Index node = none;
  std::int32_t shape = linear;
  double weight = 0;
  double offset = 0;
};

enum class Kind : std::uint8_t {
  variable,
  sum,    ///< of terms without offsets
  total,  ///< of distances that are not whole, added as they are so that zeros stay exact
  multiply,
  divide,
  floor_divide,
  remainder,
  minimum,
  maximum,
  absolute,
  square_root,
  at_most_zero,
  select,
  repeats,
  mismatch,
  circuit_gap,
  overload,
  fold,  ///< one place of its last state. It reads a list too, so it has no operation
};

struct Node {
  Kind kind = Kind::variable;
  bool is_whole = true;
  Index first = 0;  ///< of its terms
  Index count = 0;
  Index rows = none;  ///< the table of a mismatch, or the index of a fold
  Range range = {};
};

struct Table {
  Index first = 0;  ///< of its cells
  Index size = 0;
  Range range;
  bool is_whole = true;
  bool rises = false;  ///< somewhere
  bool falls = false;
};

struct Constraint {
  Term distance;        ///< 0 where it holds, and otherwise above
  Index output = none;  ///< among all the numbers of the model's outputs
};

/// The first nodes are the model's variables, and every node comes after those that it reads.
struct Network {
  [[nodiscard]] std::span<const Term> terms_of(const Node& node) const {
    return {terms.data() + node.first, node.count};
  }
  [[nodiscard]] std::span<const Term> terms_of(Index node) const { return terms_of(nodes[node]); }
  [[nodiscard]] std::span<const double> cells_of(Index table) const {
    return {cells.data() + tables[table].first, tables[table].size};
  }
  [[nodiscard]] bool is_variable(Index node) const { return node < variables; }

  /// f, if the node has this value.
  [[nodiscard]] double shape_at(const Term& term, double value) const {
    if (term.shape == Term::linear) return value;
    const double place = value - nodes[term.node].range.low;
    if (term.is_table()) return cells[tables[term.shape].first + static_cast<std::int64_t>(place)];
    return place == term.place() ? 1 : 0;
  }
  [[nodiscard]] double value_at(const Term& term, double value) const {
    return term.offset + term.weight * shape_at(term, value);
  }
  /// The node's value at which a point is 1.
  [[nodiscard]] double point_of(const Term& term) const { return nodes[term.node].range.low + term.place(); }

  [[nodiscard]] Range range_of(const Term& term) const {
    if (term.is_constant()) return {term.offset, term.offset};
    const Range own = term.is_table()   ? tables[term.shape].range
                      : term.is_point() ? Range{0, 1}
                                        : nodes[term.node].range;
    return own.scaled(term.weight, term.offset);
  }
  [[nodiscard]] bool is_whole(const Term& term) const {
    if (!declared::is_whole(term.weight) || !declared::is_whole(term.offset)) return false;
    return term.is_table() ? tables[term.shape].is_whole : !term.is_linear() || nodes[term.node].is_whole;
  }

  /// Marks the nodes that the marked ones read, directly or not.
  void mark_operands(std::vector<bool>& marked) const {
    for (std::size_t node = nodes.size(); node-- > variables;) {
      if (!marked[node]) continue;
      for (const Term& term : terms_of(nodes[node])) mark(marked, term);
    }
  }
  static void mark(std::vector<bool>& marked, const Term& term) {
    if (!term.is_constant()) marked[term.node] = true;
  }
  /// The nodes on which the objective and the constraints depend, and those already marked.
  [[nodiscard]] std::vector<bool> used_nodes(std::vector<bool> marked = {}) const {
    marked.resize(nodes.size());
    mark(marked, cost);
    for (const Constraint& constraint : constraints) mark(marked, constraint.distance);
    mark_operands(marked);
    return marked;
  }

  Index variables = 0;
  std::vector<Node> nodes;
  std::vector<Term> terms;
  std::vector<Table> tables;
  std::vector<double> cells;
  std::vector<Constraint> constraints;
  Term cost;
};

/// Lists by node, or by any other number, in one array.
template <class Item>
class Lists {
 public:
  Lists() = default;

  /// `each(add)` calls add(key, item) for every item. It is called twice.
  template <class Each>
  Lists(std::size_t keys, const Each& each) : starts_(keys + 2) {
    each([&](std::size_t key, const Item& /*item*/) { ++starts_[key + 2]; });
    for (std::size_t key = 2; key < starts_.size(); ++key) starts_[key] += starts_[key - 1];
    items_.resize(starts_.back());
    each([&](std::size_t key, const Item& item) { items_[starts_[key + 1]++] = item; });
  }

  std::span<const Item> operator[](std::size_t key) const {
    return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
  }

 private:
  std::vector<Index> starts_;
  std::vector<Item> items_;
};

}  // namespace declared
