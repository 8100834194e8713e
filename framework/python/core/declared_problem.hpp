#pragma once

#include <string>
#include <utility>
#include <vector>

#include "function_problem.hpp"
#include "graph.hpp"

// A declared model as a problem.

namespace metaopt::python {

/// Adds rules to the declarations. The function, if there is one, gives only the outputs that are no rules.
class RuleModel : public FunctionModel {
 public:
  void counted_permutation(const std::string& name, std::size_t size) {
    const std::size_t index = model.permutation(name, size).index;
    model.count_from_zero(index);
    add(Type::permutation, {size}, index);
  }
  void routes(const std::string& name, std::size_t items, std::size_t lists, const detail::RuleSet::Points& places,
              const detail::RuleSet::Points& depots) {
    add(Type::permutation, {items + lists - 1}, model.add_routes(name, items, lists, places, depots).index);
  }
  void set_extents(const Sizes& extents) { model.set_extents(latest_variable(), extents); }

  void state_objective(const std::string& name, bool maximizes, Graph::Operand objective) {
    model.state(name, maximizes ? Role::maximize : Role::minimize, {}, {&objective, 1});
  }
  void state_conditions(const std::string& name, const Sizes& sizes, const py::buffer& conditions) {
    model.state(name, Role::constraint, shape_of(sizes), items_of<const Graph::Operand>(conditions));
  }

 private:
  using Role = abi::Variables::Output::Role;
};

/// It has no `evaluate`, so it never needs the interpreter, and the engine is free to store integers as permutations.
struct DeclaredProblem {
  static constexpr auto name = "python";
  static constexpr auto summary = "A model declared in Python";

  void declare(Parameters& parameters) {
    parameters.text("space", digest, "Tells one model's checkpoints from another's");
  }

  detail::RuleSet model;
  std::string digest = {};
};

struct DeclaredProblemWithFunction : DeclaredProblem {
  void evaluate(Trial& trial) const { function.evaluate({&trial, 1}); }

  FunctionModel function;
};

inline void add_declared(ComponentSet& set, const RuleModel& declared, const Graph& graph) {
  DeclaredProblem problem{declared.model};
  problem.model.graph = graph.shared();
  if (declared.has_function()) {
    set.add(DeclaredProblemWithFunction{std::move(problem), declared});
  } else {
    set.add(std::move(problem));
  }
}

inline void bind_rule_model(py::module_& module) {
  py::class_<RuleModel, FunctionModel>(module, "RuleModel")
      .def(py::init())
      .def("counted_permutation", &RuleModel::counted_permutation)
      .def("routes", &RuleModel::routes)
      .def("set_extents", &RuleModel::set_extents)
      .def("state_objective", &RuleModel::state_objective)
      .def("state_conditions", &RuleModel::state_conditions)
      .def("check", [](const RuleModel& declared) { detail::check_declarations(declared.model); });
}

}  // namespace metaopt::python
