#pragma once

#include <map>
#include <string_view>
#include <unordered_map>

#include "writer.hpp"

// What each of FlatZinc's predicates means.

namespace minizinc {

/// One constraint's arguments, as expressions.
struct Call {
  [[nodiscard]] Value value_of(Item item) const {
    return item.is_number() ? writer.number(item.number) : variables[item.variable];
  }
  Value operator[](std::size_t argument) const { return value_of(items(argument)[0]); }
  [[nodiscard]] std::span<const Item> items(std::size_t argument) const { return model.items_of(arguments[argument]); }
  [[nodiscard]] Values array(std::size_t argument) const {
    Values values(arguments[argument].size);
    std::ranges::transform(items(argument), values.begin(), [&](Item item) { return value_of(item); });
    return values;
  }
  /// An array that many constraints read is written once.
  [[nodiscard]] Value list(std::size_t argument) const {
    const auto [known, is_new] = lists.try_emplace({arguments[argument].first, arguments[argument].size});
    if (is_new) known->second = writer.list(array(argument));
    return known->second;
  }

  /// The first two arguments are its factors and its variables.
  [[nodiscard]] Value linear_sum(Index left_out = none) const {
    require_same_size(0, 1);
    Values terms;
    for (std::size_t at = 0; at < items(0).size(); ++at) {
      if (left_out == none || items(1)[at].variable != left_out)
        terms.push_back(writer.product(value_of(items(0)[at]), value_of(items(1)[at])));
    }
    return writer.sum(terms);
  }

  void require_same_size(std::size_t one, std::size_t other) const {
    if (arguments[one].size != arguments[other].size) throw metaopt::InputError("its arrays differ in length");
  }

  const FlatModel& model;
  Writer& writer;
  const Values& variables;
  std::map<std::pair<Index, Index>, Value>& lists;
  std::span<const Argument> arguments;
};

struct Predicate {
  std::string_view signature;  ///< the kind of each argument; `r` is the one that `compute` gives
  Value (*compute)(const Call& call);

