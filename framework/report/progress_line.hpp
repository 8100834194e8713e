#pragma once

#include <string>

#include "host/run/session.hpp"
#include "report/text.hpp"

namespace metaopt::report {

/// The best so far, the rate and the time left.
std::string progress_text(const host::Progress& progress, double share_done);

/// One line on standard error that is redrawn in place, if that is a terminal, and wiped at the end.
class ProgressLine {
 public:
  static constexpr double seconds_between = 0.2;

  ProgressLine() = default;
  ~ProgressLine() { wipe(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  [[nodiscard]] bool visible() const { return visible_; }
  void show(const std::string& text);
  void wipe();

 private:
  bool visible_ = is_terminal(stderr);
  bool drawn_ = false;
};

}  // namespace metaopt::report
