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

/// Calls visit(position, distance) for the candidates within `reach` of a city. The move will cut the edge after each,
/// or before it if `side` is false.
template <class Visit>
[[gnu::always_inline]] inline void State::visit_closer(Tour tour, City city, double reach, bool side,
                                                       Visit visit) const {
  const std::span<const City> near(map_.near(city), map_.near_count());
  const double* distances = map_.near_distances(city);
  for (std::size_t rank = 0; rank < near.size() && distances[rank] < reach; ++rank) {
    visit(places_[near[rank]].position, distances[rank]);
  }
  if (!gates_.empty()) visit_gates(tour, city, reach, side, visit);
}

template <class Visit>
[[gnu::noinline]] void State::visit_gates(Tour tour, City city, double reach, bool side, Visit visit) const {
  const std::span<const City> near(map_.near(city), map_.near_count());
  const auto beside = [&](City one, bool later) {
    return tour[later ? after(places_[one].position) : before(places_[one].position)];
  };
  for (Gates& gates : gates_) {
    gates.visit_near(city, reach, side, beside, [&](City gate) {
      const double length = distance(city, gate);
      if (length < reach && gate != city && std::ranges::count(near, gate) == 0) visit(places_[gate].position, length);
    });
  }
}

/// 2-opt: the city gives up its edge for a shorter one.
template <bool Forward>
std::size_t State::suggest_reversals(Tour tour, std::size_t position, std::span<Move> out) const {
  const City city = tour[position];
  const double given_up = distance(city, tour[Forward ? after(position) : before(position)]);
  std::size_t count = 0;
  visit_closer(tour, city, given_up, Forward, [&](std::size_t other, double /*length*/) {
    const auto [begin, end] = std::minmax(position, other);
    if (end - begin > 1 && count < out.size()) out[count++] = Move::reverse(begin + Forward, end + Forward);
  });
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
  visit_closer(tour, city_a, given_up, !Forward, [&](std::size_t d, double length) {
    const City city_c = tour[Forward ? before(d) : after(d)];
    const double gain = given_up - length + distance(city_c, tour[d]);
    visit_closer(tour, city_c, gain, !Forward, [&](std::size_t f, double /*length*/) {
      if (steps_to(f) <= steps_to(d) || count == out.size()) return;
      out[count++] = shift_at(cut_on_arriving(b), cut_on_arriving(d), cut_on_arriving(f));
    });
  });
  return count;
}

/// Exchanging any two of the three blocks between the cuts gives the same round trip.
metaopt::Move State::shift_at(std::size_t one, std::size_t two, std::size_t three) const {
  const auto [begin, end] = std::minmax({one, two, three});
  const std::size_t middle = one + two + three - begin - end;
  return begin == 0 && size_ - middle < end ? Move::shift(middle, end, size_) : Move::shift(begin, middle, end);
}

}  // namespace tsp
