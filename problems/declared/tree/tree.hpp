#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/abi/pruning.hpp>

#include "../genes.hpp"
#include "../output_names.hpp"
#include "auxiliaries.hpp"
#include "branching.hpp"
#include "propagator.hpp"

namespace declared {

using metaopt::Choice;

/// The search tree of a model whose variables are all whole numbers.
class Tree final : public metaopt::abi::Tree,
                   private metaopt::abi::Cutoff,
                   private metaopt::abi::Reasons,
                   private metaopt::abi::Candidates,
                   private metaopt::abi::LooksAhead {
 public:
  /// If it `hides_auxiliaries`, it never branches on them, and sets them in one way once all others are set.
  Tree(const Model& model, const Genes& genes, const OutputNames& names, bool is_textbook, bool hides_auxiliaries)
      : model_(model),
        genes_(genes),
        names_(names),
        is_textbook_(is_textbook),
        hides_auxiliaries_(hides_auxiliaries),
        propagator_(model, !is_textbook),
        branching_(model, is_textbook, hides_auxiliaries) {}

  void* find(const char* wanted) override {
    if (std::string_view(wanted) == Reasons::id) return static_cast<Reasons*>(this);
    if (std::string_view(wanted) == Candidates::id) return static_cast<Candidates*>(this);
    if (std::string_view(wanted) == LooksAhead::id && !is_textbook_) return static_cast<LooksAhead*>(this);
    return std::string_view(wanted) == Cutoff::id && model_.has_cost && !is_textbook_ ? static_cast<Cutoff*>(this)
                                                                                      : nullptr;
  }

  std::size_t branch() override {
    Level& level = here();
    if (level.has_failed()) return 0;
    level.variable = branching_.next_variable(domains(), first_open(level));
    level.range = domains()[level.variable];
    level.is_listed = domains().is_listable(level.variable) || model_.folds.set_with(level.variable) != nullptr;
    values_.resize(level.first_value);
    if (!level.is_listed) return static_cast<std::size_t>(level.range.width()) + 1;
    branching_.list_values(domains(), level.variable, values_);
    return values_.size() - level.first_value;
  }

  Choice choice(std::size_t index) override {
    const Level& level = here();
    const auto steps = static_cast<double>(index);
    const double value = level.is_listed                        ? values_[level.first_value + index]
                         : branching_.goes_down(level.variable) ? level.range.high - steps
                                                                : level.range.low + steps;
    return {genes_.position_of(level.variable), static_cast<std::int32_t>(genes_.gene_of(level.variable, value))};
  }

  /// To find out is to make the choice, so that is kept for the `push` that usually follows.
  bool allows(Choice choice) override {
    here();
    const Index variable = genes_.variable_at(choice.position);
    before_trial_ = domains().mark();
    tried_ = choice;
    is_trial_allowed_ = propagator_.assign(variable, genes_.value_of(variable, choice.value)) && finish();
    return is_trial_allowed_;
  }

  std::int64_t blame(Choice choice) override {
    if (allows(choice) || propagator_.culprit() == none) return -1;
    const Index other =
        rival_of(genes_.variable_at(choice.position), propagator_.constraint(propagator_.culprit()).distance);
    return other == none ? -1 : std::int64_t{genes_.position_of(other)};
  }

  void push(Choice choice) override {
    if (tried_ != choice) allows(choice);
    tried_.reset();
    levels_.push_back({.before = before_trial_,
                       .uncut = domains().mark(),
                       .is_refused = !is_trial_allowed_,
                       .first_open = levels_.back().first_open,
                       .first_value = values_.size()});
  }

  void pop(Choice /*choice*/) override {
    propagator_.undo_to(here().before);
    values_.resize(levels_.back().first_value);
    levels_.pop_back();
  }

  bool complete() override {
    Level& level = here();
    return !level.has_failed() && first_open(level) == model_.network.variables;
  }

  double bound() override {
    if (!model_.has_cost) return -infinity;
    return here().has_failed() ? infinity : domains().range_of(model_.network.cost).low;
  }

  void write(void* genome) override {
    here();
    for (Index variable = 0; variable < model_.network.variables; ++variable)
      genes_.write(genome, variable, domains()[variable].low);
  }

 private:
  struct Level {
    [[nodiscard]] bool has_failed() const { return is_refused || is_cut_off; }

    Domains::Mark before = {};  ///< the choice that has led here
    Domains::Mark uncut = {};
    bool is_refused = false;
    bool is_cut_off = false;
    Index first_open = 0;
    std::size_t first_value = 0;
    Index variable = none;
    Range range = {};
    bool is_listed = false;
  };

  [[nodiscard]] const Domains& domains() const { return propagator_.domains(); }

  /// Takes back a choice that was only tried. The root is propagated when it is first needed.
  Level& here() {
    if (levels_.empty()) {
      const bool holds = propagator_.start() && finish();
      levels_.push_back({.uncut = domains().mark(), .is_refused = !holds});
    }
    if (tried_) propagator_.undo_to(before_trial_);
    tried_.reset();
    return levels_.back();
  }

  bool finish() { return !hides_auxiliaries_ || set_auxiliaries_if_last(model_, propagator_); }

  Index first_open(Level& level) const {
    while (level.first_open < model_.network.variables && domains()[level.first_open].is_fixed()) ++level.first_open;
    return level.first_open;
  }

  void cut_off(double cost) override {
    Level& level = here();
    if (level.is_refused) return;
    propagator_.undo_to(level.uncut);
    level.first_open = levels_.size() > 1 ? levels_[levels_.size() - 2].first_open : 0;
    level.is_cut_off = std::isfinite(cost) && !propagator_.limit_cost(propagator_.cost_below(cost));
  }

  void name_reason(metaopt::abi::TextSink& sink) const override {
    if (propagator_.culprit() == none) return;
    const std::string name = names_.name_of(propagator_.constraint(propagator_.culprit()).output);
    sink.write(name.data(), name.size());
  }

  std::size_t list(std::size_t position, std::int32_t* genes, std::size_t capacity) override {
    const Index variable = genes_.variable_at(static_cast<std::uint32_t>(position));
    if (here().has_failed() || !domains().is_listable(variable) || model_.folds.set_with(variable) != nullptr) return 0;
    if (domains().size(variable) > static_cast<double>(is_textbook_ ? 1 : capacity)) return 0;
    std::size_t count = 0;
    domains().for_each_value(
        variable, [&](double value) { genes[count++] = static_cast<std::int32_t>(genes_.gene_of(variable, value)); });
    return count;
  }

  [[nodiscard]] std::size_t constraints() const override {
    return model_.network.constraints.size() + model_.implied.size();
  }
  [[nodiscard]] std::int64_t culprit() const override {
    return propagator_.culprit() == none ? -1 : std::int64_t{propagator_.culprit()};
  }

  metaopt::abi::Positions scope(std::size_t constraint) override {
    std::vector<bool> is_read(model_.network.nodes.size());
    Network::mark(is_read, propagator_.constraint(static_cast<Index>(constraint)).distance);
    model_.network.mark_operands(is_read);
    scope_.clear();
    for (Index variable = 0; variable < model_.network.variables; ++variable) {
      if (is_read[variable]) scope_.push_back(genes_.position_of(variable));
    }
    return {scope_.data(), scope_.size()};
  }

  /// The other of a constraint's two variables, or the one that has the same value in an `all_different`.
  [[nodiscard]] Index rival_of(Index variable, const Term& distance) const {
    const Network& network = model_.network;
    if (distance.is_constant()) return none;
    const Node& node = network.nodes[distance.node];
    const std::span<const Term> terms = network.terms_of(node);
    const auto own = std::ranges::find(terms, variable, &Term::node);
    if (own == terms.end()) return none;
    for (const Term& other : terms) {
      if (other.node == variable || !network.is_variable(other.node) || !is_chosen(other.node)) continue;
      if (node.kind == Kind::repeats ? domains().range_of(other) == domains().range_of(*own) : terms.size() == 2)
        return other.node;
    }
    return none;
  }

  [[nodiscard]] bool is_chosen(Index variable) const {
    return std::ranges::find(levels_, variable, &Level::variable) != levels_.end();
  }

  const Model& model_;
  const Genes& genes_;
  const OutputNames& names_;
  bool is_textbook_;
  bool hides_auxiliaries_;
  Propagator propagator_;
  Branching branching_;
  std::vector<Level> levels_;
  std::vector<std::int32_t> values_;  ///< of each level's variable, in the order to try them
  std::optional<Choice> tried_;       ///< and still in the domains
  Domains::Mark before_trial_;
  bool is_trial_allowed_ = false;
  std::vector<std::uint32_t> scope_;
};

}  // namespace declared
