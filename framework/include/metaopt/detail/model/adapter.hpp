#pragma once

#include <mutex>
#include <optional>
#include <string>

#include <metaopt/detail/instance_views.hpp>
#include <metaopt/detail/model/problem.hpp>

namespace metaopt::detail {

/// Declared in entry.hpp, so that a plugin without a model need not compile any of this.
template <class T>
class ModelAdapter final : public ComponentAdapter<T>,
                           public ModelProblem,
                           private abi::AuditsCalls,
                           private abi::Printout {
  using ComponentAdapter<T>::self_;
  static constexpr bool has_evaluate = EvaluatesSomehow<T, Trial>;
  static constexpr bool audits = requires(const T own) { own.audit_calls(); };
  static constexpr bool prints =
      requires(const T own, const abi::Variables& variables) { own.printout(variables, nullptr, true); };
  using Trials = std::span<Trial>;
  using Seeds = std::span<const std::uint64_t>;
  /// As Python's Study does, whose user may tell only a part of a batch.
  static constexpr bool answers_some = requires(const T own) { own.answer_some(Trials(), Seeds()); };
  static constexpr bool answers_all =
      requires(const T own, Trials trials, Seeds seeds) { own.evaluate_all(trials, seeds); };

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

  void declare(abi::Declarations& declarations) override {
    ComponentAdapter<T>::declare(declarations);
    if constexpr (StatesRules<T>) {
      Parameters(declarations)
          .flag("keep-integers", keeps_integers_, "Do not search n different values among n as a permutation");
    }
  }

  void prepare(const abi::Problem* /*problem*/, abi::Run* /*run*/) override {
    if constexpr (StatesRules<T>) {
      lay_out_with(compile_rules());
      if (has_function_ && !has_evaluate)
        throw InputError("the model has outputs that are no rules, but no `evaluate` to set them");
    } else {
      this->prepare_with();
      lay_out_with(self_.model);
    }
  }

  [[nodiscard]] const void* find_view(const char* view_id) const override {
    if (audits && names<abi::AuditsCalls>(view_id)) return static_cast<const abi::AuditsCalls*>(this);
    if (prints && names<abi::Printout>(view_id)) return static_cast<const abi::Printout*>(this);
    const void* description = description_.if_wanted(view_id);
    return description != nullptr ? description : ModelProblem::find_view(view_id);
  }

 private:
  /// Other copies of the struct share the graph, so this one leaves it as it was.
  Model compile_rules() {
    const auto graph = self_.model.graph;
    const std::scoped_lock lock(graph->mutex);
    const std::size_t size = graph->nodes.size();
    this->prepare_with();
    // A Trial gives an integer's genes as they are stored.
    constexpr bool makes_trials = has_evaluate || requires { &T::draw_text; } || requires { &T::draw_svg; };
    auto compiled = self_.model.compile(T::name, !keeps_integers_ && !makes_trials);
    graph->shorten(size);
    rules_ = std::move(compiled.rules);
    return std::move(compiled.model);
  }

  void lay_out_with(const Model& model) {
    guarded<T>([&] {
      std::optional<double> best;
      if constexpr (requires { self_.best_possible(); }) best = static_cast<double>(self_.best_possible());
      lay_out(model, T::name, requires { requires T::thread_safe; }, best);
      if constexpr (has_evaluate) declare_calls<Trial>(self_, traits_);
      if constexpr (requires { traits_.omitted = self_.omitted(); }) traits_.omitted = self_.omitted();
      offer_equalities();
      traits_.takes_batches = (answers_all || answers_some) && !traits_.thread_safe && !rules_;
    });
  }

  void evaluate_trial([[maybe_unused]] Trial& trial, [[maybe_unused]] const abi::Call& details) const override {
    if constexpr (has_evaluate) guarded<T>([&] { evaluate_in(self_, trial, details); });
  }

  [[nodiscard]] std::size_t evaluate_trials(Trials trials, [[maybe_unused]] Seeds seeds) const override {
    if constexpr (answers_some) return guarded<T>([&] { return self_.answer_some(trials, seeds); });
    if constexpr (answers_all) guarded<T>([&] { self_.evaluate_all(trials, seeds); });
    return trials.size();
  }

  void print([[maybe_unused]] const void* genome, [[maybe_unused]] bool is_feasible,
             [[maybe_unused]] abi::TextSink& sink) const override {
    if constexpr (prints)
      put(sink, guarded<T>([&] { return self_.printout(*view<abi::Variables>(), genome, is_feasible); }));
  }

  void audit_calls() const override {
    if constexpr (audits) guarded<T>([&] { self_.audit_calls(); });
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
  bool keeps_integers_ = false;
};

}  // namespace metaopt::detail
