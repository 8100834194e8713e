#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <metaopt/abi/models.hpp>
#include <metaopt/detail/calls.hpp>
#include <metaopt/detail/instance_views.hpp>
#include <metaopt/detail/model/trial.hpp>
#include <metaopt/services.hpp>

namespace metaopt::detail {

/// ModelParts in entry.hpp, so that a plugin without a model need not compile any of this.
template <class T>
class ModelAdapter final : public ComponentAdapter<T>,
                           private abi::ModelAuthor,
                           private abi::AuditsCalls,
                           private abi::Printout {
  using ComponentAdapter<T>::self_;
  static constexpr bool has_evaluate = EvaluatesSomehow<T, Trial>;
  static constexpr bool is_thread_safe = requires { requires T::thread_safe; };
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
    return names<Interface>(wanted) ? problem_.get() : this->find_optional(wanted);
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
      // A Trial gives an integer's genes as they are stored.
      constexpr bool makes_trials = has_evaluate || requires { &T::draw_text; } || requires { &T::draw_svg; };
      const typename decltype(T::model)::MetaoptRules& rules = self_.model;
      // Other copies of the struct share the graph, so this one leaves it as it was.
      auto compiled = rules.graph->borrowed([&] {
        this->prepare_with();
        return rules.compile(T::name, !keeps_integers_ && !makes_trials);
      });
      rules_ = std::move(compiled.rules);
      make_problem(compiled_.emplace(std::move(compiled.model)));
      if (!has_evaluate && !std::ranges::all_of(declared_->outputs, &OutputDeclaration::is_rule))
        throw InputError("the model has outputs that are no rules, but no `evaluate` to set them");
    } else {
      this->prepare_with();
      make_problem(self_.model);
    }
  }

 private:
  void make_problem(const Model& model) {
    declared_.emplace(model);
    guarded<T>([&] {
      std::optional<double> best;
      if constexpr (requires { self_.best_possible(); }) best = static_cast<double>(self_.best_possible());
      const abi::ModelMaker::Request request{T::name, this, rules_.get(), is_thread_safe, best ? &*best : nullptr};
      problem_.reset(host_service<abi::ModelMaker>()->make_problem(request));
    });
  }

  void declare_model(abi::ModelDeclarations& declarations) const override { declared_->pass_to(declarations); }

  void add_traits(abi::Problem::Traits& traits) const override {
    if constexpr (has_evaluate) declare_calls<Trial>(self_, traits);
    if constexpr (requires { traits.omitted = self_.omitted(); }) traits.omitted = self_.omitted();
    traits.takes_batches = answers_all || answers_some;
  }

  [[nodiscard]] const void* find_own_view(const char* view_id) const override {
    if (audits && names<abi::AuditsCalls>(view_id)) return static_cast<const abi::AuditsCalls*>(this);
    if (prints && names<abi::Printout>(view_id)) return static_cast<const abi::Printout*>(this);
    return description_.if_wanted(view_id);
  }

  void evaluate_design([[maybe_unused]] const abi::Design& design,
                       [[maybe_unused]] const abi::Call& call) const override {
    if constexpr (has_evaluate) {
      Trial trial(*declared_, design);
      guarded<T>([&] { evaluate_in(self_, trial, call); });
    }
  }

  [[nodiscard]] std::size_t evaluate_designs(std::span<const abi::Design> designs,
                                             [[maybe_unused]] Seeds seeds) const override {
    if constexpr (answers_some || answers_all) {
      std::vector<Trial> trials;
      trials.reserve(designs.size());
      for (const abi::Design& design : designs) trials.push_back({*declared_, design});
      if constexpr (answers_some) return guarded<T>([&] { return self_.answer_some(Trials(trials), seeds); });
      if constexpr (answers_all) guarded<T>([&] { self_.evaluate_all(Trials(trials), seeds); });
    }
    return designs.size();
  }

  void print([[maybe_unused]] const void* genome, [[maybe_unused]] bool is_feasible,
             [[maybe_unused]] abi::TextSink& sink) const override {
    if constexpr (prints)
      put(sink, guarded<T>([&] { return self_.printout(*problem_->view<abi::Variables>(), genome, is_feasible); }));
  }

  void audit_calls() const override {
    if constexpr (audits) guarded<T>([&] { self_.audit_calls(); });
  }

  void draw_design([[maybe_unused]] abi::Picture picture, const abi::Design& design,
                   [[maybe_unused]] abi::TextSink& sink) const override {
    [[maybe_unused]] const Trial trial(*declared_, design);
    guarded<T>([&] {
      if constexpr (requires { self_.draw_text(trial); }) {
        if (picture == abi::Picture::text) put(sink, std::string(self_.draw_text(trial)));
      }
      if constexpr (requires { self_.draw_svg(trial); }) {
        if (picture == abi::Picture::svg) put(sink, std::string(self_.draw_svg(trial)));
      }
    });
  }

  DescriptionView<T> description_{self_};
  bool keeps_integers_ = false;
  std::optional<Model> compiled_;  ///< with what the engine of its rules has changed
  std::optional<ModelParts> declared_;
  std::unique_ptr<abi::CompiledRules> rules_;
  std::unique_ptr<abi::Problem> problem_;
};

}  // namespace metaopt::detail
