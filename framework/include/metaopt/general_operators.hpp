#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include <metaopt/abi/changes.hpp>
#include <metaopt/encodings.hpp>
#include <metaopt/segments.hpp>

// Portfolios of built-in operators, for an algorithm's `choose_defaults`.
//
// A problem that has only `evaluate` does not tell whether order, adjacency or position matters, so it gets every sort
// of move, and the portfolio finds out. A problem with a `state` for some kinds of move has told which suit it, and
// gets an empty list, as does an encoding that is not the SDK's.

namespace metaopt {
namespace detail {

struct OperatorNames {
  std::vector<std::string> permutation;
  std::vector<std::string> bits;
  std::vector<std::string> integers;
  std::vector<std::string> wide_integers;  ///< in addition, where a gene has too many values to draw one blindly
  std::vector<std::string> reals;
  std::vector<std::string> trees = {};
};

inline bool is_wide(const Integers& bounds) {
  constexpr std::int64_t few_values = 16;
  for (std::size_t i = 0; i < bounds.length(); ++i) {
    if (std::int64_t{bounds.upper(i)} - bounds.lower(i) >= few_values) return true;
  }
  return false;
}

inline std::string general_portfolio(const abi::Problem& problem, const OperatorNames& names) {
  const std::unique_ptr<abi::State> state(problem.state());
  if (state && state->as<abi::Changes>() == nullptr) return "";
  std::vector<std::string> chosen;
  for (const Segment& segment : segments_of(problem.encoding())) {
    constexpr std::size_t few_genes = 8;  // then only the first, which changes a gene or two
    const auto add = [&](const std::vector<std::string>& more, bool all) {
      for (const std::string& name : std::span(more).first(all ? more.size() : std::min<std::size_t>(more.size(), 1))) {
        if (std::ranges::count(chosen, name) == 0) chosen.push_back(name);
      }
    };
    const Integers* integers = segment.as<Integers>();
    if (segment.as<Permutation>() != nullptr) add(names.permutation, true);
    if (segment.as<Bits>() != nullptr) add(names.bits, segment.length() >= few_genes);
    if (integers != nullptr) add(names.integers, segment.length() >= few_genes);
    if (integers != nullptr && is_wide(*integers)) add(names.wide_integers, true);
    if (segment.as<Reals>() != nullptr) add(names.reals, true);
    if (std::string_view(segment.encoding->name()) == "tree") add(names.trees, true);
  }
  std::string list;
  for (const std::string& name : chosen) (list += list.empty() ? "" : ",") += name;
  return list;
}

}  // namespace detail

inline std::string general_neighborhoods(const abi::Problem& problem) {
  return detail::general_portfolio(problem,
                                   {.permutation = {"swap", "insert", "2-opt", "or-opt"},
                                    .bits = {"flip", "swap", "one-for-two", "fill-run", "swap-runs", "slide-run"},
                                    .integers = {"reassign", "swap", "fill-run", "swap-runs", "slide-run"},
                                    .wide_integers = {"step"},
                                    .reals = {"gaussian"}});
}

inline std::string general_mutations(const abi::Problem& problem) {
  return detail::general_portfolio(problem, {.permutation = {"swap", "insert", "inversion", "displacement"},
                                             .bits = {"flip", "fill-run", "swap-runs", "slide-run"},
                                             .integers = {"reset", "fill-run", "swap-runs", "slide-run"},
                                             .wide_integers = {"creep"},
                                             .reals = {"polynomial"},
                                             .trees = {"subtree", "point", "hoist", "constant"}});
}

}  // namespace metaopt
