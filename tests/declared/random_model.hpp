#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "stated.hpp"

namespace declared_test {

using Values = std::vector<double>;

/// An expression, and beside it a function that says what the manual promises of it. NaN stands for no value.
struct Formula {
  Expression expression;
  std::function<double(const Values&)> value;
  bool is_whole = true;
};
using Formulas = std::vector<Formula>;

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

inline Expressions expressions_of(const Formulas& formulas) {
  return Expressions::filled(formulas.size(), [&](std::size_t i) { return formulas[i].expression; });
}

/// `if_missing` is its value if an operand has none.
inline Formula formula(Expression expression, const Formulas& operands, std::function<double(const Values&)> compute,
                       double if_missing = no_value) {
  const bool is_whole = if_missing == 0 || std::ranges::all_of(operands, &Formula::is_whole);
  return {std::move(expression),
          [operands, compute = std::move(compute), if_missing](const Values& variables) {
            Values values;
            for (const Formula& operand : operands) {
              if (std::isnan(values.emplace_back(operand.value(variables)))) return if_missing;
            }
            return compute(values);
          },
          is_whole};
}

inline Formula number(double value) {
  const bool is_whole = value == std::floor(value);
  return {is_whole ? Expression(static_cast<int>(value)) : Expression(value), [value](const Values&) { return value; },
          is_whole};
}
inline Formula total(const Formulas& terms) {
  return formula(sum(expressions_of(terms)), terms,
                 [](const Values& v) { return std::accumulate(v.begin(), v.end(), 0.0); });
}
inline Formula product(const Formula& a, const Formula& b) {
  return formula(a.expression * b.expression, {a, b}, [](const Values& v) { return v[0] * v[1]; });
}
inline Formula same(const Formula& a, const Formula& b) {
  return formula(a.expression == b.expression, {a, b}, [](const Values& v) { return std::abs(v[0] - v[1]) < 1e-9; }, 0);
}
inline Formula differs(const Formula& a, const Formula& b) {
  return formula(a.expression != b.expression, {a, b}, [](const Values& v) { return std::abs(v[0] - v[1]) > 1e-9; }, 0);
}
inline Formula at_most(const Formula& a, const Formula& b) {
  return formula(a.expression <= b.expression, {a, b}, [](const Values& v) { return v[0] < v[1] + 1e-9; }, 0);
}
inline Formula all_differ(const Formulas& items) {
  return formula(
      all_different(expressions_of(items)), items,
      [](const Values& v) { return std::set(v.begin(), v.end()).size() == v.size(); }, 0);
}
inline Formula one_round(const Formulas& items) {
  const auto holds = [](const Values& next) {
    double at = 0;
    for (std::size_t step = 1; step <= next.size(); ++step) {
      at = next[static_cast<std::size_t>(at)];
      if (at < 0 || at >= static_cast<double>(next.size()) || (at == 0) != (step == next.size())) return false;
    }
    return true;
  };
  return formula(circuit(expressions_of(items)), items, holds, 0);
}

/// A small model from a seed: any operations in any nesting, and the patterns that presolve looks for.
class RandomModel {
 public:
  explicit RandomModel(std::uint64_t seed) : rng_(seed) {}

  void state(DeclaredModel& model) {
    model_ = &model;
    const std::size_t pattern = rng_.below(10);
    if (pattern == 0) add_grid_of_choices();
    if (pattern == 1) add_ordering();
    while (variables_.size() < 2 || (size_ < 25 && rng_.chance(0.7))) add_variable();
    Formulas costs;
    if (pattern == 2 || pattern == 3) costs.push_back(add_pushed());
    if (pattern == 4) costs.push_back(add_slacks());
    if (pattern == 5) add_defined();
    for (std::size_t count = rng_.below(3); count > 0; --count) require(condition(3));
    if (costs.empty() && rng_.chance(0.2)) return;
    costs.push_back(rng_.chance(0.5) ? linear() : any_number(3));
    objective = total(costs);
    maximizes = rng_.chance(0.3);
    maximizes ? model.maximize(objective->expression) : model.minimize(objective->expression);
  }

  /// Nothing if these values are not feasible.
  [[nodiscard]] std::optional<double> cost_of(const Values& values) const {
    if (std::ranges::any_of(rules_, [&](const Formula& rule) { return rule.value(values) != 1; })) return {};
    const double value = objective ? objective->value(values) : 0;
    return std::isnan(value) ? std::nullopt : std::optional(maximizes ? -value : value);
  }

  template <class Visit>
  void for_each_assignment(const Visit& visit) const {
    Values values;
    for (const auto& [low, high] : ranges_) values.push_back(low);
    for (std::size_t at = 0; at < values.size();) {
      visit(values);
      for (at = 0; at < values.size() && ++values[at] > ranges_[at].second; ++at) values[at] = ranges_[at].first;
    }
  }

