#pragma once

#include <functional>
#include <metaopt/abi/algorithm.hpp>
#include <metaopt/abi/objectives.hpp>
#include <optional>

#include "base/sections.hpp"
#include "host/evaluate/front.hpp"
#include "host/evaluate/improvements.hpp"

namespace metaopt::host {

/// The best that several sources have found. Of equals it keeps the first. The genome stays its source's.
struct Findings {
  void offer(const void* genes, Score own) {
    if (genome != nullptr && !(own < score)) return;
    genome = genes;
    score = own;
  }

  const void* genome = nullptr;
  Score score = Score::worst();
  std::optional<Front> front = {};  ///< with several objectives
};

/// The owner of a run's counters, its best genome and its front. All that comes after the last commit is shown in the
/// result, and a rollback takes it back, so that a resumed run can do an abandoned iteration again.
class Incumbent {
 public:
  using Observer = std::function<void(const void* genome, fronts::Point costs)>;

  /// The algorithm reads and writes the run's `ledger` and `best` in place. `shown` as for a Front.
  Incumbent(const abi::Problem& problem, abi::Run& run, std::size_t shown);

  /// Before the algorithm starts, and not before it is prepared, so that a size that is too large is refused first.
  void allocate();
  /// Hears of each point that changes the front.
  void observe(Observer observer) { observer_ = std::move(observer); }

  void offer(const void* genome, Score score);
  /// With several objectives. `costs` gets the genome's.
  void offer_point(const void* genome, Score score, const double* outputs, double* costs);
  void add_to(Front& front) const;

  /// Does nothing once the iteration is abandoned.
  void commit();
  /// The points so far stay, whatever becomes of the iteration.
  void commit_front();
  void abandon() { is_abandoned_ = true; }
  [[nodiscard]] bool is_abandoned() const { return is_abandoned_; }
  /// Does nothing unless the iteration is abandoned.
  void rollback();
  /// For another search from the beginning.
  void clear();

  /// The format has some of the run's own fields among these, so the run lists both.
  struct SavedFields {
    bool& is_abandoned;
    Genome& best;
    abi::Ledger& committed_ledger;
    Genome& committed_best;
  };
  void archive(base::SectionArchive& archive, const std::string& prefix,
               const std::function<void(const SavedFields&)>& archive_counters);

  std::optional<Improvements> improvements;  ///< what `offer` has brought, if someone wants to know

 private:
  struct Fronts {
    Front committed;
    Front latest = committed;
  };

  const abi::Problem& problem_;
  const abi::Objectives* several_ = abi::front_objectives(problem_);
  abi::Run& run_;
  Genome best_;
  std::optional<Fronts> fronts_;
  Observer observer_;

  bool is_abandoned_ = false;
  abi::Ledger committed_ledger_;
  Genome committed_best_;
};

}  // namespace metaopt::host
