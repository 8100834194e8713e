#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <metaopt/draft.hpp>
#include <vector>

#include "recreates.hpp"

namespace lns {

/// The sums that some of a few whole numbers can have, up to a limit.
class Sums {
 public:
  static constexpr std::size_t limit = 1024;

  void add(std::size_t number) {
    const std::size_t words = number / 64;
    const std::size_t bits = number % 64;
    for (std::size_t word = words_.size(); word-- > words;) {
      const std::uint64_t carried = bits > 0 && word > words ? words_[word - words - 1] >> (64 - bits) : 0;
      words_[word] |= words_[word - words] << bits | carried;
    }
  }

  /// How far below `room` the greatest sum is that fits it.
  [[nodiscard]] std::size_t waste(std::size_t room) const {
    std::size_t word = room / 64;
    std::uint64_t sums = words_[word] & ~0ULL >> (63 - room % 64);
    while (sums == 0) sums = words_[--word];
    return room + 1 - 64 * word - std::bit_width(sums);
  }

 private:
  std::array<std::uint64_t, limit / 64> words_{1};
};

/// Where the lists must be all but full, room that the items still to come cannot fill is an overload elsewhere.
struct PackingInsertion {
  static constexpr auto name = "packing";
  static constexpr auto summary = "As greedy, but leaves no room that the other items cannot fill; for a tight fleet";

  double blink = 0.005;

  void declare(metaopt::Parameters& parameters) {
    parameters.number("blink", blink, {0, 1}, "The chance that a place is overlooked");
  }

  void recreate(Draft& draft, Rng& rng) const {
    const std::vector<std::uint32_t> items = insertion_order(draft, rng);
    if (items.empty()) return;
    std::vector<double> rooms(draft.lists());
    for (std::size_t list = 0; list < rooms.size(); ++list) rooms[list] = draft.room(list);
    const bool are_whole =
        std::ranges::all_of(items, [&](std::size_t item) { return std::fmod(draft.bulk(item), 1) == 0; });
    const double cell = std::max(std::ranges::max(rooms) / (Sums::limit - 1), are_whole ? 1 : 1e-300);
    const auto cells = [&](double amount) {
      return static_cast<std::size_t>(std::clamp(amount / cell + 0.5, 0.0, Sums::limit - 1.0));
    };
    std::vector<Sums> later(items.size());
    double slack = 0;
    for (const double room : rooms) slack += room;
    for (std::size_t i = items.size(); i-- > 0;) {
      slack -= draft.bulk(items[i]);
      if (i > 0) (later[i - 1] = later[i]).add(cells(draft.bulk(items[i])));
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
      const double bulk = draft.bulk(items[i]);
      const auto waste = [&](double room) { return cell * static_cast<double>(later[i].waste(cells(room))); };
      double excess = -slack;
      for (const double room : rooms) excess += room > 0 ? waste(room) : 0;
      Offer best;
      double least = metaopt::infinity;
      double overload = 0;
      for (std::size_t list = Draft::nowhere; const Offer& offer : draft.offers(items[i])) {
        if (std::exchange(list, offer.place.list) != offer.place.list) {
          const double room = rooms[list];
          overload = std::max({excess - waste(room) + waste(room - bulk), bulk - room, 0.0});
        }
        if (std::tie(overload, offer.price) >= std::tie(least, best.price) ||
            (least < metaopt::infinity && rng.chance(blink)))
          continue;
        least = overload;
        best = offer;
      }
      draft.insert(items[i], best.place);
      slack += std::max(bulk - rooms[best.place.list], 0.0);
      rooms[best.place.list] = std::max(rooms[best.place.list] - bulk, 0.0);
    }
  }
};

}  // namespace lns
