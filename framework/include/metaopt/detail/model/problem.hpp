#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <metaopt/abi/rules.hpp>
#include <metaopt/detail/instance_views.hpp>
#include <metaopt/detail/model/encoding.hpp>
#include <metaopt/detail/model/trial.hpp>

namespace metaopt::detail {

/// A model as the host and the algorithms see it. It holds all that does not depend on the author's struct.
class ModelProblem : public abi::Problem, private abi::Variables {
 public:
  [[nodiscard]] const Traits& traits() const final { return traits_; }
  [[nodiscard]] const abi::Encoding& encoding() const final { return *encoding_; }

  void evaluate_all(std::span<abi::Evaluation> rows, const StopFlag* stop) const final {
    if (traits_.takes_batches) return evaluate_together(rows);
    for (abi::Evaluation& row : rows) {
      answer(row, traits_.makes_calls, [&] {
        if (rules_ && !has_function_) return rules_->evaluate(row.genome, row.outputs);
        Trial trial(*layout_, row.genome);
        const abi::Call details{row.seed, stop, row.transcript};
        if (rules_) return evaluate_within_rules(trial, details, row.outputs);
        evaluate_trial(trial, details);
        return score_of(trial, row.outputs);
      });
      if (is_set(stop)) return;
    }
  }

  void greedy(void* genome, Rng& rng) const final {
    encoding_->randomize(genome, rng);
    if (traits_.greedy) rules_->make_greedy(genome, rng);
  }
  void repair(void* genome, Rng& rng) const final {
    if (traits_.repair) rules_->repair(genome, rng);
  }
  [[nodiscard]] bool canonical(const void* /*genome*/) const final { return true; }
  [[nodiscard]] abi::State* state() const final { return rules_ ? rules_->state() : nullptr; }
  [[nodiscard]] abi::Tree* tree(TreeOptions options) const final {
    abi::Tree* own = rules_ ? rules_->tree(options) : nullptr;
    return own != nullptr || (rules_ && options.pruning != Pruning::none) ? own : encoding_->enumerate();
  }
  [[nodiscard]] abi::Counter* counter(bool /*unique*/) const final { return nullptr; }
  void measure(const void* /*genome*/, abi::Measures& /*measures*/) const final {}

  [[nodiscard]] const void* find_view(const char* view_id) const override {
    if (objectives_.size() > 1 && names<abi::Objectives>(view_id)) return &several_;
    if (equalities_.count > 0 && names<abi::Equalities>(view_id)) return &equalities_;
    if (const void* view = rules_ ? rules_->find_view(view_id) : nullptr) return view;
    return names<abi::Variables>(view_id) ? static_cast<const abi::Variables*>(this) : nullptr;
  }

  void write_solution(const void* genome, abi::TextSink& sink) const final {
    write_named_values(*layout_, genome, sink);
  }
  void read_solution(const char* text, std::size_t size, void* genome) const final {
    encoding_->read(text, size, genome);
  }

  void draw(abi::Picture picture, const void* genome, const std::uint8_t* placed, abi::TextSink& sink) const final {
    if (placed != nullptr) return;
    const std::string own = draw_trial(picture, Trial(*layout_, genome));
    own.empty() && rules_ ? rules_->draw(picture, genome, sink) : put(sink, own);
  }

