#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <metaopt/detail/model/declarations.hpp>
#include <metaopt/error.hpp>
#include <metaopt/text_reader.hpp>

// What makes a model's declarations bad. Each fault is refused under the declaration's name.

namespace metaopt::detail {

inline std::string number_text(double number) {
  std::string text;
  append_number(text, number, 0);
  return text;
}

/// Of a choice or a boolean, by gene.
inline std::vector<Alternative> values_to_choose(const VariableDeclaration& variable) {
  return variable.kind == abi::Variables::Variable::Kind::boolean ? std::vector<Alternative>{false, true}
                                                                  : variable.alternatives;
}

class ModelValidation {
 public:
  /// `problem` may be null.
  explicit ModelValidation(const char* problem)
      : prefix_(problem != nullptr ? "in the model '" + std::string(problem) + "', " : "") {}

  void check(const std::vector<VariableDeclaration>& variables, const std::vector<OutputDeclaration>& outputs,
             bool has_rules) {
    has_rules_ = has_rules;
    if (variables.empty()) refuse("it declares no variable");
    if (outputs.empty() && !has_rules) refuse("it declares neither an objective nor a constraint");
    check_each(variables, outputs);
  }

  void check_each(const std::vector<VariableDeclaration>& variables, const std::vector<OutputDeclaration>& outputs) {
    for (const VariableDeclaration& variable : variables) {
      check(variable);
      for (const ExistenceCondition& condition : variable.conditions)
        check(variable.name, condition, {variables.data(), &variable});
    }
    for (const OutputDeclaration& output : outputs) check(output);
  }

 private:
  using Kind = abi::Variables::Variable::Kind;
  static constexpr double most_whole = std::numeric_limits<std::int32_t>::max();

  [[noreturn]] void refuse(const std::string& cause) const { throw InputError(prefix_ + cause); }
  [[noreturn]] void refuse(const std::string& name, const std::string& cause) const {
    refuse(excerpt(name) + " " + cause);
  }

  static bool has_control(const std::string& text) {
    return std::ranges::any_of(text, [](unsigned char letter) { return letter < ' '; });
  }

  void check_name(const std::string& name) {
    const auto legal = [](unsigned char letter) {
      return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == '.' || letter > 127;
    };
    if (name.empty() || !std::ranges::all_of(name, legal)) {
      refuse(name, "cannot be a name: use letters, digits, _, - and .");
    }
    if (!names_.insert(name).second) refuse(name, "is declared twice");
  }

  void check_size(const std::string& name, const abi::Variables::Shape& shape) {
    size_ += static_cast<double>(shape.rows) * static_cast<double>(shape.columns);
    if (size_ > most_whole) refuse(name, "is too large: a model has up to 2^31 values in all");
  }

  void check(const VariableDeclaration& variable) {
    check_name(variable.name);
    check_size(variable.name, variable.shape);
    if (variable.shape.size() == 0) refuse(variable.name, "has the size 0");
    if (variable.kind == Kind::real || variable.kind == Kind::integer) {
      for (std::size_t item = 0; item < std::max<std::size_t>(variable.item_bounds.size(), 1); ++item)
        check_range(variable, item);
    }
    if (variable.kind == Kind::choice && variable.alternatives.empty()) refuse(variable.name, "has nothing to choose");
    std::set<std::string> seen;
    for (const Alternative& value : variable.alternatives) {
      if (!seen.insert(value.text).second) refuse(variable.name, "has the value " + excerpt(value.text) + " twice");
      if (has_control(value.text) || (value.type == Alternative::Type::number && !std::isfinite(value.number))) {
        refuse(variable.name, "has the value " + excerpt(value.text) + ", which is no finite number or plain text");
      }
    }
  }

  void check(const std::string& name, const ExistenceCondition& condition,
             std::span<const VariableDeclaration> earlier) const {
    const std::string depends = "depends on " + excerpt(condition.variable);
    const auto choice = std::ranges::find(earlier, condition.variable, &VariableDeclaration::name);
    if (choice == earlier.end()) refuse(name, depends + ", which must be a variable that is declared before it");
    if ((choice->kind != Kind::choice && choice->kind != Kind::boolean) || choice->shape.dimensions > 0)
      refuse(name, depends + ", which must be one choice or one boolean");
    if (condition.values.empty()) refuse(name, depends + ", but names none of its values");
    for (const Alternative& value : condition.values) {
      if (std::ranges::count(values_to_choose(*choice), value.text, &Alternative::text) == 0)
        refuse(name, depends + ", which has no value " + excerpt(value.text));
    }
  }

  void check_range(const VariableDeclaration& variable, std::size_t item) const {
    const std::string& name = variable.name;
    const Scale& scale = variable.scale;
    const auto [minimum, maximum] = variable.bounds(item);
    const auto range = [&] {
      return number_text(variable.bounds(item).first) + " to " + number_text(variable.bounds(item).second);
    };
    if (!std::isfinite(maximum - minimum)) refuse(name, "needs finite bounds, not " + range());
    if (minimum > maximum) refuse(name, "has the empty range " + range() + "; the minimum comes first");
    if (variable.kind == Kind::integer && std::max(-minimum, maximum) > most_whole) {
      refuse(name, "has the range " + range() + ", but an integer lies within 2^31 of 0");
    }
    if (scale.log && minimum <= 0)
      refuse(name, "has a log scale, which must start above 0, not at " + number_text(minimum));
    if (!scale.step) return;
    if (scale.log) refuse(name, "has both a step and a log scale; for uneven steps, use a choice of numbers");
    const bool positive = *scale.step > 0 && std::isfinite(*scale.step);
    if (!positive) refuse(name, "needs a step above 0, not " + number_text(*scale.step));
    if ((maximum - variable.minimum) / *scale.step >= most_whole)
      refuse(name, "has over 2^31 steps; leave the step out");
    if (variable.kind == Kind::integer && *scale.step != std::floor(*scale.step))
      refuse(name, "is an integer, so it cannot have the step " + number_text(*scale.step));
    if (std::abs(std::remainder(minimum - variable.minimum, *scale.step)) > 1e-9 * *scale.step)
      refuse(name, "has a step, so the minimums of its items must lie whole steps apart");
  }

  /// It is never read back, so it may be a phrase, or the name of a variable too.
  void check_rule_name(const std::string& name) {
    if (name.empty() || has_control(name)) refuse(name, "cannot be a name: it must be one line of plain text");
    if (!output_names_.insert(name).second) refuse(name, "is declared twice; give each objective a name of its own");
  }

  void check(const OutputDeclaration& output) {
    if (!has_rules_) check_name(output.name);
    check_rule_name(output.name);
    check_size(output.name, output.shape);
    const double tolerance = output.tolerance.value_or(0);
    if (tolerance < 0 || !std::isfinite(tolerance)) {
      refuse(output.name, "needs a tolerance of 0 or more, not " + number_text(tolerance));
    }
  }

  std::string prefix_;
  std::set<std::string> names_;
  std::set<std::string> output_names_;
  bool has_rules_ = false;
  double size_ = 0;
};

/// Throws an InputError for a bad declaration so far. For a model that is read from a file, and can tell the line.
inline void check_declarations(const Model& model) {
  const ModelParts parts(model);
  ModelValidation(nullptr).check_each(parts.variables, parts.outputs);
}

}  // namespace metaopt::detail
