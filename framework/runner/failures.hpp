#pragma once

#include <exception>
#include <functional>

#include "base/services.hpp"
#include "host/run/result.hpp"

namespace metaopt::runner {

/// Lets the steps of a run's end go on when one fails, so that one failure does not lose the rest.
class Failures {
 public:
  /// Returns whether the step succeeded.
  bool attempt(const std::function<void()>& step) {
    try {
      step();
      return true;
    } catch (const std::exception&) {
      add(std::current_exception());
      return false;
    }
  }

  /// The first is the command's error, and later ones are warnings.
  void add(const std::exception_ptr& failure) {
    if (!first_) first_ = failure;
    if (failure && failure != first_) base::warn(host::message_of(failure));
  }

  [[nodiscard]] const std::exception_ptr& first() const { return first_; }

 private:
  std::exception_ptr first_;
};

}  // namespace metaopt::runner
