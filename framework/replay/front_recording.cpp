#include "replay/front_recording.hpp"

#include <algorithm>

namespace metaopt::replay {
namespace {

constexpr std::size_t most_points_in_snapshot = 100;
constexpr std::size_t snapshot_memory = 128 << 20;

}  // namespace

FrontRecording::FrontRecording(const host::Session& session)
    : problem_(session.problem()),
      shown_(std::min(session.setup().run.front.shown(), most_points_in_snapshot)),
      front_(problem_, shown_) {}

void FrontRecording::on_front_point(const void* genome, fronts::Point costs, const abi::Ledger& ledger) {
  const bool is_due = snapshots_.empty() || evaluations_ > snapshots_.back().evaluations / 5 * 6;
  const bool has_room = (snapshots_.size() + 1) * shown_ * problem_.encoding().genome_size() <= snapshot_memory;
  if (front_.size() > 0 && ledger.evaluations > evaluations_ && is_due && has_room) {
    host::Front thinned = front_;
    thinned.thin_to(shown_);
    snapshots_.push_back({evaluations_, host::Front(problem_, shown_)});
    snapshots_.back().front.merge(thinned);  // which leaves the dropped genomes behind
  }
  front_.add(genome, costs);
  evaluations_ = ledger.evaluations;
}

}  // namespace metaopt::replay