  [[nodiscard]] std::size_t result() const { return signature.find('r'); }
  [[nodiscard]] bool has_result() const { return result() != std::string_view::npos; }
};

namespace meaning {

template <Operation Comparison>
Value compare(const Call& call) {
  return call.writer.test(Comparison, {call[0], call[1]});
}
template <Operation Comparison>
Value compare_sum(const Call& call) {
  return call.writer.test(Comparison, {call.linear_sum(), call[2]});
}
template <Operation Junction>
Value join_array(const Call& call) {
  return call.writer.test(Junction, call.array(0));
}
template <bool IsGreatest>
Value extreme_of_two(const Call& call) {
  return call.writer.extreme(IsGreatest, {call[0], call[1]});
}
template <bool IsGreatest>
Value extreme_of_array(const Call& call) {
  if (call.items(1).empty()) throw metaopt::InputError("its array is empty");
  return call.writer.extreme(IsGreatest, call.array(1));
}

inline Value clause(const Call& call) {
  Values ways = call.array(0);
  for (const Value& way : call.array(1)) ways.push_back(call.writer.negated(way));
  return call.writer.test(Operation::any, ways);
}
inline Value is_odd(const Call& call) {
  return call.writer.divided(call.writer.sum(call.array(0)), call.writer.number(2), true);
}
inline Value is_in(const Call& call) { return call.writer.is_in(call[0], call.items(1)); }
inline Value element(const Call& call) { return call.writer.entry(call.list(1), call.items(1).size(), call[0], 1); }

inline Value all_different(const Call& call) {
  return call.items(0).size() < 2 ? call.writer.number(1) : call.writer.test(Operation::all_different, call.array(0));
}

/// The values, and all rows in one array.
inline Value table(const Call& call) {
  Values operands = call.array(0);
  if (operands.empty() || call.items(1).size() % operands.size() != 0)
    throw metaopt::InputError("its rows do not have the length of its variables");
  operands.insert(operands.begin(), call.list(1));
  return call.writer.test(Operation::allowed, operands);
}

/// The successors, and the index of the first. No place follows itself, even if it is the only one.
inline Value circuit(const Call& call) {
  Values successors = call.array(0);
  for (Value& successor : successors) successor = call.writer.plus(successor, -call[1].low);
  if (successors.size() < 2) return call.writer.number(successors.empty() ? 1 : 0);
  return call.writer.test(Operation::circuit, successors);
}

inline Value cumulative(const Call& call) {
  call.require_same_size(0, 1);
  call.require_same_size(0, 2);
  if (call.items(0).empty()) return call.writer.number(1);
  const auto size_of = [&](Value value) {
    call.writer.needs.push_back(call.writer.is_between(value, 0, infinity));
    return value.high < 0 ? call.writer.number(0) : value;
  };
  Values operands{size_of(call[3])};
  for (std::size_t task = 0; task < call.items(0).size(); ++task) {
    const auto part = [&](std::size_t argument) { return call.value_of(call.items(argument)[task]); };
    operands.insert(operands.end(), {part(0), size_of(part(1)), size_of(part(2))});
  }
  return call.writer.test(Operation::cumulative, operands);
}

}  // namespace meaning

/// Null if there is none of this name and number of arguments.
inline const Predicate* find_predicate(std::string_view name, std::size_t arguments) {
  using namespace meaning;
  using enum Operation;
  static const std::unordered_multimap<std::string_view, Predicate> known{
      {"int_eq", {"vv", compare<equal>}},
      {"int_eq_reif", {"vvr", compare<equal>}},
      {"int_ne", {"vv", compare<not_equal>}},
      {"int_ne_reif", {"vvr", compare<not_equal>}},
      {"int_le", {"vv", compare<less_equal>}},
      {"int_le_reif", {"vvr", compare<less_equal>}},
      {"int_lt", {"vv", compare<less>}},
      {"int_lt_reif", {"vvr", compare<less>}},
      {"int_lin_eq", {"aav", compare_sum<equal>}},
      {"int_lin_eq_reif", {"aavr", compare_sum<equal>}},
      {"int_lin_ne", {"aav", compare_sum<not_equal>}},
      {"int_lin_ne_reif", {"aavr", compare_sum<not_equal>}},
      {"int_lin_le", {"aav", compare_sum<less_equal>}},
      {"int_lin_le_reif", {"aavr", compare_sum<less_equal>}},
      {"set_in", {"vs", is_in}},
      {"set_in_reif", {"vsr", is_in}},
      {"int_abs", {"vr", [](const Call& call) { return call.writer.absolute(call[0]); }}},
      {"int_plus", {"vvr", [](const Call& call) { return call.writer.sum({call[0], call[1]}); }}},
      {"int_times", {"vvr", [](const Call& call) { return call.writer.product(call[0], call[1]); }}},
      {"int_div", {"vvr", [](const Call& call) { return call.writer.divided(call[0], call[1], false); }}},
      {"int_mod", {"vvr", [](const Call& call) { return call.writer.divided(call[0], call[1], true); }}},
      {"int_pow", {"vvr", [](const Call& call) { return call.writer.power(call[0], call[1]); }}},
      {"int_min", {"vvr", extreme_of_two<false>}},
      {"int_max", {"vvr", extreme_of_two<true>}},
      {"array_int_minimum", {"ra", extreme_of_array<false>}},
      {"array_int_maximum", {"ra", extreme_of_array<true>}},
      {"array_int_element", {"var", element}},
      {"array_var_int_element", {"var", element}},
      {"array_bool_element", {"var", element}},
      {"array_var_bool_element", {"var", element}},
      {"bool2int", {"vr", [](const Call& call) { return call[0]; }}},
      {"bool_not", {"vr", [](const Call& call) { return call.writer.negated(call[0]); }}},
      {"bool_eq", {"vv", compare<equal>}},
      {"bool_eq_reif", {"vvr", compare<equal>}},
      {"bool_le", {"vv", compare<less_equal>}},
      {"bool_le_reif", {"vvr", compare<less_equal>}},
      {"bool_lt", {"vv", compare<less>}},
      {"bool_lt_reif", {"vvr", compare<less>}},
      {"bool_xor", {"vv", compare<not_equal>}},
      {"bool_xor", {"vvr", compare<not_equal>}},
      {"bool_and", {"vvr", compare<all>}},
      {"bool_or", {"vvr", compare<any>}},
      {"bool_clause", {"aa", clause}},
      {"bool_clause_reif", {"aar", clause}},
      {"bool_lin_eq", {"aav", compare_sum<equal>}},
      {"bool_lin_le", {"aav", compare_sum<less_equal>}},
      {"array_bool_and", {"ar", join_array<all>}},
      {"array_bool_or", {"ar", join_array<any>}},
      {"array_bool_xor", {"a", is_odd}},
      {"fzn_all_different_int", {"a", meaning::all_different}},
      {"fzn_cumulative", {"aaav", meaning::cumulative}},
      {"metaopt_table", {"aa", table}},
      {"metaopt_circuit", {"av", meaning::circuit}}};
  for (auto [one, end] = known.equal_range(name); one != end; ++one) {
    if (one->second.signature.size() == arguments) return &one->second;
  }
  return nullptr;
}

}  // namespace minizinc
