#pragma once

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

#include "host/evaluate/caller.hpp"

namespace metaopt::host {

/// The calls that have failed since the last success. A few are their designs' fault, and many may be the program's.
class FailureStreak {
 public:
  explicit FailureStreak(const abi::Problem& problem) : problem_(problem) {}

  /// `failures_meanwhile` came while this call was under way, so its success says nothing of them.
  void note(const CallRecord& record, std::uint64_t failures_meanwhile = 0) {
    if (!record.failed()) {
      has_worked_ = true;
      length_ = 0;
      suspects_ = std::min(suspects_, failures_meanwhile);
      return;
    }
    ++suspects_;
    if (length_++ == 0) cause_ = record.failure;
    if (has_worked_) return;
    // A walk that starts where calls fail meets many such neighbours, and each says less against the program.
    const auto is_near = [&](const Genome& earlier) { return are_neighbors(record.genome, earlier); };
    weight_ += std::ranges::any_of(first_genomes_, is_near) ? 0.2 : 1;
    first_genomes_.push_back(record.genome);
  }
  /// The failures so far are final.
  void clear() {
    length_ = suspects_ = 0;
    weight_ = 0;
    first_genomes_.clear();
  }

  [[nodiscard]] std::uint64_t length() const { return length_; }
  /// Of the first.
  [[nodiscard]] const std::string& cause() const { return cause_; }
  /// Whether to make no more calls until the program has shown that it works. One that fails on half of its range
  /// begins with ten failures once in a thousand runs.
  [[nodiscard]] bool is_alarming() const { return has_worked_ ? length_ >= 20 && !is_told() : weight_ >= 10; }
  [[nodiscard]] bool may_be_outage() const { return length_ > 0 && !is_told(); }
  /// How many of the last failed calls a resumed run should make again, since the program may be mended by then.
  [[nodiscard]] std::uint64_t in_doubt() const {
    return may_be_outage() && (!has_worked_ || length_ >= 5) ? suspects_ : 0;
  }

 private:
  [[nodiscard]] bool is_told() const { return problem_.traits().calls.told; }

  [[nodiscard]] bool are_neighbors(const Genome& one, const Genome& other) const {
    const std::size_t gene = problem_.encoding().gene_size();
    std::size_t changed = 0;
    for (std::size_t at = 0; at < one.size(); at += gene) changed += std::memcmp(&one[at], &other[at], gene) != 0;
    return changed > 0 && changed <= 2 && changed < problem_.encoding().length();
  }

  const abi::Problem& problem_;
  bool has_worked_ = false;
  std::uint64_t length_ = 0;
  std::uint64_t suspects_ = 0;  ///< the failures since the latest successful call began
  std::string cause_;
  double weight_ = 0;                  ///< of the failures before any success
  std::vector<Genome> first_genomes_;  ///< likewise
};

}  // namespace metaopt::host
