#include "assembly.hpp"

#include <algorithm>

#include <metaopt/score.hpp>

namespace eax {

Assembly::Assembly(const Base& base, const metaopt::Distances& distances)
    : base_(base),
      distances_(distances),
      symmetric_(distances.symmetric()),
      mates_(2 * base.cities.size()),
      is_member_(base.size) {
  for (End end = 0; end < mates_.size(); ++end) mates_[end] = base.mate(end);
}

double Assembly::distance(End one, End other) const {
  if (one % 2 == 0) std::swap(one, other);
  return distances_.distance(base_.cities[place_of(one)], base_.cities[place_of(other)]);
}

void Assembly::join(End one, End other) {
  mates_[one] = other;
  mates_[other] = one;
  edges_.emplace_back(one, other);
}

void Assembly::restore_base() {
  for (const auto& [one, other] : edges_) {
    mates_[one] = base_.mate(one);
    mates_[other] = base_.mate(other);
  }
  edges_.clear();
}

double Assembly::assemble(std::span<const End> cycle) {
  double gain = 0;
  End loose = base_.mate(cycle.back());
  for (const End end : cycle) {
    gain += distance(end, base_.mate(end)) - distance(loose, end);
    join(loose, end);
    loose = base_.mate(end);
  }
  find_subtours(cycle);
  for (std::size_t left = subtours_.size(); left > 1; --left) gain -= merge_smallest_subtour();
  return gain;
}

/// The last segment goes on round the end of the base.
std::size_t Assembly::segment_of(Place place) const {
  const auto following = std::upper_bound(segments_.begin(), segments_.end(), place);
  return (following == segments_.begin() ? segments_.size() : following - segments_.begin()) - 1;
}

void Assembly::find_subtours(std::span<const End> cycle) {
  constexpr std::uint32_t unowned = ~std::uint32_t{0};
  segments_.clear();
  for (const End end : cycle) segments_.push_back(place_of(end % 2 == 0 ? end : base_.mate(end)));
  std::sort(segments_.begin(), segments_.end());
  owners_.assign(segments_.size(), unowned);
  subtours_.clear();
  for (std::size_t first = 0; first < segments_.size(); ++first) {
    if (owners_[first] != unowned) continue;
    Subtour subtour{0, segments_[first]};
    End entry = end_of(segments_[first], 0);
    for (std::size_t segment = first; owners_[segment] == unowned; segment = segment_of(place_of(entry))) {
      owners_[segment] = static_cast<std::uint32_t>(subtours_.size());
      const Place begin = segments_[segment];
      const Place end = segments_[segment + 1 == segments_.size() ? 0 : segment + 1];
      subtour.size += end > begin ? end - begin : end + base_.size - begin;
      entry = mates_[entry % 2 == 0 ? base_.mate(end_of(end, 0)) : end_of(begin, 0)];
    }
    subtours_.push_back(subtour);
  }
}

/// A directed tour can only be left at an odd end and entered at an even one.
void Assembly::consider(Place inside, Place outside, Merger& best) const {
  const double bridge = distances_.distance(base_.cities[inside], base_.cities[outside]);
  const End last_theirs = end_of(outside, symmetric_ ? 1 : 0);
  for (End mine = end_of(inside, symmetric_ ? 0 : 1); mine <= end_of(inside, 1); ++mine) {
    const double opened = bridge - distance(mine, mates_[mine]);
    for (End theirs = end_of(outside, 0); theirs <= last_theirs; ++theirs) {
      const double added = opened + distance(mates_[theirs], mates_[mine]) - distance(theirs, mates_[theirs]);
      if (added < best.added) best = {added, mine, theirs};
    }
  }
}

double Assembly::merge_smallest_subtour() {
  const auto smallest = std::ranges::min_element(
      subtours_, {}, [](const Subtour& subtour) { return subtour.size == 0 ? ~std::uint32_t{0} : subtour.size; });
  members_.clear();
  for (End end = end_of(smallest->member, 1); members_.size() < smallest->size; end = opposite(mates_[end])) {
    members_.push_back(place_of(end));
    is_member_[base_.cities[place_of(end)]] = 1;
  }

  Merger best{metaopt::infinity, 0, 0};
  const std::size_t near_count = distances_.near_count();
  for (const Place place : members_) {
    for (const std::uint32_t city : std::span(distances_.near(base_.cities[place]), near_count)) {
      if (is_member_[city] == 0) consider(place, base_.places[city], best);
    }
  }
  if (best.added == metaopt::infinity) {  // an island: no list of near cities leads off it
    for (Place place = 0; place < base_.size; ++place) {
      if (is_member_[base_.cities[place]] != 0) continue;
      if (best.inside == best.outside) best = {best.added, end_of(smallest->member, 1), end_of(place, 0)};
      consider(smallest->member, place, best);
    }
  }
  for (const Place place : members_) is_member_[base_.cities[place]] = 0;

  const Edge closing{mates_[best.inside], mates_[best.outside]};
  join(best.inside, best.outside);
  join(closing.first, closing.second);
  const std::uint32_t heir = owners_[segment_of(place_of(best.outside))];
  std::ranges::replace(owners_, static_cast<std::uint32_t>(smallest - subtours_.begin()), heir);
  subtours_[heir].size += std::exchange(smallest->size, 0);
  return best.added;
}

void Assembly::write(std::span<const Edge> edges, std::span<std::uint32_t> child) {
  for (const auto& [one, other] : edges) join(one, other);
  End end = end_of(0, 1);
  for (std::uint32_t& city : child) {
    city = base_.cities[place_of(end)];
    end = opposite(mates_[end]);
  }
  restore_base();
}

}  // namespace eax
