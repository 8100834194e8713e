#pragma once

#include <metaopt/abi/models.hpp>
#include <metaopt/detail/model/variables.hpp>
#include <string>
#include <vector>

namespace metaopt::base {

/// The host's copy of what an author has declared.
class ModelDeclarations final : public abi::ModelDeclarations {
 public:
  explicit ModelDeclarations(const abi::ModelAuthor& author) { author.declare_model(*this); }

  std::vector<detail::VariableDeclaration> variables;
  std::vector<detail::OutputDeclaration> outputs;
  std::vector<std::vector<StartValue>> starts;

 private:
  static std::optional<double> if_given(const double* number) {
    return number != nullptr ? std::optional(*number) : std::nullopt;
  }

  void add_variable(const Variable& own) override {
    variables.push_back({std::string(own.name),
                         own.kind,
                         own.shape,
                         own.minimum,
                         own.maximum,
                         {if_given(own.step), own.log},
                         {},
                         {own.item_bounds.begin(), own.item_bounds.end()},
                         own.permutation_size,
                         {},
                         own.lists});
    values_ = &variables.back().alternatives;
  }

  void add_condition(std::string_view variable) override {
    variables.back().conditions.push_back({std::string(variable), {}});
    values_ = &variables.back().conditions.back().values;
  }

  void add_output(const Output& own) override {
    outputs.push_back({std::string(own.name), own.role, own.shape, if_given(own.tolerance), own.is_rule});
  }

  void add_start() override { starts.emplace_back(); }
  void add_start_values(std::string_view variable) override {
    values_ = &starts.back().emplace_back(std::string(variable), Alternatives()).values;
  }

  void add_value(std::string_view text, double number, abi::Variables::Value::Type type) override {
    Alternative& value = values_->emplace_back(std::string(text));
    value.number = number;
    value.type = type;
  }

  std::vector<Alternative>* values_ = nullptr;  ///< the list that is being given
};

}  // namespace metaopt::base
