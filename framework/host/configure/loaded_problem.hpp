#pragma once

#include <memory>
#include <metaopt/abi/problem.hpp>
#include <metaopt/genome.hpp>
#include <string>
#include <vector>

#include "host/evaluate/calls.hpp"
#include "host/plugins/component.hpp"
#include "host/settings/front_options.hpp"

namespace metaopt::host {

/// A problem, configured and prepared.
class LoadedProblem {
 public:
  /// `options` are its own, by their bare names.
  LoadedProblem(const Listing& listing, const Options& options, const FrontOptions& front = {},
                std::uint64_t run_seed = 0);

  const abi::Problem& operator*() const { return *problem_; }
  const abi::Problem* operator->() const { return problem_; }
  [[nodiscard]] const Component& component() const { return *component_; }
  [[nodiscard]] Calls& calls() const { return *calls_; }
  /// Outside a search: a fresh evaluation, or an expensive problem's stored answer. Throws if the call fails.
  Score answer_for(const void* genome, double* outputs) const;
  /// Its parameters without what `prepare` has filled in, since that may come from a file.
  [[nodiscard]] base::Record given() const;

  /// A solution in the problem's file format. `source` names it in errors.
  [[nodiscard]] Genome read_solution(const std::string& text, const std::string& source) const;

 private:
  std::unique_ptr<Component> component_;
  std::unique_ptr<abi::Problem> combined_;  ///< if flags have changed its objectives
  const abi::Problem* problem_;
  std::unique_ptr<Calls> calls_;
};

/// The problem's listings, one per encoding; only the one that `encoding` names, if it is given. A model is listed
/// for no encoding in particular, since its variables decide that.
std::vector<const Listing*> problem_listings(const Registry& registry, const std::string& name,
                                             const std::optional<std::string>& encoding);

}  // namespace metaopt::host