 protected:
  /// Once the model is declared, and `rules_` are set if it has any. Throws an InputError for a bad declaration.
  void lay_out(const Model& model, const char* name, bool thread_safe, std::optional<double> best_possible) {
    name_ = name;
    encoding_.emplace(layout_.emplace(model, name, rules_ != nullptr));
    for (const PlacedVariable& own : layout_->variables) {
      variables_.push_back({own.name.c_str(), own.kind, own.shape, own.first, own.lists});
    }
    for (const ModelLayout::PlacedOutput& own : layout_->outputs) {
      outputs_.push_back({own.name.c_str(), own.role, own.shape, own.first});
      has_function_ = has_function_ || !own.is_rule;
      function_constrains_ = function_constrains_ || (!own.is_rule && own.role == Role::constraint);
      if (own.role != Role::constraint)
        objectives_.push_back({own.name.c_str(), own.role == Role::maximize, own.first});
    }
    variables = variables_.data();
    variable_count = variables_.size();
    outputs = outputs_.data();
    output_count = outputs_.size();
    several_ = {objectives_.data(), objectives_.size()};
    for (const std::vector<StartValue>& design : layout_->starts) start_texts_.push_back(text_of(design));
    for (const std::string& text : start_texts_) starts_.push_back(text.c_str());
    starts = starts_.data();
    start_count = starts_.size();

    traits_.outputs = layout_->output_count;
    traits_.thread_safe = thread_safe || !has_function_;
    traits_.maximizes = !objectives_.empty() && objectives_[0].maximizes;
    if (best_possible && objectives_.size() > 1)
      throw InputError("a model with several objectives has no `best_possible`");
    if (best_possible || objectives_.empty()) traits_.least_cost = objective(best_possible.value_or(0));
    if (!rules_) return;
    rules_->place(*encoding_, *this);
    traits_.greedy = rules_->has_greedy_start();
    traits_.repair = rules_->repairs();
    traits_.least_cost = std::max(traits_.least_cost, rules_->least_cost());
  }

  /// Once the traits say whether it makes calls. A search can afford to mend only designs that are cheap and exact.
  void offer_equalities() {
    for (const ModelLayout::PlacedOutput& output : layout_->outputs) {
      if (output.tolerance && objectives_.size() > 1)
        tolerances_.insert(tolerances_.end(), output.shape.size(), *output.tolerance);
    }
    if (!traits_.makes_calls) {
      equalities_ = {traits_.outputs, tolerances_.size(), tolerances_.data()};
      traits_.outputs += equalities_.count;
    } else if (!tolerances_.empty() && layout_->real_count > 0) {
      warn(
          "under an equality, the front of an expensive or noisy problem may be only a fragment; compute one variable "
          "from the others instead");
    }
  }

  virtual void evaluate_trial(Trial& trial, const abi::Call& details) const = 0;
  /// Returns how many of them it has answered.
  [[nodiscard]] virtual std::size_t evaluate_trials(std::span<Trial> trials,
                                                    std::span<const std::uint64_t> seeds) const = 0;
  [[nodiscard]] virtual std::string draw_trial(abi::Picture picture, const Trial& trial) const = 0;

  Traits traits_;
  std::unique_ptr<abi::CompiledRules> rules_;
  bool has_function_ = false;  ///< some output is no rule

 private:
  using Role = Output::Role;

  [[nodiscard]] double gene(const void* genome, std::size_t variable, std::size_t item) const final {
    return layout_->variables[variable].gene(genome, item);
  }
  [[nodiscard]] Value value(std::size_t variable, double gene) const final {
    return value_of(layout_->variables[variable], gene);
  }
  [[nodiscard]] bool exists(const void* genome, std::size_t variable) const final {
    return layout_->exists(genome, layout_->variables[variable]);
  }
  void settle(void* genome) const final { layout_->settle(genome); }

  /// The function never sees a design that breaks a rule. Such a design is worse than any that it has seen, so if the
  /// function has constraints too, their violation is pressed below 1 and that of the rules is raised by 1.
  Score evaluate_within_rules(Trial& trial, const abi::Call& details, double* numbers) const {
    Score score = rules_->evaluate(trial.genome_, trial.outputs());
    if (score.violation == 0) {
      evaluate_trial(trial, details);
      score = score_of(trial, numbers);
      if (function_constrains_ && score.violation > 0) score.violation = 1 / (1 + 1 / score.violation);
      return score;
    }
    for (const ModelLayout::PlacedOutput& output : layout_->outputs) {
      const double unknown = output.role == Role::constraint ? std::numeric_limits<double>::quiet_NaN()
                             : output.role == Role::minimize ? infinity
                                                             : -infinity;
      if (!output.is_rule) std::fill_n(trial.outputs() + output.first, output.shape.size(), unknown);
    }
    if (numbers != nullptr)
      std::fill_n(std::copy_n(trial.outputs(), layout_->output_count, numbers), equalities_.count, infinity);
    return {score.violation + (function_constrains_ ? 1 : 0),
            objectives_.empty() ? 0 : objective(trial.outputs()[objectives_[0].output])};
  }

