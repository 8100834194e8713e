#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include <metaopt/abi/variables.hpp>
#include <metaopt/walker.hpp>

namespace constraint_weighting {

using namespace metaopt;
namespace abi = metaopt::abi;
using Trial = metaopt::abi::Changes::Trial;

/// Tries moves, and tells what they do to each constraint. A declared model says that itself, and a model's function
/// through its outputs. Any other problem has one constraint: its violation.
class Trials {
 public:
  Trials(const Search& search, Walker& walker)
      : problem_(search.problem()), walker_(walker), changes_(walker.changes()) {
    const abi::Variables* model = search.problem().view<metaopt::abi::Variables>();
    if (model != nullptr && changes_ == nullptr) {
      for (const auto& output : std::span(model->outputs, model->output_count)) {
        const bool is_constraint = output.role == metaopt::abi::Variables::Output::Role::constraint;
        for (std::size_t item = 0; is_constraint && item < output.shape.size(); ++item)
          places_.push_back(output.first + item);
      }
      outputs_.resize(search.problem().traits().outputs);
    }
    if (places_.size() == 1) places_.clear();
    violations_.resize(std::max<std::size_t>(places_.size(), 1));
    tried_ = violations_;
  }

  [[nodiscard]] std::size_t constraints() const {
    return changes_ != nullptr ? changes_->violations().size() : violations_.size();
  }

  /// The walker has been moved by other means.
  void forget() {
    is_behind_ = !places_.empty();
    violations_[0] = walker_.score().violation;
  }

  /// True if it had to evaluate the walker's genome, to learn its outputs.
  bool catch_up() {
    if (!is_behind_) return false;
    note(problem_.evaluate(walker_.genome(), outputs_.data()));
    violations_.swap(tried_);
    is_behind_ = false;
    return true;
  }

  [[nodiscard]] std::span<const std::uint32_t> broken() {
    if (changes_ != nullptr) return changes_->broken();
    broken_.clear();
    for (std::uint32_t constraint = 0; constraint < violations_.size(); ++constraint) {
      if (violations_[constraint] > 0) broken_.push_back(constraint);
    }
    return broken_;
  }

  Trial try_move(const abi::Neighborhood& neighborhood, const Move& move) {
    if (changes_ != nullptr) return walker_.try_changes(neighborhood, move);
    const Score score = walker_.score(neighborhood, move, places_.empty() ? nullptr : outputs_.data());
    note(score);
    return {score, shifts_, 1};
  }

  /// A model's function is not called where a rule fails. There the cost counts as the last that was known, so that a
  /// walk can cross to another feasible genome.
  double added_cost(Score trial) {
    const auto is_unknown = [](Score score) { return score.violation > 0 && std::isinf(score.cost); };
    if (!is_unknown(walker_.score())) known_cost_ = walker_.score().cost;
    return is_unknown(trial) ? 0 : trial.cost - known_cost_;
  }

  /// The move that was tried last.
  void make(const abi::Neighborhood& neighborhood, const Move& move, Score after) {
    if (changes_ != nullptr) return walker_.keep_trial(after, move);
    walker_.make(neighborhood, move, after);
    violations_.swap(tried_);
  }

  void archive(Archive& archive) {
    archive.bytes(violations_.data(), violations_.size() * sizeof(double));
    archive(is_behind_, known_cost_);
  }

 private:
  void note(Score score) {
    shifts_.clear();
    for (std::uint32_t constraint = 0; constraint < tried_.size(); ++constraint) {
      const bool is_told = !places_.empty() && std::isfinite(score.violation);
      tried_[constraint] = is_told ? std::fmax(outputs_[places_[constraint]], 0) : score.violation;
      if (tried_[constraint] != violations_[constraint])
        shifts_.push_back({constraint, tried_[constraint] - violations_[constraint]});
    }
  }

  const abi::Problem& problem_;
  Walker& walker_;
  metaopt::abi::Changes* changes_;
  std::vector<std::size_t> places_;  ///< of the constraints among the outputs
  std::vector<double> outputs_;
  std::vector<double> violations_;
  bool is_behind_ = false;
  double known_cost_ = 0;
  std::vector<double> tried_;
  std::vector<metaopt::abi::Changes::Shift> shifts_;
  std::vector<std::uint32_t> broken_;
};

}  // namespace constraint_weighting
