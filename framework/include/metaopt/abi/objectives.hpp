#pragma once

#include <cstddef>

#include <metaopt/abi/problem.hpp>

namespace metaopt::abi {

/// The view of a problem with several objectives. The cost in its Score is that of the first.
struct Objectives {
  static constexpr auto id = "objectives/1";

  struct Objective {
    const char* name = nullptr;
    bool maximizes = false;
    std::size_t output = 0;  ///< its place among an evaluation's outputs

    /// Turns a value into a cost, of which less is better, and back.
    [[nodiscard]] double flipped_if_maximized(double value) const { return maximizes ? 0 - value : value; }
  };

  /// In the order of their declaration.
  const Objective* objectives = nullptr;
  std::size_t objective_count = 0;
  bool combined = false;  ///< the user has made one objective of them, which is then the Score's cost

  void write_costs(const double* numbers, double* costs) const {
    for (std::size_t i = 0; i < objective_count; ++i)
      costs[i] = objectives[i].flipped_if_maximized(numbers[objectives[i].output]);
  }
};

/// Null unless the result of a search on this problem is a front.
inline const Objectives* front_objectives(const Problem& problem) {
  const Objectives* view = problem.view<Objectives>();
  return view != nullptr && !view->combined ? view : nullptr;
}

/// Found on an algorithm that can search for a front. The host gives no other such a problem.
struct FindsFronts {
  static constexpr auto id = "finds-fronts/1";
};

}  // namespace metaopt::abi
