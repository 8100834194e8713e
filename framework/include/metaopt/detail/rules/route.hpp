#pragma once

#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include <metaopt/detail/model/variables.hpp>
#include <metaopt/detail/rules/expressions.hpp>

// Routes in a declared model. Include <metaopt/declared_model.hpp>; docs/declared-routes.md is the reference.

namespace metaopt {

/// One of the lists of `model.routes`.
class DeclaredRoute {
  using Operation = abi::Rules::Operation;
  using Graph = detail::RuleGraph;

 public:
  /// The state after the route's last item. `step(state, item)` gives the next state, and is called once.
  template <class Step, std::size_t Size>
  std::array<Expression, Size> fold(const Step& step, const std::array<Expression, Size>& start) const {
    std::array<Expression, Size> state;
    const Expression item = carried(0);
    for (std::size_t slot = 0; slot < Size; ++slot) state[slot] = carried(slot + 1);
    const std::array<Expression, Size> next = step(std::as_const(state), item);
    std::vector<Expression> operands{variable_, list_, item};
    for (const Expression* part : {std::as_const(state).data(), start.data(), next.data()})
      operands.insert(operands.end(), part, part + Size);
    const Expression whole = Expression::of(Operation::fold, operands);
    for (std::size_t slot = 0; slot < Size; ++slot) state[slot] = Expression::of(Operation::fold_result, {whole, slot});
    return state;
  }

  template <class Step, std::size_t Size>
  std::array<Expression, Size> fold(const Step& step, const Expression (&start)[Size]) const {
    return fold(step, std::to_array(start));
  }

  /// The sum of values[item] over the route's items.
  [[nodiscard]] Expression sum(const Expressions& values) const {
    if (values.size() != items_) throw InputError("a route's sum takes a value for each item, and none for a depot");
    return fold([&](const auto& state, const Expression& item) { return std::array{state[0] + lookup(values, item)}; },
                {0})[0];
  }
  /// The number of its items.
  [[nodiscard]] Expression size() const {
    return fold([](const auto& state, const Expression& /*item*/) { return std::array{state[0] + 1}; }, {0})[0];
  }

 private:
  friend DeclaredModel;

  DeclaredRoute(std::shared_ptr<Graph> graph, std::size_t variable, std::size_t list, std::size_t items)
      : graph_(std::move(graph)), variable_(variable), list_(list), items_(items) {}

  [[nodiscard]] Expression carried(std::size_t place) const {
    return {graph_, graph_->add(Operation::carried, {Graph::small(static_cast<std::int64_t>(place))})};
  }

  std::shared_ptr<Graph> graph_;
  std::size_t variable_;
  std::size_t list_;
  std::size_t items_;
};

/// The lists in rules, and a handle in a Trial.
struct DeclaredRoutes : std::vector<DeclaredRoute>, RoutesVariable {};

/// Where to draw routes: an x and a y for each item, and for no depot, one, or that of each list.
struct RouteMap {
  std::vector<std::array<double, 2>> items = {};
  std::vector<std::array<double, 2>> depots = {};
};

}  // namespace metaopt
