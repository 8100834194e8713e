#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <exception>
#include <string>
#include <vector>

#include <metaopt/abi/models.hpp>
#include <metaopt/detail/calls.hpp>
#include <metaopt/string_sink.hpp>
#include "base/model/design_values.hpp"
#include "base/model/encoding.hpp"

namespace metaopt::base {

/// A model as the host and the algorithms see it.
class ModelProblem final : public abi::Problem, private abi::Variables {
 public:
  /// Throws an InputError for a bad declaration.
  ModelProblem(const abi::ModelMaker::Request& request, abi::Services& services)
      : author_(*request.author),
        rules_(request.rules),
        name_(request.name),
        layout_(ModelDeclarations(author_), request.name, rules_ != nullptr, services) {
    describe_variables();
    settle_traits(request);
    author_.add_traits(traits_);
    traits_.takes_batches = traits_.takes_batches && !traits_.thread_safe && !rules_;
    offer_equalities(services);
  }
  [[nodiscard]] const Traits& traits() const override { return traits_; }
  [[nodiscard]] const abi::Encoding& encoding() const override { return encoding_; }

  void evaluate_all(std::span<abi::Evaluation> rows, const StopFlag* stop) const override {
    if (traits_.takes_batches) return evaluate_together(rows);
    for (abi::Evaluation& row : rows) {
      detail::answer(row, traits_.makes_calls, [&] {
        if (rules_ && !has_function_) return rules_->evaluate(row.genome, row.outputs);
        const DesignValues values(layout_, *this, row.genome);
        const abi::Design& design = values.design();
        const abi::Call details{row.seed, stop, row.transcript};
        if (rules_) return evaluate_within_rules(design, details, row.outputs);
        author_.evaluate_design(design, details);
        return score_of(design, row.outputs);
      });
      if (detail::is_set(stop)) return;
    }
  }

  void greedy(void* genome, Rng& rng) const override {
    encoding_.randomize(genome, rng);
    if (traits_.greedy) rules_->make_greedy(genome, rng);
  }
  void repair(void* genome, Rng& rng) const override {
    if (traits_.repair) rules_->repair(genome, rng);
  }
  [[nodiscard]] bool canonical(const void* /*genome*/) const override { return true; }
  [[nodiscard]] abi::State* state() const override { return rules_ ? rules_->state() : nullptr; }
  [[nodiscard]] abi::Tree* tree(TreeOptions options) const override {
    abi::Tree* own = rules_ ? rules_->tree(options) : nullptr;
    return own != nullptr || (rules_ && options.pruning != Pruning::none) ? own : encoding_.enumerate();
  }
  [[nodiscard]] abi::Counter* counter(bool /*unique*/) const override { return nullptr; }
  void measure(const void* /*genome*/, abi::Measures& /*measures*/) const override {}

  [[nodiscard]] const void* find_view(const char* view_id) const override {
    if (const void* view = author_.find_own_view(view_id)) return view;
    if (objectives_.size() > 1 && detail::names<abi::Objectives>(view_id)) return &several_;
    if (equalities_.count > 0 && detail::names<abi::Equalities>(view_id)) return &equalities_;
    if (const void* view = rules_ ? rules_->find_view(view_id) : nullptr) return view;
    return detail::names<abi::Variables>(view_id) ? static_cast<const abi::Variables*>(this) : nullptr;
  }

  void write_solution(const void* genome, abi::TextSink& sink) const override {
    write_named_values(layout_, genome, sink);
  }
  void read_solution(const char* text, std::size_t size, void* genome) const override {
    encoding_.read(text, size, genome);
  }

  void draw(abi::Picture picture, const void* genome, const std::uint8_t* placed, abi::TextSink& sink) const override {
    if (placed != nullptr) return;
    StringSink own;
    author_.draw_design(picture, DesignValues(layout_, *this, genome).design(), own);
    own.text.empty() && rules_ ? rules_->draw(picture, genome, sink) : detail::put(sink, own.text);
  }