  std::optional<Formula> objective;
  bool maximizes = false;

 private:
  int between(int low, int high) { return static_cast<int>(rng_.between(low, high)); }
  std::string new_name() { return "x" + std::to_string(variables_.size()); }

  void require(const Formula& rule) {
    model_->require(rule.expression, "rule " + std::to_string(rules_.size()));
    rules_.push_back(rule);
  }

  Formulas note(const Expressions& declared, int low, int high) {
    Formulas made;
    for (const Expression& item : declared) {
      made.push_back({item, [at = variables_.size()](const Values& values) { return values[at]; }});
      variables_.push_back(made.back());
      ranges_.emplace_back(low, high);
      size_ *= high - low + 1;
    }
    return made;
  }
  Formula add_integer(int low, int high) { return note({model_->integer(new_name(), low, high)}, low, high)[0]; }

  void add_variable() {
    const int low = between(-3, 2);
    if (rng_.chance(0.25)) {
      note({model_->boolean(new_name())}, 0, 1);
    } else {
      add_integer(low, low + between(0, 4));
    }
  }

  void add_grid_of_choices() {
    const Formulas cells = note(model_->booleans(new_name(), {2, 3}), 0, 1);
    const Formulas lines =
        rng_.chance(0.5)
            ? Formulas{total({cells[0], cells[1], cells[2]}), total({cells[3], cells[4], cells[5]})}
            : Formulas{total({cells[0], cells[3]}), total({cells[1], cells[4]}), total({cells[2], cells[5]})};
    for (const Formula& line : lines) {
      if (rng_.chance(0.9)) require(rng_.chance(0.5) ? same(line, number(1)) : at_most(line, number(1)));
    }
  }

  void add_ordering() {
    const int size = between(3, 4);
    const std::size_t way = rng_.below(4);
    const int low = way < 2 ? 0 : between(-1, 1);
    const Formulas items = way == 0
                               ? note(model_->permutation(new_name(), size), 0, size - 1)
                               : note(model_->integers(new_name(), size, low, low + size - 1), low, low + size - 1);
    if (way == 0) rules_.push_back(all_differ(items));
    if (way == 1 || (way == 0 && rng_.chance(0.5))) require(one_round(items));
    if (way == 2) require(all_differ(items));
    for (std::size_t i = 0; way == 3 && i < items.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) require(differs(items[i], items[j]));
    }
    if (rng_.chance(0.3)) require(same(items[1], number(between(0, 2))));
  }

  Formula add_pushed() {
    const Formulas needs = some(1, 3, [&] { return rng_.chance(0.5) ? linear() : any_number(1); });
    const Formula pushed = add_integer(-3, 5);
    for (const Formula& need : needs) require(at_most(need, product(number(between(-1, 3)), pushed)));
    if (rng_.chance(0.7)) variables_.back() = variables_.front();
    return product(number(between(-2, 4)), pushed);
  }

  Formula add_slacks() {
    const Formula amount = linear();
    const Formula under = add_integer(0, 3);
    const Formula over = add_integer(0, 2);
    require(same(total({amount, under, product(number(-between(1, 2)), over)}), number(between(0, 2))));
    variables_.back() = variables_[variables_.size() - 2] = variables_.front();
    return total({product(number(between(-1, 4)), under), over});
  }

  void add_defined() {
    const Formula definition = any_number(2);
    require(same(add_integer(-4, 4), definition));
    if (rng_.chance(0.5)) require(same(variable(), linear()));
  }

  template <class Make>
  Formulas some(int least, int most, const Make& make) {
    Formulas made;
    for (int count = between(least, most); count > 0; --count) made.push_back(make());
    return made;
  }

  Formula variable() { return variables_[rng_.below(variables_.size())]; }

  Formula linear() {
    return total(some(1, 4, [&] {
      const Formula weight = number(rng_.chance(0.1) ? between(-9, 9) / 4.0 : between(-2, 3));
      return product(weight, variable());
    }));
  }

  Formula whole_number(int depth) {
    Formula made = any_number(depth);
    return made.is_whole ? made : variable();
  }

  Formula any_number(int depth) {
    if (depth == 0 || rng_.chance(0.15)) {
      if (!earlier_.empty() && rng_.chance(0.2)) return earlier_[rng_.below(earlier_.size())];
      return rng_.chance(0.7) ? variable() : number(rng_.chance(0.2) ? between(-6, 6) / 4.0 : between(-3, 4));
    }
    return earlier_.emplace_back(operation(depth - 1));
  }

