#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <metaopt/detail/model/placed_variable.hpp>
#include <metaopt/detail/model/validation.hpp>
#include <metaopt/detail/rules/graph.hpp>
#include <metaopt/services.hpp>

namespace metaopt::detail {

/// A model with the rules that give some or all of its outputs. C++ and Python each put their own face on it.
class RuleSet : public Model {
 public:
  using MetaoptRules = RuleSet;  ///< by which METAOPT_PLUGIN knows a declared model
  using Operand = RuleGraph::Operand;

  RuleSet() = default;
  RuleSet(const Model& declared, std::shared_ptr<RuleGraph> written) : Model(declared), graph(std::move(written)) {}

  /// Conditions that share a name become one array.
  void state(const std::string& name, Role role, abi::Variables::Shape shape, std::span<const Operand> items) {
    const auto [known, is_new] = output_named_.try_emplace(name, outputs_.size());
    if (is_new || role != Role::constraint || outputs_[known->second].role != role) {
      items_[add_output({.name = name, .role = role, .shape = shape, .is_rule = true})].assign(items.begin(),
                                                                                               items.end());
      return;
    }
    std::vector<Operand>& all = items_[known->second];
    all.insert(all.end(), items.begin(), items.end());
    outputs_[known->second].shape = Shape(all.size());
  }

  using Model::bound_items;
  /// For an array of more dimensions than a Shape has.
  void set_extents(std::size_t variable, std::vector<std::size_t> extents) { extents_[variable] = std::move(extents); }
  /// Has a permutation shown as the values that the rules see.
  void count_from_zero(std::size_t variable) { variables_[variable].minimum = 0; }

  void add_auxiliary(std::uint32_t place) { auxiliaries_.push_back(place); }

  void add_phase(abi::Rules::Phase phase, std::vector<std::uint32_t> places) {
    phases_.emplace_back(phase, std::move(places));
  }

  using Points = std::vector<std::array<double, 2>>;
  /// `depots` has none, one for all lists, or one for each. A list whose depot is NaN is not drawn.
  RoutesVariable add_routes(const std::string& name, std::size_t items, std::size_t lists, Points places,
                            const Points& depots) {
    const auto refuse = [&](const char* cause) { throw InputError(excerpt(name) + cause); };
    if (std::min(items, lists) == 0 || std::max(items, lists) > 1U << 29)
      refuse(" needs from 1 to 2^29 items, and lists");
    const auto is_finite = [](const auto& point) { return std::isfinite(point[0]) && std::isfinite(point[1]); };
    if ((!places.empty() && places.size() != items) || !std::ranges::all_of(places, is_finite))
      refuse(" needs a finite x and y for each item, or for none");
    if (places.empty() && !depots.empty()) refuse(" has depots for a map, but no coordinates");
    if (depots.size() > 1 && depots.size() != lists) refuse(" needs one depot, or one for each list");
    for (std::size_t list = 0; list < lists && !depots.empty(); ++list) places.push_back(depots[list % depots.size()]);
    const std::size_t index =
        add({.name = name, .kind = Kind::permutation, .shape = Shape(items + lists - 1), .lists = lists});
    points_[index] = std::move(places);
    return {index};
  }

  /// The value of a real variable with a step, from its gene.
  static Operand stepped(RuleGraph& graph, Operand gene, double minimum, double maximum, double step) {
    using Operation = RuleGraph::Operation;
    const PlacedVariable::Units units = PlacedVariable::units_of(minimum, step);
    const Operand steps = graph.add(Operation::multiply, {gene, graph.real(units.per_step)});
    const Operand counted = graph.add(Operation::sum, {steps, graph.real(units.at_minimum)});
    const Operand value = graph.add(Operation::divide, {counted, graph.real(units.per_one)});
    return graph.add(Operation::minimum, {value, graph.real(maximum)});
  }

  struct Compiled {
    Model model;  ///< with the permutations and the constraints that the engine has added
    std::unique_ptr<abi::CompiledRules> rules;
  };

