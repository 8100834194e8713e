#pragma once

#include <atomic>
#include <string>

#include <metaopt/abi/component.hpp>

namespace metaopt {
namespace detail {
/// Set when the host creates a component of this library. Hidden, so that each library has its own.
__attribute__((visibility("hidden"))) inline std::atomic<abi::Services*> services{nullptr};
}  // namespace detail

/// Tells the user of something that does not stop the run.
inline void warn(const std::string& message) {
  if (abi::Services* host = detail::services) host->warn(message.c_str());
}

namespace detail {

/// One of the host's further services, such as abi::Programs. Null if this host lacks it.
template <class Service>
Service* host_service() {
  abi::Services* host = detail::services;
  return host != nullptr ? host->as<Service>() : nullptr;
}

}  // namespace detail

/// Call before a large allocation: refuses it with "<what> needs ..." if the machine cannot hold it.
inline void require_memory(double bytes, const std::string& what) {
  if (abi::Services* host = detail::services) host->require_memory(bytes, what.c_str());
}

}  // namespace metaopt