  Formula operation(int depth) {
    const Formula a = any_number(depth);
    const Formula b = any_number(depth);
    const auto real = [](Formula made) { return made.is_whole = false, made; };
    switch (rng_.below(14)) {
      case 0:
        return total({a, b, any_number(depth)});
      case 1:
        return formula(a.expression - b.expression, {a, b}, [](const Values& v) { return v[0] - v[1]; });
      case 2:
        return product(a, b);
      case 3: {
        const Formula divisor = whole_number(depth);
        return real(formula(a.expression / divisor.expression, {a, divisor},
                            [](const Values& v) { return v[1] == 0 ? no_value : v[0] / v[1]; }));
      }
      case 4:
      case 5:
        return division(whole_number(depth), whole_number(depth));
      case 6:
        return formula(min(a.expression, b.expression), {a, b}, [](const Values& v) { return std::ranges::min(v); });
      case 7: {
        const Formulas items{a, b, variable()};
        return formula(max(expressions_of(items)), items, [](const Values& v) { return std::ranges::max(v); });
      }
      case 8:
        return formula(abs(a.expression), {a}, [](const Values& v) { return std::abs(v[0]); });
      case 9:
        return real(formula(sqrt(a.expression), {a}, [](const Values& v) { return std::sqrt(v[0]); }));
      case 10: {
        const Formula test = condition(depth);
        return {where(test.expression, a.expression, b.expression),
                [=](const Values& v) { return (test.value(v) == 1 ? a : b).value(v); }, a.is_whole && b.is_whole};
      }
      case 11:
        return looked_up(depth);
      case 12:  // too wide for a table
        return product(number(between(-2, 2) * 701), total({variable(), product(number(3), variable())}));
      default:
        return condition(depth);
    }
  }

  Formula division(const Formula& a, const Formula& b) {
    if (rng_.chance(0.5)) {
      return formula(floor_divide(a.expression, b.expression), {a, b},
                     [](const Values& v) { return v[1] == 0 ? no_value : std::floor(v[0] / v[1]); });
    }
    return formula(a.expression % b.expression, {a, b},
                   [](const Values& v) { return v[1] == 0 ? no_value : v[0] - v[1] * std::floor(v[0] / v[1]); });
  }

  Formula looked_up(int depth) {
    const bool of_numbers = rng_.chance(0.6);
    const Formulas table = some(6, 6, [&] { return of_numbers ? number(between(-4, 9)) : any_number(depth / 2); });
    const Formula row = whole_number(depth);
    const Formula column = variable();
    const bool is_flat = rng_.chance(0.5);
    const auto place = [](double index, double extent) {
      return index >= -extent && index < extent ? std::fmod(index + extent, extent) : no_value;
    };
    return {is_flat ? lookup(expressions_of(table), row.expression)
                    : lookup(expressions_of(table).reshape({2, 3}), row.expression, column.expression),
            [=](const Values& v) {
              const double at =
                  is_flat ? place(row.value(v), 6) : 3 * place(row.value(v), 2) + place(column.value(v), 3);
              return std::isnan(at) ? no_value : table[static_cast<std::size_t>(at)].value(v);
            },
            std::ranges::all_of(table, &Formula::is_whole)};
  }

  Formula condition(int depth) {
    const std::size_t kind = rng_.below(depth == 0 ? 6 : 12);
    if (kind >= 6) return kind < 9 ? logic(depth - 1) : global(depth - 1);
    const Formula a = rng_.chance(0.3) ? linear() : any_number(depth);
    const Formula b = any_number(depth / 2);
    if (kind == 0) return same(a, b);
    if (kind == 1) return differs(a, b);
    if (kind == 2)
      return formula(a.expression > b.expression, {a, b}, [](const Values& v) { return v[0] > v[1] + 1e-9; }, 0);
    return at_most(a, b);
  }

  Formula logic(int depth) {
    const Formulas parts = some(1, 3, [&] { return condition(depth); });
    if (parts.size() == 1) return formula(~parts[0].expression, parts, [](const Values& v) { return 1 - v[0]; });
    if (rng_.chance(0.4))
      return formula(all(expressions_of(parts)), parts, [](const Values& v) { return std::ranges::min(v); });
    return formula(any(expressions_of(parts)), parts, [](const Values& v) { return std::ranges::max(v); });
  }

  Formula global(int depth) {
    const Formulas items = some(1, 3, [&] { return whole_number(std::min(depth, 1)); });
    if (rng_.chance(0.5)) return rng_.chance(0.7) ? all_differ(items) : one_round(items);
    std::vector<std::vector<int>> rows(rng_.below(12), std::vector<int>(items.size()));
    for (std::vector<int>& row : rows) std::ranges::generate(row, [&] { return between(-1, 2); });
    const auto holds = [rows](const Values& v) {
      return std::ranges::any_of(rows, [&](const std::vector<int>& row) { return std::ranges::equal(row, v); });
    };
    return formula(allowed(expressions_of(items), rows), items, holds, 0);
  }

  Rng rng_;
  DeclaredModel* model_ = nullptr;
  Formulas variables_;
  std::vector<std::pair<int, int>> ranges_;
  int size_ = 1;
  Formulas earlier_;
  Formulas rules_;
};

}  // namespace declared_test
