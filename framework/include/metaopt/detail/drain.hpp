#pragma once

#include <cstdint>
#include <string_view>

#include <metaopt/encodings.hpp>
#include <metaopt/slot.hpp>
#include <metaopt/walker.hpp>

namespace metaopt::detail {

/// For a walk on integers that cannot get feasible. Along a plateau the genes spread over all values, while the last
/// broken rule may need a value that no gene has, such as a free period. So this walk sets single genes, never for the
/// worse, and for a while gives one value to no gene that does not gain by it. That value drains away.
class Drain {
 public:
  /// The proposals for one value.
  static std::uint64_t spell(const Search& search) { return 4000 + 30 * search.length(); }

  /// Makes one proposal and counts its evaluation. False if the genes or the neighbourhoods do not suit it.
  bool propose(Search& search, Walker& walker, Slot<abi::Neighborhood>& neighborhoods, Rng& rng) {
    if (search.is_noisy() || std::string_view(search.problem().encoding().name()) != Integers::name) return false;
    std::size_t member = 0;
    while (member < neighborhoods.size() && neighborhoods[member].kind() != moves::assign) ++member;
    if (member == neighborhoods.size()) return false;

    Move move;
    neighborhoods[member].propose(walker.genome(), &move, 1, rng, walker.context());
    if (proposals_++ % spell(search) == 0) value_ = move.value;
    const Score after = walker.score(neighborhoods[member], move, nullptr);
    search.count_evaluations(1);
    const double now = walker.score().violation;
    neighborhoods.credit(member, 1, after.violation < now ? 1 : 0);
    if (after.violation < now || (after.violation == now && move.value != value_)) {
      walker.make(neighborhoods[member], move, after);
    } else {
      walker.offer_neighbor(neighborhoods[member], move, after);
      walker.show_refusal(neighborhoods[member], move, after);
    }
    return true;
  }

 private:
  double value_ = 0;
  std::uint64_t proposals_ = 0;
};

}  // namespace metaopt::detail