  void evaluate_together(std::span<abi::Evaluation> rows) const {
    std::vector<Trial> trials;
    std::vector<std::uint64_t> seeds;
    trials.reserve(rows.size());
    for (const abi::Evaluation& row : rows) {
      trials.push_back({*layout_, row.genome});
      seeds.push_back(row.seed);
    }
    rows = rows.first(evaluate_trials(trials, seeds));
    std::exception_ptr fault;  // all are paid for, so a bad one must not cost the others
    for (std::size_t i = 0; i < rows.size(); ++i) {
      try {
        answer(rows[i], traits_.makes_calls, [&] {
          if (traits_.calls.expensive && is_empty(trials[i])) throw abi::CallFailure("it has no result");
          return score_of(trials[i], rows[i].outputs);
        });
      } catch (const PluginError&) {
        if (!fault) fault = std::current_exception();
      }
    }
    if (fault) std::rethrow_exception(fault);
  }

  /// One trial among many cannot throw, so that is how it fails.
  [[nodiscard]] bool is_empty(Trial& trial) const {
    const auto is_unset = [](double number) { return std::bit_cast<std::uint64_t>(number) == unset_output; };
    return std::all_of(trial.outputs(), trial.outputs() + layout_->output_count, is_unset);
  }

  Score score_of(Trial& trial, double* numbers) const {
    Score score;
    double* as_set = numbers != nullptr && equalities_.count > 0 ? numbers + equalities_.first : nullptr;
    for (const ModelLayout::PlacedOutput& output : layout_->outputs) {
      for (std::size_t item = 0; item < output.shape.size(); ++item) {
        double& number = trial.outputs()[output.first + item];
        if (std::isnan(number)) refuse_output(output, item, number, trial.genome_);
        if (output.tolerance && as_set != nullptr) *as_set++ = number;
        if (output.tolerance) number = std::abs(number) - *output.tolerance;
        if (output.role == Role::constraint) score.violation += std::max(number, 0.0);
      }
    }
    for (const abi::Objectives::Objective& own : objectives_) {
      const double cost = own.flipped_if_maximized(trial.outputs()[own.output]);
      if (cost == -infinity) refuse_infinitely_good(name_, own.maximizes);
      if (&own == objectives_.data()) score.cost = cost;
    }
    if (numbers != nullptr) std::copy_n(trial.outputs(), layout_->output_count, numbers);
    return score;
  }

  [[noreturn, gnu::noinline]] void refuse_output(const OutputDeclaration& output, std::size_t item, double number,
                                                 const void* genome) const {
    const bool unset = std::bit_cast<std::uint64_t>(number) == unset_output;
    throw PluginError(
        "the model '" + name_ + (unset ? "' never set its output '" : "' gave NaN for its output '") + output.name +
        (output.shape.dimensions > 0 ? "' at the index " + std::to_string(item) : "'") + ", with " +
        brief_values(*layout_, genome) +
        (unset ? "" : ". For a design that has no value, give infinity; or minus infinity for what is maximised"));
  }

  std::string name_;
  bool function_constrains_ = false;
  std::optional<ModelLayout> layout_;
  std::optional<ModelEncoding> encoding_;
  std::vector<Variable> variables_;
  std::vector<Output> outputs_;
  std::vector<abi::Objectives::Objective> objectives_;
  abi::Objectives several_;
  std::vector<double> tolerances_;
  abi::Equalities equalities_;
  std::vector<std::string> start_texts_;
  std::vector<const char*> starts_;
};

}  // namespace metaopt::detail
