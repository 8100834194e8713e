#pragma once

#include <cstddef>

#include <metaopt/abi/extensible.hpp>
#include <metaopt/score.hpp>

namespace metaopt::abi {

/// A genome that an iteration has made and scored. With one parent, both are that one.
struct Child {
  const void* genome = nullptr;
  Score score = {};
  const void* parents[2] = {};
  Score parent_scores[2] = {};
  bool is_own = false;  ///< the operator that is shown it has helped to make it
};

/// Found on an operator.
struct Learner : Extensible {
  static constexpr auto id = "learner/1";

  /// Whether Component::learn does anything.
  [[nodiscard]] virtual bool learns() const = 0;
  [[nodiscard]] virtual bool observes() const = 0;
  /// Between iterations. The pointers hold only during the call.
  virtual void observe(const Child* children, std::size_t count) = 0;

 protected:
  ~Learner() = default;
};

/// A view that the host adds to the problem of a run.
struct BudgetSpent : Extensible {
  static constexpr auto id = "budget-spent/1";

  /// From 0 to 1.
  [[nodiscard]] virtual double share() const = 0;

 protected:
  ~BudgetSpent() = default;
};

}  // namespace metaopt::abi
