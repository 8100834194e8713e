#pragma once

#include <memory>
#include <metaopt/abi/problem.hpp>
#include <metaopt/genome.hpp>
#include <string>
#include <vector>

#include "host/evaluate/checked_problem.hpp"
#include "host/plugins/component.hpp"
#include "host/settings/front_options.hpp"

namespace metaopt::host {

/// A problem, configured and prepared. Copies share it.
class LoadedProblem {
 public:
  /// `options` are its own, by their bare names.
  LoadedProblem(const Listing& listing, const Options& options, const FrontOptions& front = {});

  const abi::Problem& operator*() const { return *problem_; }
  const abi::Problem* operator->() const { return problem_.get(); }
  [[nodiscard]] const Component& component() const { return *component_; }
  [[nodiscard]] CallRecorder& recorder() const { return problem_->recorder(); }
  /// Its parameters without what `prepare` has filled in, since that may come from a file.
  [[nodiscard]] base::Record given() const;

  /// A solution in the problem's file format. `source` names it in errors.
  [[nodiscard]] Genome read_solution(const std::string& text, const std::string& source) const;

 private:
  std::shared_ptr<Component> component_;
  std::shared_ptr<abi::Problem> combined_;   ///< if flags have changed its objectives
  std::shared_ptr<CheckedProblem> problem_;  ///< the plugin's, behind the host's checks
};

/// The problem's listings, one per encoding; only the one that `encoding` names, if it is given. A model is listed
/// for no encoding in particular, since its variables decide that.
std::vector<const Listing*> problem_listings(const Registry& registry, const std::string& name,
                                             const std::optional<std::string>& encoding);

}  // namespace metaopt::host