 private:
  using Role = Output::Role;

  void describe_variables() {
    for (const PlacedVariable& own : layout_.variables) {
      variables_.push_back({own.name.c_str(), own.kind, own.shape, own.first, own.lists});
    }
    for (const ModelLayout::PlacedOutput& own : layout_.outputs) {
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
    for (const std::vector<StartValue>& design : layout_.starts) start_texts_.push_back(text_of(design));
    for (const std::string& text : start_texts_) starts_.push_back(text.c_str());
    starts = starts_.data();
    start_count = starts_.size();
  }

  void settle_traits(const abi::ModelMaker::Request& request) {
    const double* best_possible = request.best_possible;
    traits_.outputs = layout_.output_count;
    traits_.thread_safe = request.thread_safe || !has_function_;
    traits_.maximizes = !objectives_.empty() && objectives_[0].maximizes;
    if (best_possible && objectives_.size() > 1)
      throw InputError("a model with several objectives has no `best_possible`");
    if (best_possible || objectives_.empty())
      traits_.least_cost = objective(best_possible != nullptr ? *best_possible : 0);
    if (!rules_) return;
    rules_->place(encoding_, *this);
    traits_.greedy = rules_->has_greedy_start();
    traits_.repair = rules_->repairs();
    traits_.least_cost = std::max(traits_.least_cost, rules_->least_cost());
  }

  /// Once the traits say whether it makes calls. A search can afford to mend only designs that are cheap and exact.
  void offer_equalities(abi::Services& services) {
    for (const ModelLayout::PlacedOutput& output : layout_.outputs) {
      if (output.tolerance && objectives_.size() > 1)
        tolerances_.insert(tolerances_.end(), output.shape.size(), *output.tolerance);
    }
    if (!traits_.makes_calls) {
      equalities_ = {traits_.outputs, tolerances_.size(), tolerances_.data()};
      traits_.outputs += equalities_.count;
    } else if (!tolerances_.empty() && layout_.real_count > 0) {
      services.warn(
          "under an equality, the front of an expensive or noisy problem may be only a fragment; compute one variable "
          "from the others instead");
    }
  }

  [[nodiscard]] double gene(const void* genome, std::size_t variable, std::size_t item) const override {
    return layout_.variables[variable].gene(genome, item);
  }
  [[nodiscard]] Value value(std::size_t variable, double gene) const override {
    return value_of(layout_.variables[variable], gene);
  }
  [[nodiscard]] bool exists(const void* genome, std::size_t variable) const override {
    return layout_.exists(genome, layout_.variables[variable]);
  }
  void settle(void* genome) const override { layout_.settle(genome); }

  /// The function never sees a design that breaks a rule. Such a design is worse than any that it has seen, so if the
  /// function has constraints too, their violation is pressed below 1 and that of the rules is raised by 1.
  Score evaluate_within_rules(const abi::Design& design, const abi::Call& details, double* numbers) const {
    Score score = rules_->evaluate(design.genome, design.outputs);
    if (score.violation == 0) {
      author_.evaluate_design(design, details);
      score = score_of(design, numbers);
      if (function_constrains_ && score.violation > 0) score.violation = 1 / (1 + 1 / score.violation);
      return score;
    }
    for (const ModelLayout::PlacedOutput& output : layout_.outputs) {
      const double unknown = output.role == Role::constraint ? std::numeric_limits<double>::quiet_NaN()
                             : output.role == Role::minimize ? infinity
                                                             : -infinity;
      if (!output.is_rule) std::fill_n(design.outputs + output.first, output.shape.size(), unknown);
    }
    if (numbers != nullptr)
      std::fill_n(std::copy_n(design.outputs, layout_.output_count, numbers), equalities_.count, infinity);
    return {score.violation + (function_constrains_ ? 1 : 0),
            objectives_.empty() ? 0 : objective(design.outputs[objectives_[0].output])};
  }

  void evaluate_together(std::span<abi::Evaluation> rows) const {
    std::vector<DesignValues> values;
    std::vector<abi::Design> designs;
    std::vector<std::uint64_t> seeds;
    values.reserve(rows.size());
    for (const abi::Evaluation& row : rows) {
      designs.push_back(values.emplace_back(layout_, static_cast<const abi::Variables&>(*this), row.genome).design());
      seeds.push_back(row.seed);
    }
    rows = rows.first(author_.evaluate_designs(designs, seeds));
    std::exception_ptr fault;  // all are paid for, so a bad one must not cost the others
    for (std::size_t i = 0; i < rows.size(); ++i) {
      try {
        detail::answer(rows[i], traits_.makes_calls, [&] {
          if (traits_.calls.expensive && is_empty(designs[i])) throw abi::CallFailure("it has no result");
          return score_of(designs[i], rows[i].outputs);
        });
      } catch (const PluginError&) {
        if (!fault) fault = std::current_exception();
      }
    }
    if (fault) std::rethrow_exception(fault);
  }

  /// One design among many cannot throw, so that is how it fails.
  [[nodiscard]] bool is_empty(const abi::Design& design) const {
    const auto is_unset = [](double number) {
      return std::bit_cast<std::uint64_t>(number) == abi::Design::unset_output;
    };
    return std::all_of(design.outputs, design.outputs + layout_.output_count, is_unset);
  }

  Score score_of(const abi::Design& design, double* numbers) const {
    Score score;
    double* as_set = numbers != nullptr && equalities_.count > 0 ? numbers + equalities_.first : nullptr;
    for (const ModelLayout::PlacedOutput& output : layout_.outputs) {
      for (std::size_t item = 0; item < output.shape.size(); ++item) {
        double& number = design.outputs[output.first + item];
        if (std::isnan(number)) refuse_output(output, item, number, design.genome);
        if (output.tolerance && as_set != nullptr) *as_set++ = number;
        if (output.tolerance) number = std::abs(number) - *output.tolerance;
        if (output.role == Role::constraint) score.violation += std::max(number, 0.0);
      }
    }
    for (const abi::Objectives::Objective& own : objectives_) {
      const double cost = own.flipped_if_maximized(design.outputs[own.output]);
      if (cost == -infinity) detail::refuse_infinitely_good(name_, own.maximizes);
      if (&own == objectives_.data()) score.cost = cost;
    }
    if (numbers != nullptr) std::copy_n(design.outputs, layout_.output_count, numbers);
    return score;
  }

  [[noreturn, gnu::noinline]] void refuse_output(const detail::OutputDeclaration& output, std::size_t item,
                                                 double number, const void* genome) const {
    const bool unset = std::bit_cast<std::uint64_t>(number) == abi::Design::unset_output;
    throw PluginError(
        "the model '" + name_ + (unset ? "' never set its output '" : "' gave NaN for its output '") + output.name +
        (output.shape.dimensions > 0 ? "' at the index " + std::to_string(item) : "'") + ", with " +
        brief_values(layout_, genome) +
        (unset ? "" : ". For a design that has no value, give infinity; or minus infinity for what is maximised"));
  }

  const abi::ModelAuthor& author_;
  abi::CompiledRules* rules_;
  std::string name_;
  ModelLayout layout_;
  ModelEncoding encoding_{layout_};
  Traits traits_;
  bool has_function_ = false;  ///< some output is no rule
  bool function_constrains_ = false;
  std::vector<Variable> variables_;
  std::vector<Output> outputs_;
  std::vector<abi::Objectives::Objective> objectives_;
  abi::Objectives several_;
  std::vector<double> tolerances_;
  abi::Equalities equalities_;
  std::vector<std::string> start_texts_;
  std::vector<const char*> starts_;
};

}  // namespace metaopt::base
