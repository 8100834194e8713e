#pragma once

#include <deque>
#include <functional>
#include <map>
#include <unordered_map>

#include "host/evaluate/caller.hpp"

namespace metaopt::host {

/// The counts of a problem's calls, and all their records if it is expensive.
class CallStore {
 public:
  struct Counts {
    std::uint64_t calls = 0;
    std::uint64_t failures = 0;
  };

  explicit CallStore(const abi::Problem& problem) : problem_(problem) {}

  /// The same for two calls that must get the same answer.
  [[nodiscard]] std::string key_of(const void* genome, std::uint64_t seed) const;
  /// Null if there is none.
  [[nodiscard]] const CallRecord* find(const std::string& key) const;
  void add(const CallRecord& record);

  [[nodiscard]] Counts counts() const { return counts_; }
  [[nodiscard]] const std::deque<CallRecord>& records() const { return records_; }

  /// `between` archives what the format has between the counts and the records. The last `left_out` of the failed
  /// calls are not saved.
  void archive(Archive& archive, std::uint64_t left_out, const std::function<void()>& between);

 private:
  const abi::Problem& problem_;
  Counts counts_;
  std::deque<CallRecord> records_;
  std::unordered_map<std::string, const CallRecord*> by_key_;
};

/// The best calls of a search. Which they are does not depend on the order in which calls return, nor on whether some
/// are made twice.
struct Leaders {
  void offer(const CallRecord& record, bool is_noisy);
  void archive(Archive& archive);

  std::vector<CallRecord> best;               ///< the best first, and each of another genome
  std::map<std::uint64_t, CallRecord> draws;  ///< noisy calls taken at random: one, or many if there are constraints
};

}  // namespace metaopt::host
