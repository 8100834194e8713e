#include "host/evaluate/incumbent.hpp"

#include <cstring>

namespace metaopt::host {

Incumbent::Incumbent(const abi::Problem& problem, abi::Run& run, std::size_t shown) : problem_(problem), run_(run) {
  if (several_ != nullptr) fronts_ = {Front(problem, shown)};
}

void Incumbent::allocate() {
  best_.resize(problem_.encoding().genome_size());
  run_.best = best_.data();
}

void Incumbent::offer(const void* genome, Score score) {
  abi::Ledger& ledger = run_.ledger;
  if (ledger.has_best != 0 && !(score < ledger.best)) return;
  std::memcpy(best_.data(), genome, best_.size());
  ledger.best = score;
  ledger.has_best = ledger.just_improved = 1;
  ledger.stalled = 0;
  if (improvements) add_improvement(*improvements, {ledger.iterations + 1, score});
  run_.note_best();
}

void Incumbent::offer_point(const void* genome, Score score, const double* outputs, double* costs) {
  several_->write_costs(outputs, costs);
  const fronts::Point point(costs, several_->objective_count);
  auto& [committed, latest] = *fronts_;
  if (score.violation > 0 || !fronts::is_finite(point) || committed.covers(point) || !latest.add(genome, point)) return;
  if (observer_) observer_(genome, point);
  // Once points have been dropped, one that only fills a gap may be one of those, and is no progress.
  if (!committed.is_whole() && !committed.is_beaten_by(point)) return;
  run_.ledger.just_improved = 1;
  run_.ledger.stalled = 0;
}

void Incumbent::add_to(Front& front) const {
  front.merge(fronts_->committed);
  front.merge(fronts_->latest);
}

void Incumbent::commit() {
  if (is_abandoned_) return;
  commit_front();
  if (run_.ledger.best != committed_ledger_.best || run_.ledger.has_best != committed_ledger_.has_best)
    committed_best_ = best_;
  committed_ledger_ = run_.ledger;
  committed_ledger_.evaluations -= run_.pending.evaluations_by_operators;
}

void Incumbent::commit_front() {
  if (!fronts_ || is_abandoned_ || fronts_->latest.size() == 0) return;
  fronts_->committed.merge(fronts_->latest);
  fronts_->latest.clear();
}

void Incumbent::rollback() {
  if (!std::exchange(is_abandoned_, false)) return;
  run_.ledger = committed_ledger_;
  std::ranges::copy(committed_best_, best_.begin());
  if (improvements)
    std::erase_if(*improvements, [&](const Improvement& one) { return one.iteration > run_.ledger.iterations; });
  if (fronts_) fronts_->latest.clear();
}

void Incumbent::clear() {
  run_.ledger = committed_ledger_ = {};
  is_abandoned_ = false;
}

void Incumbent::archive(base::SectionArchive& archive, const std::string& prefix,
                        const std::function<void(const SavedFields&)>& archive_counters) {
  allocate();
  if (!is_abandoned_) {  // the last commit is of no more use
    committed_ledger_ = {};
    committed_best_.clear();
  }
  const std::size_t size = best_.size();
  archive_counters({is_abandoned_, best_, committed_ledger_, committed_best_});
  if (best_.size() != size || committed_best_.size() > size)
    throw InputError("the saved genomes have another size than the problem's");
  run_.best = best_.data();
  if (improvements) archive.optional_fields(prefix + "improvements", *improvements);
  if (!fronts_) return;
  archive.section(prefix + "front", 2, [&](Archive& state, std::uint32_t version) {
    state(fronts_->committed, fronts_->latest);
    if (version > 1) return;
    Front shown_earlier = fronts_->latest;
    bool was_abandoned = false;
    state(shown_earlier, was_abandoned);
    fronts_->committed.merge(shown_earlier);
  });
}

}  // namespace metaopt::host
