#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>

#include <metaopt/abi/rules.hpp>
#include <metaopt/coordinates.hpp>
#include <metaopt/detail/only_constraints.hpp>
#include <metaopt/detail/tree_size.hpp>
#include <metaopt/plugin.hpp>

namespace automatic {

/// All that the choice depends on: what a problem declares of itself.
class Outline {
 public:
  explicit Outline(const metaopt::abi::Problem& problem) : problem_(problem), length_(problem.encoding().length()) {
    for (const metaopt::Segment& segment : metaopt::segments_of(problem.encoding())) {
      if (segment.as<metaopt::Reals>() != nullptr) reals_ += segment.length();
      if (metaopt::is_numeric(segment)) numbers_ += segment.length();
      if (const metaopt::Integers* bounds = segment.as<metaopt::Integers>()) count_integers(*bounds, segment.first);
    }
  }

  [[nodiscard]] std::uint64_t length() const { return length_; }
  /// A neighbourhood that happens to be loaded for these changes a gene or two, and hardly ever the size.
  [[nodiscard]] bool varies_in_size() const {
    const std::string_view encoding = problem_.encoding().name();
    return encoding == "tree" || encoding == "sequence";
  }
  [[nodiscard]] bool has_reals() const { return reals_ > 0; }
  [[nodiscard]] bool has_permutations() const { return numbers_ < length_; }

  /// The twentieths of the budget that go to algorithms for numbers. The rest goes to one that makes discrete moves,
  /// which bits, choices and permutations need. Even a wide integer may stand for a choice.
  [[nodiscard]] std::uint64_t twentieths_for_numbers() const {
    constexpr std::uint64_t most_numbers = 200;  // whose covariance can be learned
    const std::uint64_t others = numbers_ - reals_ - quantities_;
    // Constraints hem in a step that changes every number. A declared model's own moves change few.
    if (is_declared() && is_incremental() && numbers_ > 50 && count_constraints() > 0) return 0;
    if (reals_ == length_) return length_ <= most_numbers || !is_incremental() ? 20 : 0;
    if (numbers_ > most_numbers || others > 20 + reals_) return 0;
    if (reals_ > 0) return has_permutations() || others > 8 ? 8 : others > 0 ? 14 : 18;
    return !has_permutations() && length_ <= 30 && quantities_ >= others && !is_incremental() ? 10 : 0;
  }

  /// A few seconds' worth, if an evaluation takes time in proportion to the genome's length and a delta does not.
  [[nodiscard]] std::uint64_t default_evaluations() const {
    const auto genes = static_cast<double>(length_);
    double evaluations = std::min({50'000 * genes, 2e6, 1e9 / genes});
    if (twentieths_for_numbers() > 0 && !has_permutations()) {
      evaluations = std::min(30'000 * genes, genes <= 200 ? 3e9 / genes / (60 + genes) : 1e8 / genes);
    } else if (is_incremental()) {
      evaluations = std::min(1e5 + 5000 * genes * genes, 3e7);
    }
    return static_cast<std::uint64_t>(std::max(evaluations, 100.0));
  }

  /// The evaluations that backtracking needs to list every genome; unlimited if they are too many, or cannot be listed.
  [[nodiscard]] std::uint64_t size_of_enumeration() const {
    const double total = metaopt::detail::choices_to_list(problem_.encoding());
    // One more for the starting solution, and one so that the budget outlasts the last choice.
    return std::isfinite(total) ? static_cast<std::uint64_t>(total) + 2 : metaopt::unlimited;
  }

  /// A few hundred evaluations are too few to learn what more genes do, or to beat a search that has deltas.
  [[nodiscard]] bool suits_surrogate() const {
    return problem_.traits().calls.expensive ? length_ <= 100
                                             : length_ <= 30 && (reals_ == length_ || !is_incremental());
  }

  [[nodiscard]] bool suits_rebuilding() const {
    const metaopt::abi::CallPolicy policy = problem_.traits().calls;
    return problem_.view<metaopt::abi::PricesInsertions>() != nullptr && !policy.noisy && !policy.expensive;
  }

  /// It is a declared model, and each of its reals has a step or follows from other variables.
  [[nodiscard]] bool has_discrete_rules() const {
    const metaopt::abi::Presolved* rules = problem_.view<metaopt::abi::Presolved>();
    return rules != nullptr && rules->free_reals == 0;
  }

  /// Each island has its own copy of the search's state, which takes memory, and time to set up.
  [[nodiscard]] std::uint64_t most_islands() const {
    const metaopt::abi::Presolved* rules = problem_.view<metaopt::abi::Presolved>();
    return 1 + 2'000'000 / (1 + length_ + (rules != nullptr ? rules->terms : 0));
  }

  /// It tells what a move does to each of many constraints, or has nothing but constraints.
  [[nodiscard]] bool suits_weights() const {
    if (is_declared()) return !problem_.traits().calls.noisy;
    constexpr std::size_t enough_to_weigh = 8;
    return count_constraints() >= (metaopt::detail::has_only_constraints(problem_) ? 1 : enough_to_weigh) &&
           reals_ == 0 && !problem_.traits().calls.noisy;
  }

  [[nodiscard]] bool has_bound() const {
    const std::unique_ptr<metaopt::abi::Tree> tree(problem_.tree({}));
    return tree && !tree->complete() && std::isfinite(tree->bound());
  }

  [[nodiscard]] bool is_incremental() const { return is_incremental_; }

 private:
  [[nodiscard]] bool is_declared() const { return problem_.view<metaopt::abi::Presolved>() != nullptr; }

  /// The numbers in a model's constraints.
  [[nodiscard]] std::size_t count_constraints() const {
    using Output = metaopt::abi::Variables::Output;
    const metaopt::abi::Variables* model = problem_.view<metaopt::abi::Variables>();
    if (model == nullptr) return 0;
    std::size_t count = 0;
    for (const Output& output : std::span(model->outputs, model->output_count)) {
      if (output.role == Output::Role::constraint) count += output.shape.size();
    }
    return count;
  }

  /// A quantity is an integer with so many values that their order is likely to matter. A model says more: that it is a
  /// real with a step, or only a choice.
  void count_integers(const metaopt::Integers& bounds, std::size_t first) {
    using Kind = metaopt::abi::Variables::Variable::Kind;
    constexpr double few_values = 16;
    const auto is_wide = [&](std::size_t i) {
      return static_cast<double>(bounds.upper(i)) - bounds.lower(i) >= few_values;
    };
    const metaopt::abi::Variables* model = problem_.view<metaopt::abi::Variables>();
    if (model == nullptr) {
      for (std::size_t i = 0; i < bounds.length(); ++i) quantities_ += is_wide(i) ? 1 : 0;
      return;
    }
    for (const auto& variable : std::span(model->variables, model->variable_count)) {
      const std::size_t at = variable.first - first;
      if (at >= bounds.length() || variable.kind == Kind::choice || !is_wide(at)) continue;
      (variable.kind == Kind::real ? reals_ : quantities_) += variable.shape.size();
    }
  }

  const metaopt::abi::Problem& problem_;
  std::uint64_t length_;
  bool is_incremental_ = std::unique_ptr<metaopt::abi::State>(problem_.state()) != nullptr;
  std::uint64_t numbers_ = 0;  ///< genes that are reals, integers or bits
  std::uint64_t reals_ = 0;    ///< with or without a step
  std::uint64_t quantities_ = 0;
};

}  // namespace automatic
