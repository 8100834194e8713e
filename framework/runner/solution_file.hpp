#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

#include "host/run/session.hpp"

namespace metaopt::runner {

/// A solution on one line, as `--all` lists it.
void write_solution_line(std::FILE* file, const abi::Problem& problem, const void* genome);

/// The file of `--output`: the best solution, the front, or all that a run lists. It is replaced only at the run's end.
class SolutionFile {
 public:
  /// Does nothing if `path` is empty.
  SolutionFile(std::string path, const host::Session& session);

  /// Takes a solution that the run lists.
  void add(const void* genome);
  [[nodiscard]] std::uint64_t listed() const { return listed_; }
  void write(const host::Result& result);

 private:
  void keep_earlier_list();
  void write_list();
  void write_best(const host::Assessment& best) const;

  std::string path_;
  const abi::Problem& problem_;
  bool as_table_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> list_{nullptr, &std::fclose};  ///< a temporary file
  std::uint64_t listed_ = 0;
};

}  // namespace metaopt::runner
