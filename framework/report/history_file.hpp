#pragma once

#include <exception>
#include <optional>
#include <string>

#include "base/file_descriptor.hpp"
#include "host/evaluate/call_recorder.hpp"
#include "report/solution_cells.hpp"

namespace metaopt::report {

/// --history: a CSV file with a row for each full evaluation, written as it returns.
class HistoryFile {
 public:
  /// Begins with the records that a resumed run has kept. If that kept none, it adds to the file instead.
  HistoryFile(std::string path, const abi::Problem& problem, host::CallRecorder& recorder, bool is_resumed);
  HistoryFile(const HistoryFile&) = delete;
  HistoryFile& operator=(const HistoryFile&) = delete;

  /// A failed write does not end the search; this throws it afterwards.
  void require_whole() const;

 private:
  [[nodiscard]] std::string headings() const;
  [[nodiscard]] std::string row(const host::CallRecord& record, std::uint64_t number) const;
  void write(const std::string& line);

  std::string path_;
  const abi::Problem& problem_;
  SolutionCells solution_;
  base::FileDescriptor file_;
  std::exception_ptr failure_;
};

}  // namespace metaopt::report
