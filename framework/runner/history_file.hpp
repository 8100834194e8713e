#pragma once

#include <exception>
#include <map>
#include <optional>
#include <string>

#include "host/run/session.hpp"
#include "report/solution_cells.hpp"
#include "runner/growing_file.hpp"

namespace metaopt::runner {

/// What a checkpoint knows of the run's history.
struct HistoryMark {
  /// The rows of a run's latest iteration, as digests. A resumed run may do that iteration again.
  struct Iteration {
    std::uint64_t number = 0;
    std::vector<std::uint64_t> rows;
  };

  void archive(Archive& archive);

  FileMark file;
  std::map<std::uint64_t, Iteration> latest;  ///< by Origin::run
};

/// --history: a CSV file with a row for each full evaluation, written as it returns.
class HistoryFile {
 public:
  /// Throws an InputError rather than replace what is not this run's, unless it may `overwrite`. `saved` is there if
  /// the run is resumed.
  HistoryFile(const std::string& path, host::Session& session, const std::optional<HistoryMark>& saved, bool overwrite);
  HistoryFile(const HistoryFile&) = delete;
  HistoryFile& operator=(const HistoryFile&) = delete;

  /// Whether the file begins with a history's headings.
  static bool is_at(const std::string& path);

  /// Writes the calls from now on. Call it after all else that must hear of them first.
  void follow(host::Calls& calls);
  HistoryMark mark();
  /// A failed write does not end the search; this throws it afterwards.
  void require_whole() const;

 private:
  void open(const std::string& path, const host::Calls& calls, const std::optional<HistoryMark>& saved, bool overwrite);
  [[nodiscard]] bool is_written(const host::CallRecord& record, const host::Origin& origin);
  [[nodiscard]] std::string headings() const;
  [[nodiscard]] std::string row(const host::CallRecord& record, std::uint64_t number) const;
  void write(const std::string& line);

  const abi::Problem& problem_;
  report::SolutionCells solution_;
  std::optional<GrowingFile> file_;
  HistoryMark mark_;
  std::map<std::uint64_t, HistoryMark::Iteration> written_before_;  ///< the resumed run, with sorted rows
  std::exception_ptr failure_;
};

}  // namespace metaopt::runner
