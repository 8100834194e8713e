#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>

#include "host/run/session.hpp"
#include "runner/growing_file.hpp"

namespace metaopt::runner {

/// A solution on one line, as `--all` lists it.
void write_solution_line(std::FILE* file, const abi::Problem& problem, const void* genome);

/// The file of `--output`: the best solution or the front, written at the run's end, or all that a run lists, as they
/// come.
class SolutionFile {
 public:
  /// Does nothing if `path` is empty. `saved` is there if the run is resumed. Throws an InputError if the list so far
  /// is gone, unless it may `overwrite`.
  SolutionFile(std::string path, const host::Session& session, const std::optional<FileMark>& saved, bool overwrite);

  /// Takes a solution that the run lists.
  void add(const void* genome);
  [[nodiscard]] std::uint64_t listed() const { return listed_; }
  /// Of a list, for a checkpoint.
  FileMark mark() { return list_ ? list_->mark() : FileMark(); }
  void write(const host::Result& result);

 private:
  void go_on_from(const FileMark& saved, bool overwrite);
  void write_best(const host::Assessment& best) const;

  std::string path_;
  const abi::Problem& problem_;
  bool as_table_;
  std::optional<GrowingFile> list_;
  std::uint64_t listed_ = 0;
};

}  // namespace metaopt::runner
