#pragma once

#include <map>
#include <memory>
#include <metaopt/abi/algorithm.hpp>
#include <optional>

#include "host/plugins/component.hpp"

namespace metaopt::host {

/// What has been asked of an algorithm, as a tree of its operators and of the algorithms inside it. A run, a stage and
/// a local search are each made from one.
struct AlgorithmSpec {
  /// `own` are flags that the algorithm has, by their bare names. Names are looked up for the encoding where they can
  /// be, and `fits` tells whether they all could.
  AlgorithmSpec(const Registry& registry, const Component& declared, Options own, std::string_view encoding);
  /// From a SPEC, which may have budgets that go by counting.
  static AlgorithmSpec parse(const Registry& registry, const std::string& text, std::string_view encoding);

  [[nodiscard]] std::string name() const { return listing->name(); }
  /// Whether the algorithm and all that it names exist for the encoding.
  [[nodiscard]] bool fits(const Registry& registry, std::string_view encoding) const;

  const Listing* listing;
  Options flags;
  std::map<std::string, OperatorList> operators;                         ///< of the slots among the flags
  std::map<std::string, std::shared_ptr<const AlgorithmSpec>> searches;  ///< likewise; null for "none"
  Options limits;                                                        ///< as they were written
  std::optional<Budget> budget;                                          ///< what those say, if there are any
};

/// What a parameter for a local search is to hold; null for "none".
std::shared_ptr<const AlgorithmSpec> parse_search(const Registry& registry, const Parameter& parameter,
                                                  const std::string& text, std::string_view encoding);

/// Of a problem's listings, one per encoding: the first that the algorithm and the operators among `options` fit, and
/// if possible the algorithm's preferred operators too. If none does, the one about which an error will say the most.
const Listing& choose_encoding(const Registry& registry, const std::vector<const Listing*>& problems,
                               const std::string& algorithm, const Options& options);

}  // namespace metaopt::host
