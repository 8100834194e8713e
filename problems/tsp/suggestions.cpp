#include "state.hpp"

// Each search runs along the tour, and on a symmetric map also against it. A cut is named by the position after it.

namespace tsp {

std::optional<std::size_t> State::suggest(Tour tour, std::size_t position, metaopt::MoveKind kind,
                                          std::span<Move> out) const {
  if (kind == metaopt::moves::reverse) {
    const std::size_t count = suggest_reversals<true>(tour, position, out);
    return count + suggest_reversals<false>(tour, position, out.subspan(count));
  }
  if (kind == metaopt::moves::shift) {
    const std::size_t count = suggest_shifts<true>(tour, position, out);
    return map_.symmetric() ? count + suggest_shifts<false>(tour, position, out.subspan(count)) : count;
  }
  return std::nullopt;
}

/// 2-opt: the city gives up its edge for a shorter one.
template <bool Forward>
std::size_t State::suggest_reversals(Tour tour, std::size_t position, std::span<Move> out) const {
  const City city = tour[position];
  const double given_up = distance(city, tour[Forward ? after(position) : before(position)]);
  const std::size_t most = std::min(map_.near_count(), out.size());
  std::size_t count = 0;
  for (std::size_t rank = 0; rank < most && map_.near_distances(city)[rank] < given_up; ++rank) {
    const std::size_t other = places_[map_.near(city)[rank]].position;
    const auto [begin, end] = std::minmax(position, other);
    if (end - begin > 1) out[count++] = Move::reverse(begin + Forward, end + Forward);
  }
  return count;
}

/// The 3-opt move that reverses nothing. The tour  a b..c d..e f  becomes  a d..e b..c f,  where d is near a and f is
/// near c.
template <bool Forward>
std::size_t State::suggest_shifts(Tour tour, std::size_t position, std::span<Move> out) const {
  const auto cut_on_arriving = [&](std::size_t at) { return Forward ? at : after(at); };
  const auto steps_to = [&](std::size_t at) {
    const std::size_t steps = Forward ? at + size_ - position : position + size_ - at;
    return steps > size_ ? steps - size_ : steps;
  };
  const std::size_t b = Forward ? after(position) : before(position);
  const City city_a = tour[position];
  const double given_up = distance(city_a, tour[b]);
  std::size_t count = 0;
  for (std::size_t rank = 0; rank < map_.near_count() && map_.near_distances(city_a)[rank] < given_up; ++rank) {
    const std::size_t d = places_[map_.near(city_a)[rank]].position;
    const City city_c = tour[Forward ? before(d) : after(d)];
    const double gain = given_up - map_.near_distances(city_a)[rank] + distance(city_c, tour[d]);
    for (std::size_t second = 0; second < map_.near_count() && map_.near_distances(city_c)[second] < gain; ++second) {
      const std::size_t f = places_[map_.near(city_c)[second]].position;
      if (steps_to(f) <= steps_to(d)) continue;
      if (count == out.size()) return count;
      out[count++] = shift_at(cut_on_arriving(b), cut_on_arriving(d), cut_on_arriving(f));
    }
  }
  return count;
}

/// Exchanging any two of the three blocks between the cuts gives the same round trip.
metaopt::Move State::shift_at(std::size_t one, std::size_t two, std::size_t three) const {
  const auto [begin, end] = std::minmax({one, two, three});
  const std::size_t middle = one + two + three - begin - end;
  return begin == 0 && size_ - middle < end ? Move::shift(middle, end, size_) : Move::shift(begin, middle, end);
}

}  // namespace tsp
