#pragma once

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "scanner.hpp"

namespace minizinc {

/// Reads FlatZinc into a model that has only its source so far.
class Parser {
  using Kind = Argument::Kind;
  using Phase = metaopt::abi::Rules::Phase;
  using Span = std::pair<std::int64_t, std::int64_t>;

 public:
  Parser(std::string_view text, FlatModel& model) : model_(model), words_(text, model) {
    named_.reserve(text.size() / 200);
  }

  void parse() {
    while (!words_.accept("solve")) {
      if (words_.kind() == Scanner::Kind::end) words_.fail("the file has no `solve` item; it may be cut short");
      if (words_.accept("predicate")) {
        words_.name();
        skip_brackets();
      } else {
        words_.accept("constraint") ? read_constraint() : read_declaration();
      }
      words_.expect(";");
    }
    read_aim();
    words_.expect(";");
    if (words_.kind() != Scanner::Kind::end) words_.fail_for_lack_of("nothing after the `solve` item");
  }

 private:
  static constexpr int deepest = 100;

  template <class Read>
  void read_list(std::string_view closer, const Read& read) {
    while (!words_.accept(closer)) {
      read();
      if (words_.word() != closer) words_.expect(",");
    }
  }

  /// If a round one opens here.
  void skip_brackets() {
    for (std::size_t depth = 0; depth > 0 || words_.word() == "("; words_.take()) {
      if (words_.kind() == Scanner::Kind::end) words_.fail_for_lack_of("')'");
      depth += words_.word() == "(" ? 1 : words_.word() == ")" ? -1 : 0;
    }
  }

  [[nodiscard]] Index next_item() const { return static_cast<Index>(model_.items.size()); }

  Argument add_set(std::vector<Span> ranges) {
    std::ranges::sort(ranges);
    const Index first = next_item();
    for (const auto& [low, high] : ranges) {
      if (low > high) continue;
      if (next_item() > first && low <= model_.items.back().number + 1) {
        model_.items.back().number = high;
      } else {
        model_.items.insert(model_.items.end(), {{low}, {high}});
      }
    }
    return {Kind::set, first, next_item() - first};
  }

  Argument add_single(Item item) {
    model_.items.push_back(item);
    return {Kind::single, next_item() - 1, 1};
  }

  Argument read_set_in_braces() {
    std::vector<Span> ranges;
    bool has_reals = false;
    read_list("}", [&] {
      has_reals = has_reals || words_.kind() == Scanner::Kind::real;
      if (has_reals) return static_cast<void>(words_.take());
      const std::int64_t number = words_.integer();
      ranges.emplace_back(number, number);
    });
    return has_reals ? Argument() : add_set(std::move(ranges));
  }

  /// Any but an array in brackets. Floats, and arrays of sets, are of the kind `other`.
  Argument read_plain_value() {
    if (words_.kind() == Scanner::Kind::integer) {
      const std::int64_t number = words_.integer();
      return words_.accept("..") ? add_set({{number, words_.integer()}}) : add_single({number});
    }
    if (words_.kind() == Scanner::Kind::real) {
      words_.take();
      if (words_.accept("..")) words_.take();
      return {};
    }
    if (words_.accept("{")) return read_set_in_braces();
    if (words_.kind() != Scanner::Kind::name) words_.fail_for_lack_of("a value");
    if (words_.word() == "true" || words_.word() == "false") return add_single({words_.take() == "true" ? 1 : 0});
    const auto found = named_.find(words_.word());
    if (found == named_.end()) words_.fail(metaopt::excerpt(words_.word()) + " is not declared");
    words_.take();
    if (!words_.accept("[")) return found->second;
    const std::int64_t index = words_.integer();
    if (found->second.kind != Kind::array || index < 1 || index > found->second.size)
      words_.fail(metaopt::excerpt(found->first) + " has no item " + std::to_string(index));
    words_.expect("]");
    return {Kind::single, found->second.first + static_cast<Index>(index) - 1, 1};
  }

