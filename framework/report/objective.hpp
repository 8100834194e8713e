#pragma once

#include <algorithm>
#include <metaopt/abi/narration.hpp>
#include <metaopt/detail/only_constraints.hpp>
#include <metaopt/string_sink.hpp>
#include <string>

#include "report/named_values.hpp"

namespace metaopt::report {

/// What a problem's one objective is called.
struct ObjectiveWords {
  explicit ObjectiveWords(const abi::Problem& problem) : is_absent(detail::has_only_constraints(problem)) {
    StringSink sink;
    if (const abi::Words* words = problem.view<abi::Words>()) words->objective(sink);
    meaning = sink.text;
    const std::optional<NamedValues> names = NamedValues::of(problem);
    if (!names) return;
    const auto is_objective = [](const NamedValues::Output& output) {
      return output.role != NamedValues::Output::Role::constraint;
    };
    if (std::ranges::count_if(names->outputs(), is_objective) == 1)
      name = std::ranges::find_if(names->outputs(), is_objective)->name;
  }

  std::string name = "objective";  ///< or that of a model's output
  std::string meaning;             ///< such as "attacking pairs", if the problem says
  bool is_absent;                  ///< the model has only constraints
};

}  // namespace metaopt::report
