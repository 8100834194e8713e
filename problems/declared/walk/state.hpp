#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <metaopt/abi/changes.hpp>

#include "../genes.hpp"
#include "solution.hpp"

namespace declared {

/// Scores changes of the genes. It knows no kind of move, and needs to know none.
class State final : public metaopt::abi::State, private metaopt::abi::Changes {
  using Move = metaopt::Move;
  using Score = metaopt::Score;
  using Positions = metaopt::abi::Positions;

 public:
  State(const Model& model, const Genes& genes, const Ground& ground)
      : model_(model), genes_(genes), ground_(ground), solution_(model, ground), values_(solution_.values) {}

  void* find(const char* wanted) override {
    return std::string_view(wanted) == Changes::id ? static_cast<Changes*>(this) : nullptr;
  }

  void reset(const void* genome, const void* /*settled*/) override {
    solution_.reset([&](Index variable) { return genes_.read(genome, variable); });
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
    values_.forget_trial();
    is_fresh_ = false;
    for (const auto& [position, gene] : changes) {
      const Index variable = genes_.variable_at(position);
      if (variable != none && !model_.follows(variable)) values_.set(variable, genes_.value_of(variable, gene));
    }
    return values_.finish_trial();
  }

  [[nodiscard]] std::size_t move_kinds() const override { return ground_.sorts.size(); }

  Trial try_move(std::size_t kind, Rng& rng) override {
    is_fresh_ = false;
    return solution_.try_move(kind, rng, true);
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

  void keep() override { solution_.keep(); }

  [[nodiscard]] std::span<const double> violations() const override { return values_.violations().distances(); }
  [[nodiscard]] std::span<const std::uint32_t> broken() const override { return values_.violations().broken(); }

  const Model& model_;
  const Genes& genes_;
  const Ground& ground_;
  Solution solution_;
  Values& values_;
  bool is_fresh_ = false;  ///< from `reset`, so the genome lacks what follows
  std::vector<std::uint32_t> written_;
};

}  // namespace declared
