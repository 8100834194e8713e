#pragma once

#include <functional>
#include <string>
#include <vector>

#include "host/plugins/component.hpp"

// In a child process: the component under test.

namespace metaopt::check {

/// What the user asked for.
struct Request {
  std::string library;
  std::vector<std::string> plugins;  ///< others, whose operators an algorithm may need
  host::Options problem_options;
  host::Options settings;  ///< of the one component that --only names
  ComponentSet own = {};   ///< in place of a library
};

struct Subject {
  /// Loads the library, or ends the child as refused.
  explicit Subject(const Request& asked, std::size_t place = 0);

  [[nodiscard]] const host::Listing& listing() const { return library[index]; }
  /// Those of the library's components that are of this kind and fit this encoding.
  [[nodiscard]] std::vector<const host::Listing*> fitting(std::string_view kind, std::string_view encoding) const;

  /// With its parameters declared and, if it is the subject or a problem, set as the user asked.
  [[nodiscard]] std::unique_ptr<host::Component> create(const host::Listing& listed) const;

  using Visit = std::function<void(const host::Component& component, const abi::Problem& problem)>;
  /// Visits one of the library's problems at small sizes, then as the user set it. If it refuses all, returns why.
  [[nodiscard]] std::string each_instance(const host::Listing& problem, const Visit& visit) const;

  const Request& request;
  const abi::Descriptor* descriptor = nullptr;
  std::vector<host::Listing> library;
  std::size_t index;
};

}  // namespace metaopt::check
