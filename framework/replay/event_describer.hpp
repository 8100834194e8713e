#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "host/run/result.hpp"
#include "replay/terms.hpp"

namespace metaopt::replay {

/// Follows a run's events and puts them into sentences, for logs and replays alike.
class EventDescriber {
 public:
  /// Of one stage, which has these counts before its first step.
  EventDescriber(const abi::Problem& problem, const abi::Ledger& ledger, Terms::Style style);

  /// Call for every event, before asking about it.
  void follow(const Event& event, const abi::Ledger& ledger);
  void follow_refusal() { heard_ = true; }
  /// A tree search goes on below these choices.
  void resume_at(std::span<const Choice> path);

  [[nodiscard]] std::string sentence(const Event& event) const;
  /// Why there is nothing to see, and what to try. Empty if the run has got beyond its start.
  [[nodiscard]] std::string notice(const host::Result& result) const;
  /// What a reader needs to know about the whole of the record.
  [[nodiscard]] std::vector<std::string> notes(const host::Result& result) const;

  [[nodiscard]] const Terms& terms() const { return terms_; }
  /// The choices from the root of a search tree to the present node.
  [[nodiscard]] const std::vector<Choice>& path() const { return path_; }
  /// Where a walk was before the latest event. Null if that is not known.
  [[nodiscard]] const void* before() const { return walked_before_.empty() ? nullptr : walked_before_.data(); }
  [[nodiscard]] std::uint64_t generation() const { return generation_; }
  [[nodiscard]] bool resumed() const { return resumed_; }

 private:
  void follow_walk(const Event& event);
  [[nodiscard]] std::string rejection_text(const Event& event) const;
  [[nodiscard]] std::string generation_text(const abi::Population& population) const;

  const abi::Problem& problem_;
  Terms terms_;
  std::uint64_t first_iteration_;
  bool resumed_;
  bool heard_ = false;
  bool heard_choices_ = false;
  bool heard_jump_ = false;
  bool heard_move_ = false;
  bool heard_generation_ = false;
  bool knows_path_ = false;  ///< of a resumed tree search
  std::uint64_t generation_;
  std::uint64_t starts_ = 0;
  Score start_score_ = Score::worst();
  std::vector<Choice> path_;
  Genome walked_;
  Genome walked_before_;
};

/// The index of the best individual; the population must not be empty.
std::size_t fittest(const abi::Population& population);

}  // namespace metaopt::replay
