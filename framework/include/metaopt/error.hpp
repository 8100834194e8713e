#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include <metaopt/detail/standard.hpp>

namespace metaopt {

/// The user's fault: a bad value, file or combination. The message is shown as it is, with exit status 2.
class __attribute__((visibility("default"))) InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

/// An InputError for which another face than the command line has a remedy of its own.
class __attribute__((visibility("default"))) Refusal : public InputError {
 public:
  enum class Cause : std::uint8_t {
    unknown_option,
    unknown_component,
    other_encoding,
    other_setting,
    other_answers,
    file_exists
  };

  Refusal(Cause why, std::string name, const std::string& message)
      : InputError(message), cause(why), subject(std::move(name)) {}

  Cause cause;
  std::string subject;  ///< the option, the component or the encoding
};

}  // namespace detail

/// A component's fault; exit status 1. Any other exception that leaves a component becomes one of these, under its
/// name.
class __attribute__((visibility("default"))) PluginError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace metaopt
