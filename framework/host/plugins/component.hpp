#pragma once

#include <memory>
#include <metaopt/abi/problem.hpp>
#include <set>
#include <string>

#include "host/plugins/registry.hpp"
#include "host/settings/parameter.hpp"

namespace metaopt::host {

using Paths = std::set<std::string>;

struct RecommendationList final : abi::Recommendations {
  void add(const char* setting, const char* value) override { options.push_back({setting, value}); }

  Options options;
};

/// A component, created and with its parameters declared.
struct Component {
  explicit Component(const Listing& origin);

  void prepare(const abi::Problem* problem, abi::Run* run);

  /// After `prepare`.
  [[nodiscard]] Options recommendations() const;
  /// After `prepare`: the files that its parameters name, by absolute path.
  [[nodiscard]] Paths files() const;

  const Listing* listing;
  std::unique_ptr<abi::Component> object;
  ParameterList parameters;
  base::Record settings;  ///< after `prepare`: the values that would make it again
};

/// "name:parameter=value:..."
struct OperatorSpec {
  explicit OperatorSpec(std::string typed);

  std::string text;
  std::string name;
  Options parameters;
};

/// What is to fill a slot: "swap,gaussian:sigma=2", or "none".
struct OperatorList {
  OperatorList(const Parameter& slot, std::string typed);

  std::string kind;  ///< an interface id
  std::string text;
  std::vector<OperatorSpec> members;
};

/// A prepared operator. `kind` is an interface id.
Component make_operator(const Registry& registry, std::string_view kind, const OperatorSpec& spec,
                        const abi::Problem& problem);

/// The text that makes it again, from any folder, with every parameter.
std::string operator_text(const Component& instance);

}  // namespace metaopt::host
