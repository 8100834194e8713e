#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include <metaopt/abi/announcements.hpp>
#include <metaopt/detail/instance_views.hpp>
#include <metaopt/detail/model/encoding.hpp>
#include <metaopt/detail/model/trial.hpp>

namespace metaopt::detail {

/// A model as the host and the algorithms see it. It holds all that does not depend on the author's struct.
class ModelProblem : public abi::Problem,
                     protected abi::Calls,
                     protected abi::Announcements,
                     private abi::Variables,
                     private abi::Objectives {
 public:
  [[nodiscard]] const Traits& traits() const final { return traits_; }
  [[nodiscard]] const abi::Encoding& encoding() const final { return *encoding_; }
  [[nodiscard]] Score evaluate(const void* genome) const final { return evaluate(genome, nullptr); }

  void greedy(void* /*genome*/, Rng& /*rng*/) const final {}
  void repair(void* /*genome*/, Rng& /*rng*/) const final {}
  [[nodiscard]] bool canonical(const void* /*genome*/) const final { return true; }
  [[nodiscard]] abi::State* state() const final { return nullptr; }
  [[nodiscard]] abi::Tree* tree(TreeOptions /*options*/) const final { return encoding_->enumerate(); }
  [[nodiscard]] abi::Counter* counter(bool /*unique*/) const final { return nullptr; }
  void measure(const void* /*genome*/, abi::Measures& /*measures*/) const final {}

  [[nodiscard]] const void* find_view(const char* view_id) const override {
    if (objective_count > 1 && names<abi::Objectives>(view_id)) return static_cast<const abi::Objectives*>(this);
    return names<abi::Variables>(view_id) ? static_cast<const abi::Variables*>(this) : nullptr;
  }

  void write_solution(const void* genome, abi::TextSink& sink) const final {
    write_named_values(*layout_, genome, sink);
  }
  void read_solution(const char* text, std::size_t size, void* genome) const final {
    encoding_->read(text, size, genome);
  }

  void draw(abi::Picture picture, const void* genome, const std::uint8_t* placed, abi::TextSink& sink) const final {
    if (placed == nullptr) put(sink, draw_trial(picture, Trial(*layout_, genome)));
  }

 protected:
  /// Once the model is declared. Throws an InputError for a bad declaration.
  void settle(const Model& model, const char* name, bool thread_safe, std::optional<double> best_possible) {
    name_ = name;
    encoding_.emplace(layout_.emplace(model, name));
    for (const PlacedVariable& own : layout_->variables) {
      variables_.push_back({own.name.c_str(), own.kind, own.shape, own.first});
    }
    for (const ModelLayout::PlacedOutput& own : layout_->outputs) {
      outputs_.push_back({own.name.c_str(), own.role, own.shape, own.first});
      if (own.role != Role::constraint)
        objectives_.push_back({own.name.c_str(), own.role == Role::maximize, own.first});
    }
    variables = variables_.data();
    variable_count = variables_.size();
    outputs = outputs_.data();
    output_count = outputs_.size();
    objectives = objectives_.data();
    objective_count = objectives_.size();
    numbers_written = output_size();

    traits_.thread_safe = thread_safe;
    traits_.maximizes = objective_count > 0 && objectives[0].maximizes;
    if (best_possible && objective_count > 1)
      throw InputError("a model with several objectives has no `best_possible`");
    if (best_possible || objective_count == 0) traits_.least_cost = objective(best_possible.value_or(0));
  }

  virtual void evaluate_trial(Trial& trial, const abi::Call& details) const = 0;
  virtual void evaluate_trials(std::span<Trial> trials, std::span<const std::uint64_t> seeds) const = 0;
  [[nodiscard]] virtual std::string draw_trial(abi::Picture picture, const Trial& trial) const = 0;

  bool empty_means_failed_ = false;  ///< since one trial among many cannot throw

 private:
  using Role = Output::Role;

  [[nodiscard]] double gene(const void* genome, std::size_t variable, std::size_t item) const final {
    return layout_->variables[variable].gene(genome, item);
  }
  [[nodiscard]] Value value(std::size_t variable, double gene) const final {
    return value_of(layout_->variables[variable], gene);
  }

  Score evaluate(const void* genome, double* numbers) const final { return call(genome, numbers, {}); }

  void announce(const void* const* genomes, const std::uint64_t* seeds, std::size_t count) const final {
    announced_.clear();
    if (count == 0) return;
    std::vector<Trial> trials;
    trials.reserve(count);
    for (const void* genome : std::span(genomes, count)) trials.push_back({*layout_, genome});
    evaluate_trials(trials, {seeds, count});
    announced_ = std::move(trials);
    next_announced_ = 0;
  }

  Score call(const void* genome, double* numbers, const abi::Call& details) const final {
    for (std::size_t i = next_announced_; i < announced_.size(); ++i) {
      if (announced_[i].genome_ != genome) continue;
      next_announced_ = i + 1;
      return score_of(announced_[i], numbers);
    }
    Trial trial(*layout_, genome);
    evaluate_trial(trial, details);
    return score_of(trial, numbers);
  }

  Score score_of(Trial& trial, double* numbers) const {
    const auto is_unset = [](double number) { return std::bit_cast<std::uint64_t>(number) == unset_output; };
    if (empty_means_failed_ && std::all_of(trial.outputs(), trial.outputs() + layout_->output_count, is_unset))
      throw abi::CallFailure("it has no result");
    Score score;
    for (const ModelLayout::PlacedOutput& output : layout_->outputs) {
      for (std::size_t item = 0; item < output.shape.size(); ++item) {
        double& number = trial.outputs()[output.first + item];
        if (std::isnan(number)) refuse_output(output, item, number, trial.genome_);
        if (output.tolerance) number = std::abs(number) - *output.tolerance;
        if (output.role == Role::constraint) score.violation += std::max(number, 0.0);
      }
    }
    if (objective_count > 0) score.cost = objective(trial.outputs()[objectives[0].output]);
    if (numbers != nullptr) std::copy_n(trial.outputs(), layout_->output_count, numbers);
    return score;
  }

  [[noreturn, gnu::noinline]] void refuse_output(const OutputDeclaration& output, std::size_t item, double number,
                                                 const void* genome) const {
    const bool unset = std::bit_cast<std::uint64_t>(number) == unset_output;
    throw PluginError("the model '" + name_ + (unset ? "' never set its output '" : "' gave NaN for its output '") +
                      output.name + (output.shape.dimensions > 0 ? "' at the index " + std::to_string(item) : "'") +
                      ", with " + brief_values(*layout_, genome));
  }

  std::string name_;
  std::optional<ModelLayout> layout_;
  std::optional<ModelEncoding> encoding_;
  std::vector<Variable> variables_;
  std::vector<Output> outputs_;
  std::vector<Objective> objectives_;
  Traits traits_;
  mutable std::vector<Trial> announced_;  ///< evaluated already
  mutable std::size_t next_announced_ = 0;
};

/// Declared in entry.hpp, so that a plugin without a model need not compile any of this.
template <class T>
class ModelAdapter final : public ComponentAdapter<T>, public ModelProblem {
  using ComponentAdapter<T>::self_;
  static constexpr bool takes_batches = requires(
      const T own, std::span<Trial> trials, std::span<const std::uint64_t> seeds) { own.evaluate_all(trials, seeds); };

