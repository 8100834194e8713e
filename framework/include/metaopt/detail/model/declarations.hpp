#pragma once

#include <vector>

#include <metaopt/abi/models.hpp>
#include <metaopt/detail/model/variables.hpp>

namespace metaopt::detail {

/// What a Model has been told.
struct ModelParts {
  explicit ModelParts(const Model& model)
      : variables(model.variables_), outputs(model.outputs_), starts(model.starts_) {}

  void pass_to(abi::ModelDeclarations& host) const {
    const auto add_values = [&](const std::vector<Alternative>& values) {
      for (const Alternative& value : values) host.add_value(value.text, value.number, value.type);
    };
    for (const VariableDeclaration& own : variables) {
      host.add_variable({own.name, own.kind, own.shape, own.minimum, own.maximum,
                         own.scale.step ? &*own.scale.step : nullptr, own.scale.log, own.item_bounds,
                         own.permutation_size, own.lists});
      add_values(own.alternatives);
      for (const ExistenceCondition& condition : own.conditions) {
        host.add_condition(condition.variable);
        add_values(condition.values);
      }
    }
    for (const OutputDeclaration& own : outputs)
      host.add_output({own.name, own.role, own.shape, own.tolerance ? &*own.tolerance : nullptr, own.is_rule});
    for (const std::vector<StartValue>& design : starts) {
      host.add_start();
      for (const StartValue& value : design) {
        host.add_start_values(value.name);
        add_values(value.values);
      }
    }
  }

  const std::vector<VariableDeclaration>& variables;
  const std::vector<OutputDeclaration>& outputs;
  const std::vector<std::vector<StartValue>>& starts;
};

}  // namespace metaopt::detail
