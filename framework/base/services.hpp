#pragma once

#include <metaopt/abi/component.hpp>
#include <metaopt/string_sink.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace metaopt::base {

/// What every component of this process is given.
abi::Services& services();

/// Has `services` hand out what a plugin's component of the kind abi::Service finds. Once for each, however often
/// asked.
void add_service(const abi::Entry& entry);

/// Prints a warning on standard error, once however often it is raised.
void warn(const std::string& message);
inline constexpr std::string_view warning_prefix = "metaopt: warning: ";
/// From now on, warnings wait for `take_warnings`, and those that were raised before may come again.
void hold_warnings();
std::vector<std::string> take_warnings();
/// For a process whose warnings another one prints.
void silence_warnings();

}  // namespace metaopt::base