  Argument read_value() {
    if (!words_.accept("[")) return read_plain_value();
    Argument array{Kind::array, next_item()};
    read_list("]", [&] {
      const Argument item = read_plain_value();
      if (item.kind != Kind::single) array.kind = Kind::other;
      if (array.kind != Kind::other && item.first < array.first) add_single(model_.items[item.first]);
    });
    array.size = next_item() - array.first;
    return array;
  }

  Item read_single() {
    const Argument value = read_plain_value();
    if (value.kind != Kind::single) words_.fail("there should be one integer or boolean");
    return model_.items[value.first];
  }

  /// Calls read(name) for each, which may take its arguments.
  template <class Read>
  void read_annotations(const Read& read) {
    while (words_.accept("::")) {
      read(words_.kind() == Scanner::Kind::text ? words_.take() : words_.name());
      skip_brackets();
    }
  }

  /// Of a variable, or of an array's items. Its domain is a set if it has one.
  Variable read_type(bool is_variable) {
    Variable type{.line = words_.line(), .is_boolean = words_.accept("bool")};
    if (type.is_boolean) std::tie(type.low, type.high) = std::pair(0, 1);
    if (type.is_boolean || words_.accept("int")) return type;
    const bool is_set = words_.accept("set");
    if (is_set) words_.expect("of");
    if (is_set && is_variable)
      words_.fail("set variables are not supported; compile the model for metaopt, which makes booleans of them");
    if (!words_.accept("int") && !words_.accept("float")) {
      if (words_.kind() == Scanner::Kind::name) words_.fail_for_lack_of("a type, `constraint` or `solve`");
      type.domain = read_plain_value();
    }
    if (is_variable && type.domain.kind != Kind::set) words_.fail("float variables are not supported");
    if (type.domain.kind != Kind::set) return type;
    const std::span<const Item> ends = model_.items_of(type.domain);
    type.low = ends.empty() ? 0 : static_cast<double>(ends.front().number);
    type.high = ends.empty() ? 0 : static_cast<double>(ends.back().number);
    return type;
  }

  void read_declaration() {
    const bool is_array = words_.accept("array");
    Argument places;
    if (is_array) {
      words_.expect("[");
      places = read_plain_value();
      words_.expect("]");
      words_.expect("of");
    }
    const bool is_variable = words_.accept("var");
    Variable type = read_type(is_variable);
    words_.expect(":");
    Shown shown{type.name = words_.name(), type.line, type.is_boolean, {}};
    bool is_shown = false;
    read_annotations([&](std::string_view name) {
      is_shown = is_shown || name == (is_array ? "output_array" : "output_var");
      type.is_introduced = type.is_introduced || name == "var_is_introduced";
      if (is_array && name == "output_array") shown.index_sets = read_index_sets();
    });
    if (is_array || !is_variable) words_.expect("=");
    if (is_array || !is_variable || words_.accept("=")) {
      shown.values = read_value();
      if (is_variable) check_assigned(type, shown.values, is_array, places);
    } else {
      shown.values = add_single({0, static_cast<Index>(model_.variables.size())});
      model_.variables.push_back(type);
    }
    if (!named_.emplace(shown.name, shown.values).second)
      model_.refuse(type.line, metaopt::excerpt(shown.name) + " is declared twice");
    if (is_shown) add_shown(std::move(shown));
  }

  std::vector<Span> read_index_sets() {
    std::vector<Span> sets;
    words_.expect("(");
    words_.expect("[");
    read_list("]", [&] {
      const Argument set = read_plain_value();
      if (set.kind != Kind::set || set.size > 2) words_.fail("an index set must be a range");
      const std::span<const Item> ends = model_.items_of(set);
      sets.push_back(ends.empty() ? Span(1, 0) : Span(ends[0].number, ends[1].number));
    });
    words_.expect(")");
    return sets;
  }

