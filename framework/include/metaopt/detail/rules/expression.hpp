#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <metaopt/detail/rules/graph.hpp>

// One value in a declared model. Include <metaopt/declared_model.hpp>; docs/declared.md is the reference.

namespace metaopt {

class DeclaredModel;
class DeclaredRoute;

/// A number or a condition that depends on a model's variables. Numbers turn into one by themselves.
class Expression {
  using Operation = abi::Rules::Operation;
  using Graph = detail::RuleGraph;

 public:
  Expression() = default;

  template <std::integral Whole>
  Expression(Whole number) {
    const auto wide = static_cast<std::int64_t>(number);
    if (std::is_unsigned_v<Whole> && wide < 0) throw InputError("a whole number in a rule must lie within 2^63 of 0");
    if (!Graph::is_small(wide)) graph_ = std::make_shared<Graph>();
    operand_ = graph_ ? graph_->integer(wide) : Graph::small(wide);
  }

  template <std::floating_point Real>
  Expression(Real number) : graph_(std::make_shared<Graph>()), operand_(graph_->real(static_cast<double>(number))) {}

  /// Its value is known only during the search. For `if` and `?:` write `where`, for std::max `max`, for && and ||
  /// write & and |.
  explicit operator bool() const = delete;

  /// For the functions of this header. Throws an InputError if the operands are of two models.
  static Expression of(Operation operation, std::span<const Expression> operands) {
    Expression made;
    for (const Expression& operand : operands) {
      if (!operand.has_variables_) continue;
      if (made.graph_ && made.graph_ != operand.graph_) throw InputError("an expression has variables of two models");
      made = operand;
    }
    if (!made.graph_) made.graph_ = std::make_shared<Graph>();
    std::vector<Graph::Operand> placed(operands.size());
    for (std::size_t i = 0; i < placed.size(); ++i) placed[i] = operands[i].in(*made.graph_);
    made.operand_ = made.graph_->add(operation, placed);
    return made;
  }
  static Expression of(Operation operation, std::initializer_list<Expression> operands) {
    return of(operation, std::span(operands.begin(), operands.size()));
  }

  /// The same value, in the other's model if it has none yet. Using it there many times then copies nothing.
  [[nodiscard]] Expression beside(const Expression& other) const {
    return has_variables_ || !other.has_variables_ ? *this : Expression(other.graph_, in(*other.graph_));
  }

  /// Whether both have variables, and of one model.
  [[nodiscard]] bool is_beside(const Expression& other) const { return has_variables_ && graph_ == other.graph_; }

  friend Expression operator+(const Expression& one, const Expression& other) {
    return of(Operation::sum, {one, other});
  }
  friend Expression operator-(const Expression& one, const Expression& other) {
    return of(Operation::subtract, {one, other});
  }
  friend Expression operator-(const Expression& one) { return of(Operation::subtract, {0, one}); }
  friend Expression operator*(const Expression& one, const Expression& other) {
    return of(Operation::multiply, {one, other});
  }
  /// Exact, also of whole numbers; `floor_divide` rounds down.
  friend Expression operator/(const Expression& one, const Expression& other) {
    return of(Operation::divide, {one, other});
  }
  /// With the divisor's sign.
  friend Expression operator%(const Expression& one, const Expression& other) {
    return of(Operation::remainder, {one, other});
  }

  friend Expression operator==(const Expression& one, const Expression& other) {
    return of(Operation::equal, {one, other});
  }
  friend Expression operator!=(const Expression& one, const Expression& other) {
    return of(Operation::not_equal, {one, other});
  }
  friend Expression operator<(const Expression& one, const Expression& other) {
    return of(Operation::less, {one, other});
  }
  friend Expression operator<=(const Expression& one, const Expression& other) {
    return of(Operation::less_equal, {one, other});
  }
  friend Expression operator>(const Expression& one, const Expression& other) { return other < one; }
  friend Expression operator>=(const Expression& one, const Expression& other) { return other <= one; }

  friend Expression operator&(const Expression& one, const Expression& other) {
    return of(Operation::all, {one, other});
  }
  friend Expression operator|(const Expression& one, const Expression& other) {
    return of(Operation::any, {one, other});
  }
  friend Expression operator!(const Expression& one) { return of(Operation::negation, {one}); }
  friend Expression operator~(const Expression& one) { return !one; }

  Expression& operator+=(const Expression& other) { return *this = *this + other; }
  Expression& operator-=(const Expression& other) { return *this = *this - other; }
  Expression& operator*=(const Expression& other) { return *this = *this * other; }
  Expression& operator&=(const Expression& other) { return *this = *this & other; }
  Expression& operator|=(const Expression& other) { return *this = *this | other; }

 private:
  friend DeclaredModel;
  friend DeclaredRoute;

  Expression(std::shared_ptr<Graph> graph, Graph::Operand operand)
      : graph_(std::move(graph)), operand_(operand), has_variables_(true) {}

  /// One that has no variables belongs to no model, and has a graph of its own.
  [[nodiscard]] Graph::Operand in(Graph& graph) const {
    if (!graph_ || graph_.get() == &graph) return operand_;
    if (has_variables_) throw InputError("it has variables of another model");
    return operand_ + graph.adopt(*graph_);
  }

  std::shared_ptr<Graph> graph_;
  Graph::Operand operand_ = Graph::small(0);
  bool has_variables_ = false;
};

inline Expression floor_divide(const Expression& one, const Expression& other) {
  return Expression::of(abi::Rules::Operation::floor_divide, {one, other});
}
inline Expression min(const Expression& one, const Expression& other) {
  return Expression::of(abi::Rules::Operation::minimum, {one, other});
}
inline Expression max(const Expression& one, const Expression& other) {
  return Expression::of(abi::Rules::Operation::maximum, {one, other});
}
inline Expression abs(const Expression& number) { return Expression::of(abi::Rules::Operation::absolute, {number}); }
inline Expression sqrt(const Expression& number) {
  return Expression::of(abi::Rules::Operation::square_root, {number});
}
inline Expression where(const Expression& condition, const Expression& if_so, const Expression& if_not) {
  return Expression::of(abi::Rules::Operation::where, {condition, if_so, if_not});
}

}  // namespace metaopt
