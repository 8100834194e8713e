#pragma once

#include <memory>
#include <optional>
#include <string>

#include <metaopt/detail/drafts/evaluated_draft.hpp>
#include <metaopt/detail/drafts/priced_draft.hpp>
#include <metaopt/detail/drafts/value_draft.hpp>
#include <metaopt/segments.hpp>

namespace metaopt::drafts {

/// Whether its drafts need no `evaluate`. Changes cannot be added to a noisy score.
inline bool is_priced(const abi::Problem& problem) {
  return problem.view<abi::PricesInsertions>() != nullptr && !problem.traits().calls.noisy;
}

/// The first segment that has routes, if there is one.
inline std::optional<Segment> routes_in(const abi::Encoding& encoding) {
  for (const Segment& segment : segments_of(encoding)) {
    if (Routes::of(*segment.encoding) != nullptr) return segment;
  }
  return std::nullopt;
}

/// The quickest draft that the problem allows. Throws an InputError if its genes are not items.
inline std::unique_ptr<WorkingDraft> make_draft(const abi::Problem& problem) {
  const abi::Encoding& encoding = problem.encoding();
  const std::string name = encoding.name();
  if (name == Integers::name) return std::make_unique<ValueDraft<Integers>>(problem);
  if (name == Bits::name) return std::make_unique<ValueDraft<Bits>>(problem);
  if (const std::optional<Segment> segment = routes_in(encoding); segment && is_priced(problem))
    return std::make_unique<PricedDraft>(problem, *Routes::of(*segment->encoding), segment->offset);
  if (name != Permutation::name && name != Routes::name) {
    throw InputError("ruin and recreate need routes, a permutation, integers or bits, not the " + name + " encoding");
  }
  const Routes routes = name == Routes::name ? *Routes::of(encoding) : Routes(encoding.length(), 1);
  if (is_priced(problem)) return std::make_unique<PricedDraft>(problem, routes, 0);
  return std::make_unique<EvaluatedDraft>(problem, routes);
}

}  // namespace metaopt::drafts
