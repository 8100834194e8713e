#pragma once

#include <optional>

#include "base/files.hpp"
#include "report/json.hpp"
#include "report/progress_line.hpp"
#include "report/text.hpp"
#include "runner/run_files.hpp"

namespace metaopt::cli {

/// A run's files, and standard output: the solutions as they come, then the result.
class Printer final : public runner::RunFiles {
 public:
  Printer(const runner::OpenedRun& run, report::ProgressLine& line)
      : RunFiles(run),
        problem_(run.session->problem()),
        streams_(run.session->emits_solutions()),
        line_(line),
        as_json_(run.outputs.json) {}

  void on_solution(const void* genome) override {
    RunFiles::on_solution(genome);
    line_.wipe();
    if (as_json_) {
      json().add_to_list(problem_, genome);
    } else {
      runner::write_solution_line(stdout, problem_, genome);
    }
    if (++solutions_ <= 16) base::flush(stdout);  // later ones go out in blocks, or at the next pause
  }

  void print(const host::Result& result) {
    if (!as_json_) return print_text(result);
    report::write_result(json(), result);
    json().finish();
  }

 private:
  void print_text(host::Result result) {
    if (streams_) result.best.reset();  // it is among those above
    const std::string figures = report::result_text(result, report::wants_colour(stdout));
    if (solutions_ > 0) base::put(stdout, "\n");
    try {
      if (result.best) base::put(stdout, report::picture_text(*result.best));
      if (result.front && !streams_) base::put(stdout, report::front_text(*result.front));
    } catch (const PluginError&) {
      base::put(stdout, figures);
      throw;
    }
    base::put(stdout, figures);
  }

  /// Opened at the last moment, so that a run that fails leaves no half object behind.
  report::JsonWriter& json() {
    if (json_) return *json_;
    json_.emplace(stdout).field("format", std::int64_t{1});
    if (streams_) json_->open_list("solutions");
    return *json_;
  }

  const abi::Problem& problem_;
  bool streams_;
  report::ProgressLine& line_;
  bool as_json_;
  std::optional<report::JsonWriter> json_;
  std::uint64_t solutions_ = 0;
};

}  // namespace metaopt::cli