  /// Its type's domain holds for what it is given.
  void check_assigned(const Variable& type, Argument values, bool is_array, Argument places) {
    const std::int64_t size = !is_array ? 1 : places.size == 0 ? 0 : model_.items_of(places).back().number;
    if (values.kind != (is_array ? Kind::array : Kind::single) || values.size != size)
      model_.refuse(type.line, "the value of " + metaopt::excerpt(type.name) + " does not have its type");
    for (Index item = 0; type.domain.kind == Kind::set && item < values.size; ++item) {
      model_.constraints.push_back({"set_in", {}, type.line, static_cast<Index>(model_.arguments.size()), 2});
      model_.arguments.insert(model_.arguments.end(), {{Kind::single, values.first + item, 1}, type.domain});
    }
  }

  void add_shown(Shown shown) {
    double size = 1;
    for (const auto& [low, high] : shown.index_sets) size *= static_cast<double>(high - low + 1);
    if (shown.values.kind != (shown.index_sets.empty() ? Kind::single : Kind::array) || size != shown.values.size)
      model_.refuse(shown.line, metaopt::excerpt(shown.name) + " does not have the shape in which it is to be shown");
    model_.shown.push_back(std::move(shown));
  }

  void read_constraint() {
    Constraint constraint{.line = words_.line(), .first = static_cast<Index>(model_.arguments.size())};
    constraint.predicate = words_.name();
    words_.expect("(");
    read_list(")", [&] { model_.arguments.push_back(read_value()); });
    constraint.size = static_cast<Index>(model_.arguments.size()) - constraint.first;
    read_annotations([&](std::string_view name) {
      if (name != "defines_var" && name != "mzn_constraint_name" && name != "mzn_expression_name") return;
      words_.expect("(");
      if (name == "defines_var") {
        constraint.defines = read_single().variable;
      } else if (words_.kind() == Scanner::Kind::text) {
        constraint.name = words_.word().substr(1, words_.word().size() - 2);
        words_.take();
      }
      words_.expect(")");
    });
    model_.constraints.push_back(constraint);
  }

  void read_search(std::string_view name, int depth) {
    if (depth > deepest) words_.fail("the search annotations are nested too deeply");
    if (name == "seq_search") {
      words_.expect("(");
      words_.expect("[");
      read_list("]", [&] {
        read_search(words_.name(), depth + 1);
        skip_brackets();
      });
      words_.expect(")");
    } else if (name == "int_search" || name == "bool_search") {
      words_.expect("(");
      const Argument variables = read_value();
      std::vector<std::string_view> choices;
      while (words_.accept(",")) {
        choices.push_back(words_.name());
        skip_brackets();
      }
      if (choices.size() < 2 || variables.kind == Kind::set || variables.kind == Kind::other)
        words_.fail("a search takes variables, a choice of the variable and one of the value");
      model_.search.push_back({variables, phase_of(choices[0], choices[1])});
      words_.expect(")");
    }
  }

  /// A choice that the tree does not know gets the nearest that it does.
  static Phase phase_of(std::string_view variable, std::string_view value) {
    return {variable == "input_order"       ? Phase::Variable::first
            : variable == "smallest"        ? Phase::Variable::least_value
            : variable == "largest"         ? Phase::Variable::greatest_value
            : variable == "anti_first_fail" ? Phase::Variable::most_values
                                            : Phase::Variable::fewest_values,
            value == "indomain_max" || value == "indomain_reverse_split" || value == "outdomain_min"
                ? Phase::Value::greatest
            : value == "indomain_median" || value == "indomain_middle" ? Phase::Value::median
                                                                       : Phase::Value::least};
  }

  void read_aim() {
    read_annotations([&](std::string_view name) { read_search(name, 0); });
    if (words_.accept("satisfy")) return;
    const bool maximizes = words_.accept("maximize");
    if (!maximizes && !words_.accept("minimize")) words_.fail_for_lack_of("satisfy, minimize or maximize");
    model_.aim = maximizes ? FlatModel::Aim::maximize : FlatModel::Aim::minimize;
    model_.objective = read_single();
  }

  FlatModel& model_;
  Scanner words_;
  std::unordered_map<std::string_view, Argument> named_;
};

}  // namespace minizinc
