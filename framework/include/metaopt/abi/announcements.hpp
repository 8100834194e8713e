#pragma once

#include <cstddef>
#include <cstdint>

namespace metaopt::abi {

/// The view of a problem that evaluates many genomes more cheaply together than one by one. It is not thread-safe.
///
/// The evaluations themselves are still asked for one by one, so that counting, records and limits need no second way.
struct Announcements {
  static constexpr auto id = "announcements/1";

  /// These genomes come next, at these addresses, though some may be left out. It replaces the last announcement, and
  /// the host ends each batch with an empty one. `seeds` are those of the calls, if the problem makes calls.
  virtual void announce(const void* const* genomes, const std::uint64_t* seeds, std::size_t count) const = 0;

 protected:
  ~Announcements() = default;
};

}  // namespace metaopt::abi