  /// Throws an InputError for a bad declaration.
  [[nodiscard]] Compiled compile(const char* problem, bool finds_permutations) const {
    ModelValidation(problem).check(variables_, outputs_, true);
    for (const VariableDeclaration& variable : variables_) {
      if (!variable.conditions.empty())
        throw InputError("rules read every variable, so " + excerpt(variable.name) + " must always exist");
    }
    const abi::RuleEngine* engine = host_service<abi::RuleEngine>();
    if (engine == nullptr) throw InputError("a declared model needs metaopt's library declared.so, which is missing");
    const Description described = description();
    RuleSet laid_out(*this, nullptr);
    std::unique_ptr<abi::CompiledRules> rules(
        engine->compile({graph->nodes, graph->operands, described.variables, described.outputs, finds_permutations,
                         described.phases, auxiliaries_}));
    for (std::size_t index = 0; index < variables_.size(); ++index) {
      VariableDeclaration& variable = laid_out.variables_[index];
      if (variable.kind == Kind::permutation || rules->permutation_size(index) == 0) continue;
      variable.kind = Kind::permutation;
      variable.permutation_size = rules->permutation_size(index);
      variable.minimum = described.variables[index].bounds.front().low;
      variable.item_bounds.clear();
    }
    for (std::size_t index = 0; index < outputs_.size(); ++index) {
      if (!rules->may_lack_value(index)) continue;
      laid_out.add_output(
          {.name = outputs_[index].name + " has a value", .role = Role::constraint, .shape = {}, .is_rule = true});
    }
    return {laid_out, std::move(rules)};
  }

  std::shared_ptr<RuleGraph> graph = std::make_shared<RuleGraph>();

 private:
  /// What abi::Rules points into.
  struct Description {
    std::vector<std::vector<std::size_t>> extents;
    std::vector<std::vector<abi::Rules::Bounds>> bounds;
    std::vector<abi::Rules::Variable> variables;
    std::vector<abi::Rules::Output> outputs;
    std::vector<abi::Rules::Phase> phases;
  };

  [[nodiscard]] std::vector<std::size_t> extents_of(std::size_t variable) const {
    if (const auto own = extents_.find(variable); own != extents_.end()) return own->second;
    const auto [dimensions, rows, columns] = variables_[variable].shape;
    std::vector extents{rows, columns};
    extents.erase(extents.begin(), extents.end() - dimensions);
    return extents;
  }

  [[nodiscard]] Description description() const {
    Description made;
    for (std::size_t index = 0; index < variables_.size(); ++index) {
      const PlacedVariable variable(variables_[index]);
      require_memory(200.0 * static_cast<double>(variable.shape.size()), "a model of this size");
      std::vector<abi::Rules::Bounds>& bounds = made.bounds.emplace_back();
      for (std::size_t item = 0; item < variable.shape.size(); ++item) {
        const auto [low, high] = variable.gene_bounds(item);
        bounds.push_back({low, high});
      }
      const bool is_stepped = variable.kind == Kind::real && variable.scale.step;
      made.variables.push_back({variables_[index].name.c_str(), is_stepped ? Kind::choice : variable.kind,
                                made.extents.emplace_back(extents_of(index)), bounds, variable.lists});
      if (variable.lists > 0) made.variables.back().points = points_.at(index);
    }
    for (std::size_t index = 0; index < outputs_.size(); ++index) {
      const OutputDeclaration& output = outputs_[index];
      made.outputs.push_back({output.name.c_str(), output.role, {}, output.shape.size()});
      if (output.is_rule) made.outputs.back().items = items_.at(index);
    }
    for (const auto& [phase, places] : phases_) made.phases.push_back({phase.variable, phase.value, places});
    return made;
  }

  std::vector<std::pair<abi::Rules::Phase, std::vector<std::uint32_t>>> phases_;
  std::vector<std::uint32_t> auxiliaries_;
  std::map<std::string, std::size_t> output_named_;
  std::map<std::size_t, std::vector<Operand>> items_;        ///< by output
  std::map<std::size_t, std::vector<std::size_t>> extents_;  ///< by variable
  std::map<std::size_t, Points> points_;                     ///< likewise
};

}  // namespace metaopt::detail
