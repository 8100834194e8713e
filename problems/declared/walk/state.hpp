#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <metaopt/abi/changes.hpp>

#include "../genes.hpp"
#include "moves.hpp"

namespace declared {

/// What all walks on a model share.
struct Ground {
  explicit Ground(const Model& model) : wiring(model), decisions(model) {
    for (const moves::Sort& sort : moves::all) {
      if (!decisions.with[sort.needs].empty()) sorts.push_back(sort);
    }
  }

  Wiring wiring;
  Decisions decisions;
  std::vector<moves::Sort> sorts;
};

/// Scores changes of the genes. It knows no kind of move, and needs to know none.
class State final : public metaopt::abi::State, private metaopt::abi::Changes {
  using Move = metaopt::Move;
  using Score = metaopt::Score;
  using Positions = metaopt::abi::Positions;

 public:
  State(const Model& model, const Genes& genes, const Ground& ground)
      : model_(model), genes_(genes), ground_(ground), values_(model, ground.wiring) {}

  void* find(const char* wanted) override {
    return std::string_view(wanted) == Changes::id ? static_cast<Changes*>(this) : nullptr;
  }

  void reset(const void* genome, const void* /*settled*/) override {
    values_.reset([&](Index variable) { return genes_.read(genome, variable); });
    chosen_.resize(model_.groups.size());
    for (Index group = 0; group < chosen_.size(); ++group) note_choice(group);
    is_fresh_ = true;
  }
  void archive(metaopt::Archive& archive) override { values_.violations().archive(archive); }

  [[nodiscard]] Abilities abilities() const override { return {}; }
  [[nodiscard]] bool knows(metaopt::MoveKind /*kind*/) const override { return false; }

  // So none of these is called.
  void score(const void* /*genome*/, Score /*now*/, const Move* /*moves*/, std::size_t /*count*/,
             Score* /*after*/) override {}
  std::size_t first_below(const void* /*genome*/, Score /*now*/, const Move* /*moves*/, std::size_t count,
                          const double* /*thresholds*/, double /*scale*/, Score& /*after*/) override {
    return count;
  }
  void apply(const void* /*genome*/, const Move& /*move*/) override {}
  Positions focus(const void* /*genome*/) override { return {}; }
  void rest(const void* /*genome*/) override {}
  std::int64_t suggest(const void* /*genome*/, std::size_t /*position*/, metaopt::MoveKind /*kind*/, Move* /*moves*/,
                       std::size_t /*capacity*/) override {
    return -1;
  }

 private:
  Trial try_changes(std::span<const Change> changes) override {
    begin_trial();
    for (const auto& [position, gene] : changes) {
      const Index variable = genes_.variable_at(position);
      if (variable != none && !model_.follows(variable)) values_.set(variable, genes_.value_of(variable, gene));
    }
    return values_.finish_trial();
  }

  [[nodiscard]] std::size_t move_kinds() const override { return ground_.sorts.size(); }

  Trial try_move(std::size_t kind, Rng& rng) override {
    begin_trial();
    const moves::Sort& sort = ground_.sorts[kind];
    Proposal move(model_, ground_.decisions, values_, chosen_, rng);
    sort.make(move, choose_decision(move, sort.needs));
    Trial trial = values_.finish_trial();
    if (trial.work > 0) trial.work += static_cast<std::uint32_t>(move.aim.work);
    return trial;
  }

  Positions write(void* genome) override {
    written_.clear();
    const auto write_variable = [&](Index variable) {
      genes_.write(genome, variable, values_.on_trial(variable));
      written_.push_back(genes_.position_of(variable));
    };
    for (Index variable = 0; is_fresh_ && variable < model_.definitions.size(); ++variable) {
      if (model_.follows(variable)) write_variable(variable);
    }
    for (const Index node : values_.touched()) {
      if (model_.network.is_variable(node) && values_.on_trial(node) != values_[node]) write_variable(node);
    }
    return {written_.data(), written_.size()};
  }

  void keep() override {
    for (const Index node : chosen_.empty() ? std::span<const Index>() : values_.touched()) {
      if (model_.network.is_variable(node) && ground_.decisions.decision_of[node] < chosen_.size())
        note_choice(ground_.decisions.decision_of[node]);
    }
    values_.keep();
  }

  [[nodiscard]] std::span<const double> violations() const override { return values_.violations().distances(); }
  [[nodiscard]] std::span<const std::uint32_t> broken() const override { return values_.violations().broken(); }

  void note_choice(Index group) {
    const std::vector<Index>& members = model_.groups[group].members;
    const auto is_on = [&](Index member) { return values_.on_trial(member) != 0; };
    chosen_[group] = static_cast<Index>(std::ranges::find_if(members, is_on) - members.begin());
  }

  void begin_trial() {
    values_.forget_trial();
    is_fresh_ = false;
  }

  /// A model with a cost needs moves elsewhere too, or its walk would do nothing but mend.
  Index choose_decision(Proposal& move, Decisions::Trait needs) const {
    const double aimed_share = model_.network.cost.is_constant() ? 0.9 : 0.4;
    if (!broken().empty() && move.rng.chance(aimed_share)) {
      const Index variable = move.aim.at_broken(move.rng);
      const Index decision = variable == none ? none : ground_.decisions.decision_of[variable];
      if (decision != none && move[decision].is(needs)) return decision;
    }
    const std::vector<Index>& suited = ground_.decisions.with[needs];
    return suited[move.rng.below(suited.size())];
  }

  const Model& model_;
  const Genes& genes_;
  const Ground& ground_;
  Values values_;
  std::vector<Index> chosen_;  ///< the value of each group; they are the first decisions
  bool is_fresh_ = false;      ///< from `reset`, so the genome lacks what follows
  std::vector<std::uint32_t> written_;
};

}  // namespace declared
