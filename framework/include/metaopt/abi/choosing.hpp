#pragma once

#include <metaopt/abi/problem.hpp>

// How an algorithm fits itself to a problem. Both interfaces are found on the algorithm's component.

namespace metaopt::abi {

/// An algorithm whose defaults depend on the problem.
struct Defaults : Extensible {
  static constexpr auto id = "defaults/1";

  /// Before its parameters are set. These give way to the user's settings and default operators, and to every
  /// recommendation.
  virtual void choose_defaults(const Problem& problem, Recommendations& defaults) const = 0;

 protected:
  ~Defaults() = default;
};

/// Algorithms that run one after another, or else all in turns. Each starts from the best genome so far.
struct Stages : Extensible {
  /// An algorithm with its flags. Each but the last needs a count-based budget among them. The last gets what is left
  /// of the user's budget, and its own only if the user gave none.
  virtual void add(const char* spec) = 0;
  /// In place of `add`. These take short turns, between which each one's best becomes the best of all. Time goes to
  /// them by their `share`, and more to one that has lately improved the best. Each needs a --max-evals among its
  /// flags: as many as it would make in the time that the run is to take if the user gave no budget.
  virtual void add_in_turns(const char* spec, double share) = 0;
  /// Whether `add` would take it: the algorithm is loaded, fits the problem and has the operators that it needs.
  [[nodiscard]] virtual bool can_run(const char* spec) const = 0;
  /// Whether the user gave a budget of any kind.
  [[nodiscard]] virtual bool has_budget() const = 0;
  /// Every stage that is a walk, and does not say otherwise, runs as so many islands.
  virtual void use_islands(std::uint64_t islands) = 0;
  /// One for each thread of each rank, if a time limit is the only budget and the problem allows it. Otherwise 1, so
  /// that a seed gives one answer on any machine.
  [[nodiscard]] virtual std::uint64_t usual_islands() const = 0;

 protected:
  ~Stages() = default;
};

/// An algorithm that does no search itself, but names others.
struct Chooser : Extensible {
  static constexpr auto id = "chooser/1";

  /// After `prepare`.
  virtual void choose(Stages& stages) const = 0;

 protected:
  ~Chooser() = default;
};

}  // namespace metaopt::abi
