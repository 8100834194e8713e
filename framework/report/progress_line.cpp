#include "report/progress_line.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include <metaopt/shown_text.hpp>

namespace metaopt::report {
namespace {

std::string with_prefix(double number) {
  for (const char* prefix : {"", "k", "M"}) {
    if (number < 999.5) return fmt::format("{:.3g}{}", number, prefix);
    number /= 1000;
  }
  return fmt::format("{:.1f}G", number);
}

}  // namespace

std::string progress_text(const host::Progress& progress, double share) {
  std::string text =
      fmt::format("{} iterations, {} evals/s", with_prefix(static_cast<double>(progress.iterations)),
                  with_prefix(static_cast<double>(progress.evaluations) / std::max(progress.seconds, 1e-6)));
  if (progress.objective) text = fmt::format("best {:.10g}, {}", *progress.objective, text);
  if (share > 0) {
    text += fmt::format(", {:.0f}%, {} left", 100 * share,
                        duration_text(std::max(1.0, progress.seconds * (1 - share) / share)));
  }
  return text;
}

void ProgressLine::show(const std::string& text) {
  if (!visible_) return;
  winsize window{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  const std::size_t width = window.ws_col > 1 ? window.ws_col - 1U : text.size();  // a wrapped line cannot be redrawn
  std::fputs(fmt::format("\r{}\x1b[K", printable(text.substr(0, width))).c_str(), stderr);
  drawn_ = true;
}

void ProgressLine::wipe() {
  if (std::exchange(drawn_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace metaopt::report
