#pragma once

#include "formula.hpp"

namespace declared_test {

/// A small model from a seed: any operations in any nesting, and the patterns that presolve looks for.
class RandomModel {
 public:
  explicit RandomModel(std::uint64_t seed) : rng_(seed) {}

  void state(DeclaredModel& model) {
    model_ = &model;
    const std::size_t pattern = rng_.below(16);
    if (pattern >= 13) return state_schedule();
    if (pattern >= 10) add_routes();
    if (pattern == 0) add_grid_of_choices();
    if (pattern == 1) add_ordering();
    while ((pattern < 10 && variables_.size() < 2) || (size_ < 25 && rng_.chance(0.7))) add_variable();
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
  std::string new_name() { return "x" + std::to_string(ranges_.size()); }

  void require(const Formula& rule) {
    model_->require(rule.expression, "rule " + std::to_string(rules_.size()));
    rules_.push_back(rule);
  }

  Formulas note(const Expressions& declared, int low, int high) {
    Formulas made;
    for (const Expression& item : declared) {
      made.push_back({item, [at = ranges_.size()](const Values& values) { return values[at]; }});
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

  /// The results of its folds stand in for variables in all that follows.
  void add_routes() {
    if (rng_.chance(0.5)) add_variable();
    const std::size_t items = 1 + rng_.below(3);
    const std::size_t lists = 1 + rng_.below(items == 3 ? 2 : 3);
    const std::size_t first = ranges_.size();
    const std::size_t genes = items + lists - 1;
    const DeclaredRoutes routes = model_->routes(new_name(), items, lists);
    ranges_.insert(ranges_.end(), genes, {0, static_cast<int>(genes) - 1});
    size_ *= static_cast<int>(genes * genes);
    const auto list_of = [=](const Values& v, std::size_t list) {
      Values own;
      std::size_t passed = 0;
      for (const double gene : std::span(v).subspan(first, genes)) {
        if (gene >= static_cast<double>(items)) ++passed;
        if (gene < static_cast<double>(items) && passed == list) own.push_back(gene);
      }
      return own;
    };
    const auto is_valid = [=](const Values& v) {
      const std::span own = std::span(v).subspan(first, genes);
      Values separators;
      std::ranges::copy_if(own, std::back_inserter(separators),
                           [&](double gene) { return gene >= static_cast<double>(items); });
      return std::set(own.begin(), own.end()).size() == genes && std::ranges::is_sorted(separators);
    };
    rules_.push_back({{}, is_valid});
    if (variables_.empty()) variables_.push_back(number(2));
    // Lists that draw the same numbers get folds that are written alike.
    const Rng same = rng_;
    const Formulas outside = variables_;
    Formulas results;
    for (std::size_t list = 0; list < lists + rng_.below(2); ++list) {
      const bool is_alike = rng_.fork(list).chance(0.6) && list < lists;
      const Rng own = is_alike ? std::exchange(rng_, same) : rng_;
      variables_ = outside;
      if (!is_alike) variables_.insert(variables_.end(), results.begin(), results.end());
      for (const Formula& result :
           fold(routes[list % lists], [=](const Values& v) { return list_of(v, list % lists); }))
        results.push_back(result);
      if (is_alike) rng_ = own;
    }
    variables_ = outside;
    variables_.insert(variables_.end(), results.begin(), results.end());
  }

  /// A step finds its item and its state behind the variables' values.
  Formulas fold(const DeclaredRoute& route, const std::function<Values(const Values&)>& items_of) {
    const Formulas starts = some(3, 3, [&] { return rng_.chance(0.8) ? number(between(0, 2)) : whole_number(1); });
    earlier_.clear();
    Formulas next;
    const auto step = [&](const std::array<Expression, 3>& state, const Expression& item) {
      Formulas given;
      for (const Expression& one : {item, state[0], state[1], state[2]})
        given.push_back({one, [back = 4 - given.size()](const Values& v) { return v[v.size() - back]; }});
      variables_.insert(variables_.end(), {given[0], given[0], given[1], given[2]});
      if (rng_.chance(0.2)) variables_.push_back(given[3]);
      const auto small = [&] { return least(greatest({whole_number(2), number(-5)}), number(6)); };
      next = {rng_.chance(0.6) ? given[0] : small(), small(), total({given[3], small()})};
      return std::array{next[0].expression, next[1].expression, next[2].expression};
    };
    const std::array last = route.fold(step, {starts[0].expression, starts[1].expression, starts[2].expression});
    earlier_.clear();
    const auto run = [=](Values v, std::size_t slot) {
      const Values items = items_of(v);
      Values state;
      for (const Formula& start : starts) state.push_back(start.value(v));
      const std::size_t size = v.size();
      const auto has_none = [&] { return std::isnan(state[0] + state[1] + state[2]); };
      for (std::size_t at = 0; at < items.size() && !has_none(); ++at, v.resize(size)) {
        v.insert(v.end(), {items[at], state[0], state[1], state[2]});
        std::ranges::transform(next, state.begin(), [&](const Formula& one) { return one.value(v); });
      }
      return has_none() ? no_value : state[slot];
    };
    Formulas results;
    for (std::size_t slot = 0; slot < 3; ++slot)
      results.push_back({last[slot], [=](const Values& v) { return run(v, slot); }});
    return results;
  }

  /// Tasks with precedences, choices, deadlines and the usual objectives, and now and then a rule of any kind.
  void state_schedule() {
    const Formula choice = rng_.chance(0.5) ? add_integer(0, 1) : number(1);
    Formulas starts;
    Formulas ends;
    Formulas resource{number(between(1, 2))};
    for (int task = 0; task < 3; ++task) {
      starts.push_back(task == 2 && rng_.chance(0.2) ? number(2) : add_integer(between(-1, 1), between(3, 4)));
      const Formula duration = rng_.chance(0.25) ? total({choice, number(between(-1, 1))}) : number(between(0, 2));
      ends.push_back(total({starts.back(), duration}));
      resource.insert(resource.end(), {rng_.chance(0.9) ? starts.back() : ends.back(), duration,
                                       rng_.chance(0.25) ? choice : number(between(1, 2))});
    }
    require(within_capacity(resource));
    const auto any_of = [&](const Formulas& all) {
      return total({all[rng_.below(3)], number(rng_.chance(0.7) ? 0 : between(-2, 1))});
    };
    for (int count = between(0, 2); count > 0; --count) {
      const Formula before = rng_.chance(0.7)   ? any_of(ends)
                             : rng_.chance(0.5) ? greatest({any_of(ends), any_of(ends)})
                                                : number(1);
      const Formula after = rng_.chance(0.8) ? any_of(starts) : number(between(2, 5));
      const Formula order = rng_.chance(0.85) ? at_most(before, after) : same(before, after);
      require(rng_.chance(0.8) ? order : either({same(choice, number(0)), order}));
    }
    if (rng_.chance(0.15)) require(condition(1));
    objective = rng_.chance(0.6) ? greatest(ends) : rng_.chance(0.7) ? total({ends[0], ends[1], choice}) : linear();
    if (rng_.chance(0.3)) {
      const Formula bound = add_integer(between(0, 2), 6);
      require(rng_.chance(0.5) ? same(bound, *objective) : at_most(*objective, bound));
      objective = bound;
    }
    model_->minimize(objective->expression);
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
        return least(a, b);
      case 7:
        return greatest({a, b, variable()});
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
    return either(parts);
  }

  Formula global(int depth) {
    const Formulas items = some(1, 3, [&] { return whole_number(std::min(depth, 1)); });
    if (rng_.chance(0.25)) {
      Formulas operands = some(7, 7, [&] { return whole_number(std::min(depth, 1)); });
      for (const std::size_t size : {0, 2, 3, 5, 6}) operands[size] = greatest({operands[size], number(0)});
      return within_capacity(operands);
    }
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
