#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/sections.hpp"
#include "host/evaluate/caller.hpp"
#include "host/settings/options.hpp"

// The checkpoint's format, which docs/checkpoints.md describes.

namespace metaopt::runner {

/// An input file, identified by its content.
struct Fingerprint {
  static Fingerprint of(const std::string& option, const std::string& path);

  std::string option;  ///< the setting that names it; for an operator's or a nested algorithm's, its absolute path
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

struct Checkpoint {
  /// Throws an InputError that says whether the file is foreign, damaged or too new.
  static Checkpoint read(const std::string& path);
  /// Whether the file begins as a checkpoint does.
  static bool is_at(const std::string& path);
  void write(const std::string& path) &&;
  /// What is added to the file's end for an expensive call.
  static base::Bytes journal_entry(host::CallRecord record);

  /// Reads the run's state, whichever format it came in.
  [[nodiscard]] base::SectionArchive state_reader() const;

  host::Options settings;
  std::vector<Fingerprint> files;
  double interval = 0;  ///< seconds between saves
  base::Sections state;
  std::optional<base::Bytes> format_1_state =
      std::nullopt;                            ///< in its place; only the run's components can take it apart
  std::vector<host::CallRecord> journal = {};  ///< the calls since the state was saved
};

}  // namespace metaopt::runner
