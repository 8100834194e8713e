#pragma once

#include <filesystem>
#include <optional>

#include "base/file_descriptor.hpp"
#include "compare/experiment/experiment.hpp"
#include "compare/experiment/run.hpp"
#include "compare/experiment/success_rule.hpp"
#include "compare/store/runs_csv.hpp"

namespace metaopt::compare {

/// An experiment's folder, which no other command can use while this object lives.
class Folder {
 public:
  /// Opens or starts it, and settles the experiment's seed and number of runs. Throws an InputError, having changed
  /// nothing, if the folder holds anything else.
  Folder(std::filesystem::path path, Experiment& experiment, std::optional<std::uint64_t> seed,
         std::optional<std::uint64_t> runs);

  static std::string manifest_in(const std::filesystem::path& folder) { return folder / "experiment.json"; }

  [[nodiscard]] const Runs& runs() const { return runs_; }
  [[nodiscard]] std::string table_path() const { return path_ / "runs.csv"; }
  [[nodiscard]] std::string players_path() const { return path_ / "side-by-side.html"; }
  [[nodiscard]] std::string report_path() const { return path_ / "report.html"; }

  /// Stores a run durably.
  void add(Run run);
  /// After the last run: gives fronts their hypervolumes, also in the table.
  void measure(Experiment& experiment);

 private:
  [[nodiscard]] std::string manifest_path() const { return manifest_in(path_); }
  [[nodiscard]] std::string journal_path() const { return path_ / "journal.jsonl"; }

  void lock_journal(int flags);
  void refuse_foreign_files() const;
  /// Returns the length of its whole lines.
  std::size_t read_journal(const Experiment& experiment);
  void read_table();
  /// Makes runs.csv list every run, in the form that rows can be appended to.
  void rewrite_table();
  void open_table();

  std::filesystem::path path_;
  const char* command_;
  base::FileDescriptor journal_;
  base::FileDescriptor table_;
  Runs runs_;
  std::optional<SuccessRule> success_rule_;
  ListedRuns listed_;
};

}  // namespace metaopt::compare