  static_assert(!requires { typename T::Encoding; }, "metaopt: a model has no `Encoding`; its variables decide that");
  static_assert(!requires { requires T::maximize; }, "metaopt: a model maximises by `model.maximize(\"name\")`");
  static_assert(
      !requires { &T::violation; } || requires { requires std::is_member_object_pointer_v<decltype(&T::violation)>; },
      "metaopt: a model has no `violation`; declare each constraint by `model.constraint(\"name\")`");
  static_assert(
      !requires { requires std::is_member_function_pointer_v<decltype(&T::greedy)>; } &&
          !requires { requires std::is_member_function_pointer_v<decltype(&T::repair)>; } &&
          !requires { requires std::is_member_function_pointer_v<decltype(&T::tabulate)>; },
      "metaopt: a model cannot have `greedy`, `repair` or `tabulate`; a plain problem can");

 public:
  using Interface = abi::Problem;

  void* find(const char* wanted) override {
    return names<Interface>(wanted) ? static_cast<Interface*>(this) : this->find_optional(wanted);
  }

  void prepare(const abi::Problem* /*problem*/, abi::Run* /*run*/) override {
    this->prepare_with();
    guarded<T>([&] {
      std::optional<double> best;
      if constexpr (requires { self_.best_possible(); }) best = static_cast<double>(self_.best_possible());
      settle(self_.model, T::name, requires { requires T::thread_safe; }, best);
      policy = declared_policy<Trial>(self_);
      empty_means_failed_ = takes_batches && policy.expensive;
    });
  }

  [[nodiscard]] const void* find_view(const char* view_id) const override {
    if (MakesCalls<T, Trial> && names<abi::Calls>(view_id)) return static_cast<const abi::Calls*>(this);
    if (takes_batches && names<abi::Announcements>(view_id)) return static_cast<const abi::Announcements*>(this);
    const void* description = description_.find(view_id);
    return description != nullptr ? description : ModelProblem::find_view(view_id);
  }

 private:
  void evaluate_trial(Trial& trial, const abi::Call& details) const override {
    guarded<T>([&] { evaluate_in(self_, trial, details); });
  }

  void evaluate_trials([[maybe_unused]] std::span<Trial> trials,
                       [[maybe_unused]] std::span<const std::uint64_t> seeds) const override {
    if constexpr (takes_batches) guarded<T>([&] { self_.evaluate_all(trials, seeds); });
  }

  [[nodiscard]] std::string draw_trial([[maybe_unused]] abi::Picture picture,
                                       [[maybe_unused]] const Trial& trial) const override {
    return guarded<T>([&]() -> std::string {
      if constexpr (requires { self_.draw_text(trial); }) {
        if (picture == abi::Picture::text) return self_.draw_text(trial);
      }
      if constexpr (requires { self_.draw_svg(trial); }) {
        if (picture == abi::Picture::svg) return self_.draw_svg(trial);
      }
      return "";
    });
  }

  DescriptionView<T> description_{self_};
};

}  // namespace metaopt::detail
