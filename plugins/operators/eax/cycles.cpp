#include "cycles.hpp"

#include <utility>

namespace eax {

Cycles::Cycles(const Base& base, Tour donor, bool symmetric) : symmetric_(symmetric), junctions_(base.size) {
  for (End end = 0; end < 2 * base.size; ++end) {
    junctions_[place_of(end)][base_parent].unused[end % 2] = place_of(base.mate(end));
  }
  Place from = base.places[donor.back()];
  for (const std::uint32_t city : donor) {
    const Place to = base.places[city];
    const bool along = place_of(base.mate(end_of(from, 1))) == to;
    if (along || (symmetric && place_of(base.mate(end_of(from, 0))) == to)) {
      junctions_[from][base_parent].unused[along] = junctions_[to][base_parent].unused[!along] = none;
    } else {
      junctions_[from][donor_parent].unused[1] = to;
      junctions_[to][donor_parent].unused[0] = from;
      starts_.push_back(from);
      ++differences_;
    }
    from = to;
  }
}

std::span<const End> Cycles::next(metaopt::Rng& rng) {
  cycle_.clear();
  if (walk_.empty() && !begin_walk(rng)) return cycle_;
  while (junctions_[here_][walk_.size() % 2].step == none) extend_walk(rng);
  cut_cycle(junctions_[here_][walk_.size() % 2].step);
  return cycle_;
}

bool Cycles::begin_walk(metaopt::Rng& rng) {
  while (!starts_.empty()) {
    Place& start = starts_[rng.below(starts_.size())];
    const auto& unused = junctions_[start][base_parent].unused;
    here_ = start;
    if (unused[1] != none || (symmetric_ && unused[0] != none)) return true;
    start = starts_.back();
    starts_.pop_back();
  }
  return false;
}

// A directed walk goes along the base's edges and against the donor's. A place has as many unused edges of one parent
// as of the other, so the walk can always go on.
void Cycles::extend_walk(metaopt::Rng& rng) {
  const std::size_t parent = walk_.size() % 2;
  Junction& junction = junctions_[here_][parent];
  std::uint32_t side = parent == base_parent ? 1 : 0;
  if (symmetric_ && junction.unused[1 - side] != none && (junction.unused[side] == none || rng.chance(0.5))) {
    side = 1 - side;
  }
  junction.step = static_cast<std::uint32_t>(walk_.size());
  walk_.push_back(end_of(here_, side));
  here_ = std::exchange(junction.unused[side], none);
  junctions_[here_][parent].unused[1 - side] = none;
}

void Cycles::cut_cycle(std::size_t first_step) {
  for (std::size_t step = first_step; step < walk_.size(); ++step) {
    junctions_[place_of(walk_[step])][step % 2].step = none;
    if (step % 2 == base_parent) cycle_.push_back(walk_[step]);
  }
  walk_.resize(first_step);
}

}  // namespace eax
