#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "presolve/presolve.hpp"
#include "tree/tree.hpp"
#include "walk/repair.hpp"
#include "walk/state.hpp"

namespace declared {

/// Evaluators for any number of threads. Each has a value for every node, so they are used again.
template <class Number>
class Evaluators {
 public:
  template <class Variable>
  metaopt::Score evaluate(const Declaration& declaration, const Variable& variable, double* numbers) {
    std::unique_ptr<Evaluator<Number>> evaluator;
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
      evaluator = std::move(idle_.back());
      idle_.pop_back();
    }
    if (!evaluator) evaluator = std::make_unique<Evaluator<Number>>(declaration);
    const metaopt::Score score = evaluator->evaluate(variable, numbers);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(evaluator));
    return score;
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Evaluator<Number>>> idle_;
};

/// A declared model, with all that makes a problem of it.
class Compiled final : public metaopt::abi::CompiledRules {
 public:
  explicit Compiled(const Rules& rules) : declaration_(presolve(model_, rules)), repair_(model_) {
    presolved_.terms = model_.network.terms.size();
    for (Index variable = 0; variable < model_.network.variables; ++variable) {
      has_reals_ = has_reals_ || !model_.network.nodes[variable].is_whole;
      if (model_.follows(variable)) continue;
      presolved_.bits += std::log2(model_.limits->size(variable));
      ++presolved_.free_variables;
      presolved_.free_reals += model_.network.nodes[variable].is_whole ? 0 : 1;
    }
    for (const Ordering& ordering : model_.orderings) {
      double open = 0;
      for (Index item = ordering.first; item < ordering.first + ordering.size; ++item) {
        const double values = model_.limits->size(item);
        if (values > 1) presolved_.bits += std::log2(std::min(++open, values) / values);
      }
    }
    for (const Group& group : model_.groups) {
      double open = 0;
      for (const Index member : group.members) open += (*model_.limits)[member].width();
      presolved_.bits += std::log2(std::max(open + (group.may_be_empty ? 1 : 0), 1.0)) - open;
    }
  }

  [[nodiscard]] std::size_t permutation_size(std::size_t variable) const override {
    return model_.arrays[variable].permutation_size;
  }
  [[nodiscard]] bool may_lack_value(std::size_t output) const override {
    return declaration_.outputs[output].lack_of_value > 0;
  }

  void place(const metaopt::abi::Encoding& encoding, const metaopt::abi::Variables& variables) override {
    genes_.emplace(model_, encoding, variables);
    names_ = {{variables.outputs, variables.output_count}};
  }

  metaopt::Score evaluate(const void* genome, double* outputs) const override {
    const auto value_of = [&](Index variable) { return genes_->read(genome, variable); };
    return declaration_.is_wide ? wide_evaluators_.evaluate(declaration_, value_of, outputs)
                                : evaluators_.evaluate(declaration_, value_of, outputs);
  }

  [[nodiscard]] double least_cost() const override {
    const Network& network = model_.network;
    return model_.has_cost && network.is_whole(network.cost) ? network.range_of(network.cost).low : -infinity;
  }

  [[nodiscard]] bool repairs() const override { return repair_.has_work(); }
  void repair(void* genome, Rng& rng) const override { repair_.mend(genome, *genes_, rng); }

  [[nodiscard]] metaopt::abi::State* state() const override {
    if (!model_.is_complete) return nullptr;
    std::call_once(ground_is_laid_, [&] { ground_.emplace(model_); });
    return new State(model_, *genes_, *ground_);
  }

  [[nodiscard]] metaopt::abi::Tree* tree(metaopt::TreeOptions options) const override {
    return has_reals_ ? nullptr : new Tree(model_, *genes_, names_, options.pruning == metaopt::Pruning::constraint);
  }

  [[nodiscard]] const metaopt::abi::Presolved& presolved() const override { return presolved_; }

 private:
  Model model_;
  Declaration declaration_;
  Repair repair_;
  metaopt::abi::Presolved presolved_;
  bool has_reals_ = false;
  std::optional<Genes> genes_;
  OutputNames names_;
  mutable Evaluators<double> evaluators_;
  mutable Evaluators<long double> wide_evaluators_;
  mutable std::once_flag ground_is_laid_;
  mutable std::optional<Ground> ground_;
};

}  // namespace declared
