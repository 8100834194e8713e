#pragma once

#include <memory>
#include <metaopt/abi/problem.hpp>
#include <string>

#include "host/parameter.hpp"
#include "host/registry.hpp"

namespace metaopt::host {

/// A component, created and with its parameters declared, but not yet prepared.
struct Instance {
  explicit Instance(const Listing& origin);

  /// After `prepare`.
  [[nodiscard]] Options recommendations() const;

  const Listing* listing;
  std::unique_ptr<abi::Component> component;
  ParameterList parameters;
};

/// A prepared operator from "name:parameter=value:...". `kind` is an interface id.
Instance make_operator(const Registry& registry, std::string_view kind, const std::string& text,
                       const abi::Problem& problem);

/// The text that makes it again, with every parameter.
std::string operator_text(const Instance& instance);

}  // namespace metaopt::host
