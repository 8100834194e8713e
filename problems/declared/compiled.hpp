#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "backtracking_lns/backtracking_lns.hpp"
#include "plan_view.hpp"
#include "pool.hpp"
#include "presolve/presolve.hpp"
#include "presolve/sizes.hpp"
#include "routes/insertions.hpp"
#include "schedule/starts.hpp"
#include "tree/tree.hpp"
#include "walk/repair.hpp"
#include "walk/state.hpp"

namespace declared {

/// A declared model, with all that makes a problem of it.
class Compiled final : public metaopt::abi::CompiledRules,
                       private metaopt::abi::PricesInsertions,
                       private metaopt::abi::SolutionTable {
 public:
  explicit Compiled(const Rules& rules)
      : declaration_(presolve(model_, project_, rules)),
        repair_(model_),
        presolved_(sizes_of(model_, project_.get())),
        resources_(resources_of(declaration_)) {}

  [[nodiscard]] std::size_t permutation_size(std::size_t variable) const override {
    return model_.arrays[variable].permutation_size;
  }
  [[nodiscard]] bool may_lack_value(std::size_t output) const override {
    return declaration_.outputs[output].lack_of_value > 0;
  }

  void place(const metaopt::abi::Encoding& encoding, const metaopt::abi::Variables& variables) override {
    genes_.emplace(model_, encoding, variables);
    names_ = {{variables.outputs, variables.output_count}};
    variables_ = &variables;
    genome_size_ = encoding.genome_size();
    scheduling_ = {project_.get(), &*genes_};
    propagating_ = {&model_, &*genes_};
  }

  metaopt::Score evaluate(const void* genome, double* outputs) const override {
    const auto use = [&](auto& evaluator) { return evaluate_with(evaluator, genome, outputs); };
    return declaration_.is_wide ? wide_evaluators_.with(declaration_, use) : evaluators_.with(declaration_, use);
  }

  [[nodiscard]] double least_cost() const override {
    const Network& network = model_.network;
    return model_.has_cost && network.is_whole(network.cost) ? network.range_of(network.cost).low : -infinity;
  }

  [[nodiscard]] bool has_greedy_start() const override { return project_ || !model_.folds.sets.empty(); }
  void make_greedy(void* genome, Rng& rng) const override {
    repair_.mend(genome, *genes_, rng);
    if (!project_) return std::unique_ptr<Insertions>(insertions())->fill(genome, rng);
    schedules_.with(*project_, [&](Schedule& schedule) {
      scheduling_.derive_greedily(schedule, genome, rng);
      return true;
    });
  }

  [[nodiscard]] bool repairs() const override { return repair_.has_work() || presolved_.starts_follow; }
  void repair(void* genome, Rng& rng) const override {
    repair_.mend(genome, *genes_, rng);
    if (!presolved_.starts_follow) return;
    const std::vector<std::byte> before(static_cast<std::byte*>(genome),
                                        static_cast<std::byte*>(genome) + genome_size_);
    const bool is_no_later =
        schedules_.with(*project_, [&](Schedule& schedule) { return scheduling_.derive(schedule, genome); });
    if (!is_no_later && evaluate(before.data(), nullptr).violation == 0)
      std::ranges::copy(before, static_cast<std::byte*>(genome));
  }

  [[nodiscard]] metaopt::abi::State* state() const override {
    if (!model_.is_complete) return nullptr;
    std::call_once(ground_is_laid_, [&] { ground_.emplace(model_); });
    return new State(model_, *genes_, *ground_);
  }

  [[nodiscard]] metaopt::abi::Tree* tree(metaopt::TreeOptions options) const override {
    using metaopt::Pruning;
    // A list of all genomes would count a solution once for each way to set its auxiliaries.
    const bool hides_auxiliaries = options.exhaustive && !model_.is_auxiliary.empty();
    if (has_reals() || (options.pruning == Pruning::none && !hides_auxiliaries)) return nullptr;
    return new Tree(model_, *genes_, names_, options.pruning == Pruning::constraint || options.pruning == Pruning::none,
                    hides_auxiliaries);
  }

  [[nodiscard]] const void* find_view(const char* view_id) const override {
    const std::string_view wanted = view_id;
    if (wanted == Scheduling::id && presolved_.tasks > 0) return &scheduling_;
    if (wanted == Propagating::id && model_.is_complete && model_.folds.sets.empty() && !has_reals())
      return &propagating_;
    if (wanted == PricesInsertions::id && prices_insertions()) return static_cast<const PricesInsertions*>(this);
    if (wanted == SolutionTable::id && has_plan()) return static_cast<const SolutionTable*>(this);
    return wanted == metaopt::abi::Presolved::id ? &presolved_ : nullptr;
  }

  void draw(metaopt::abi::Picture picture, const void* genome, metaopt::abi::TextSink& sink) const override {
    if (!has_plan()) return;
    const std::string text = with_plan(genome, [&](const PlanView& plan) { return plan.picture(picture); });
    sink.write(text.data(), text.size());
  }

 private:
  [[nodiscard]] bool has_reals() const {
    return !std::ranges::all_of(std::span(model_.network.nodes).first(model_.network.variables), &Node::is_whole);
  }
  [[nodiscard]] bool prices_insertions() const { return model_.is_complete && !model_.folds.sets.empty(); }
  [[nodiscard]] bool has_plan() const { return !resources_.empty() || !model_.folds.sets.empty(); }

  [[nodiscard]] Insertions* insertions() const override {
    std::call_once(routes_are_laid_, [&] { route_ground_.emplace(model_); });
    return new Insertions(model_, *genes_, *route_ground_);
  }

  void tabulate(const void* genome, metaopt::abi::Rows& rows) const override {
    with_plan(genome, [&](const PlanView& plan) {
      plan.tabulate(genome, rows);
      return std::string();
    });
  }

  template <class Number>
  metaopt::Score evaluate_with(Evaluator<Number>& evaluator, const void* genome, double* outputs) const {
    return evaluator.evaluate([&](Index variable) { return genes_->read(genome, variable); }, outputs);
  }

  template <class Use>
  std::string with_plan(const void* genome, const Use& use) const {
    return wide_evaluators_.with(declaration_, [&](Evaluator<long double>& evaluator) {
      evaluate_with(evaluator, genome, nullptr);
      return use(PlanView(declaration_, evaluator, *variables_, resources_));
    });
  }

  Model model_;
  std::unique_ptr<Project> project_;
  Declaration declaration_;
  Repair repair_;
  metaopt::abi::Presolved presolved_;
  std::vector<Resource> resources_;
  // Once it is placed.
  std::optional<Genes> genes_;
  OutputNames names_;
  const metaopt::abi::Variables* variables_ = nullptr;
  std::size_t genome_size_ = 0;
  Scheduling scheduling_;
  Propagating propagating_;
  // These are made when they are first needed.
  mutable Pool<Evaluator<double>> evaluators_;
  mutable Pool<Evaluator<long double>> wide_evaluators_;
  mutable Pool<Schedule> schedules_;
  mutable std::once_flag ground_is_laid_;
  mutable std::optional<Ground> ground_;
  mutable std::once_flag routes_are_laid_;
  mutable std::optional<RouteGround> route_ground_;
};

}  // namespace declared
