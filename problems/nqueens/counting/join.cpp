#include "nqueens/counting/join.hpp"

#include <algorithm>

#include "nqueens/counting/fillings.hpp"

// Highway compiles the rest of this file once for each instruction set that is left.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nqueens/counting/join.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nqueens::counting::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(!HWY_HAVE_SCALABLE, "the join needs its lane count at compile time; add this to HWY_DISABLED_TARGETS");

// For each choice of lanes, the 32-bit words that make up the chosen lanes.
template <std::size_t lanes, std::size_t words>
alignas(64) constexpr auto chosen_words = [] {
  std::array<std::array<std::uint32_t, words>, std::size_t{1} << lanes> table{};
  for (std::size_t chosen = 0; chosen < table.size(); ++chosen) {
    for (std::uint32_t word = 0, count = 0; word < words; ++word)
      if ((chosen >> word * lanes / words & 1) != 0) table[chosen][count++] = word;
  }
  return table;
}();

// Stores a whole vector with the chosen lanes first, and returns how many they are.
template <class Tag>
HWY_INLINE std::size_t store_chosen(Tag tag, hn::Vec<Tag> vector, hn::Mask<Tag> chosen, hn::TFromD<Tag>* to) {
  constexpr std::size_t lanes = hn::MaxLanes(Tag{});
  constexpr std::size_t bytes = lanes * sizeof(*to);
  // By width and not by target, since Highway's releases add targets. Wider vectors have an instruction for this.
  if constexpr (bytes == 16 || bytes == 32) {
    // Where Highway 1.0 has to emulate Compress, gcc copies its table to the stack on every call.
    static_assert(lanes <= 8, "only the first byte of the mask is read");
    constexpr hn::Repartition<std::uint32_t, Tag> words{};
    std::uint8_t bits[8];
    hn::StoreMaskBits(tag, chosen, bits);
    const auto& order = chosen_words<lanes, hn::MaxLanes(words)>[bits[0]];
    const auto packed = hn::TableLookupLanes(hn::BitCast(words, vector), hn::SetTableIndices(words, order.data()));
    hn::StoreU(hn::BitCast(tag, packed), tag, to);
    return hwy::PopCount(bits[0]);
  } else {
    hn::StoreU(hn::Compress(vector, chosen), tag, to);
    return hn::CountTrue(tag, chosen);
  }
}

// Every list of signatures is followed by a vector of all ones. Those lanes clash with everything but 0, so no loop
// needs a remainder.
template <class Signature>
class Join {
 public:
  Join(const JoinPlan& plan, const std::atomic<bool>& stop) : plan_(plan), stop_(stop) {}

  Tally run() {
    thread_local Memory memory;
    const int middle = plan_.size / 2;
    const Half upper = fill(middle, true, memory.upper);
    const Half lower = fill(plan_.size - 1 - middle, false, memory.lower);
    if (stopped()) return {};
    return {.solutions = pair_up(upper, lower, middle, memory.sifted), .nodes = nodes_};
  }

 private:
  using Tag = hn::ScalableTag<Signature>;
  using Vector = hn::Vec<Tag>;
  using List = std::span<const Signature>;
  using Half = Fillings<Signature>;
  static constexpr Tag tag{};
  static constexpr std::size_t lanes = hn::MaxLanes(tag);

  struct Memory {
    HalfMemory<Signature> upper, lower;
    Scratch<Signature> sifted;
  };

  static HWY_INLINE Vector broadcast(std::uint64_t bits) { return hn::Set(tag, static_cast<Signature>(bits)); }

  // Appends (signature & keep) | add for each signature that has none of the bits in `clash`. Returns the new end.
  static HWY_INLINE Signature* sift(List from, std::uint64_t clash, Vector keep, std::uint64_t add, Signature* to) {
    const Vector clashing = broadcast(clash), added = broadcast(add);
    Signature* const end_if_all_fit = to + from.size();
    std::size_t i = 0;
    do {
      const Vector signatures = hn::LoadU(tag, from.data() + i);
      const auto fits = hn::Eq(hn::And(signatures, clashing), hn::Zero(tag));
      to += store_chosen(tag, hn::OrAnd(added, signatures, keep), fits, to);
      i += lanes;
    } while (i < from.size());
    return std::min(to, end_if_all_fit);  // if nothing can clash, even the padding has fitted
  }

  // Ends a list. Returns where the next may begin.
  static HWY_INLINE Signature* seal(Signature* end) {
    hn::StoreU(broadcast(~std::uint64_t{0}), tag, end);
    return end + lanes;
  }

  // Lists the fillings of the first or last `rows` rows.
  Half fill(int rows, bool downwards, HalfMemory<Signature>& memory) {
    Extent* extents = memory.extents.reserve(bit(plan_.size));
    Signature* empty = memory.signatures[0].reserve(1 + lanes);
    *empty = 0;
    seal(empty + 1);
    extents[0] = {0, 1};
    Half half{empty, extents, 1, 1};
    for (int filled = 1; filled <= rows && !stopped(); ++filled) {
      const JoinPlan::Row& row = plan_.rows[downwards ? filled - 1 : plan_.size - filled];
      const auto &behind = downwards ? row.above : row.below, &ahead = downwards ? row.below : row.above;
      const std::size_t padding = sets_of(filled, plan_.size) * lanes;
      Signature* const begin = memory.signatures[filled % 2].reserve(half.count * (plan_.size - filled + 1) + padding);
      Signature* end = begin;
      std::uint32_t longest = 0;
      const Vector passing = broadcast(row.passing);
      for (Mask set = first_bits(filled); set < bit(plan_.size) && !stopped(); set = next_set(set)) {
        Signature* const list = end;
        for (Mask open = set & row.open; open != 0; open &= open - 1) {
          const int column = std::countr_zero(open);
          end = sift(half.taking(set ^ bit(column)), behind[column], passing, ahead[column], end);
        }
        extents[set] = {static_cast<std::uint32_t>(list - begin), static_cast<std::uint32_t>(end - list)};
        longest = std::max(longest, extents[set].size);
        end = seal(end);
      }
      half = {begin, extents, static_cast<std::size_t>(end - begin) - padding, longest};
      nodes_ += half.count;
    }
    return half;
  }

  // Adds to `found` the pairs with no bit in common among `vectors` vectors of signatures and the list.
  template <std::size_t vectors>
  static HWY_INLINE Vector match_block(const Signature* block, List others, Vector found) {
    Vector held[vectors];
    for (std::size_t i = 0; i < vectors; ++i) held[i] = hn::LoadU(tag, block + i * lanes);
    for (const Signature other : others) {
      const Vector against = hn::Set(tag, other);
      const auto fits = [&](std::size_t i)
                            HWY_ATTR { return hn::VecFromMask(tag, hn::Eq(hn::And(held[i], against), hn::Zero(tag))); };
      Vector minus_fitting = fits(0);
      for (std::size_t i = 1; i < vectors; ++i) minus_fitting = hn::Add(minus_fitting, fits(i));
      found = hn::Sub(found, minus_fitting);
    }
    return found;
  }

  static HWY_INLINE Vector match(List some, List others, Vector found) {
    const Signature* block = some.data();
    std::size_t vectors = (some.size() + lanes - 1) / lanes;
    for (; vectors > 6; vectors -= 4, block += 4 * lanes) found = match_block<4>(block, others, found);
    switch (vectors) {
      case 1:
        return match_block<1>(block, others, found);
      case 2:
        return match_block<2>(block, others, found);
      case 3:
        return match_block<3>(block, others, found);
      case 4:
        return match_block<4>(block, others, found);
      case 5:
        return match_block<5>(block, others, found);
      case 6:
        return match_block<6>(block, others, found);
      default:
        return found;
    }
  }

  // The lists for `columns` less one lie far apart, where the processor would not foresee them.
  static HWY_INLINE void prefetch(Half half, Mask columns, Mask open) {
    constexpr std::size_t cache_line = 64, lines = 4;
    for (open &= columns; open != 0; open &= open - 1) {
      const Signature* list = half.taking(columns ^ bit(std::countr_zero(open))).data();
      for (std::size_t line = 0; line < lines; ++line) __builtin_prefetch(list + line * cache_line / sizeof *list);
    }
  }

  // For each queen of the middle row, and each way to deal the other columns to the halves, sifts both halves' lists
  // by that queen and tries every pair of what is left.
  std::uint64_t pair_up(Half upper, Half lower, int middle, Scratch<Signature>& memory) const {
    const JoinPlan::Row& row = plan_.rows[middle];
    const Vector passing = broadcast(row.passing);
    const Mask all = first_bits(plan_.size);
    Signature* const sifted = memory.reserve((upper.longest_list + lower.longest_list + 2 * lanes) * plan_.size);
    std::array<std::array<List, 2>, JoinPlan::most_queens> pairs;
    std::uint64_t solutions = 0;
    for (Mask set = first_bits(middle); set <= all && !stopped(); set = next_set(set)) {
      if (const Mask next = next_set(set); next <= all) prefetch(lower, all ^ next, row.open);
      const List above = upper.taking(set);
      if (above.empty()) continue;
      Signature* end = sifted;
      std::size_t count = 0;
      for (Mask open = row.open & ~set; open != 0; open &= open - 1) {
        const int column = std::countr_zero(open);
        Signature* const first = end;
        // The bits that no diagonal needs any more are set, so that none of these is 0.
        end = sift(lower.taking(all ^ set ^ bit(column)), row.below[column], passing, ~row.passing, first);
        pairs[count++][1] = {first, end};
      }
      count = 0;
      for (Mask open = row.open & ~set; open != 0; open &= open - 1) {
        Signature* const first = end;
        end = sift(above, row.above[std::countr_zero(open)], passing, 0, first);
        pairs[count++][0] = {first, end};
        end = seal(end);
      }
      Vector found = hn::Zero(tag);
      for (std::size_t i = 0; i < count; ++i) found = match(pairs[i][0], pairs[i][1], found);
      solutions += hn::GetLane(hn::SumOfLanes(tag, found));
    }
    return solutions;
  }

  bool stopped() const { return stop_.load(std::memory_order_relaxed); }

  const JoinPlan& plan_;
  const std::atomic<bool>& stop_;
  std::uint64_t nodes_ = 0;
};

}  // namespace

Tally join_on_target(const JoinPlan& plan, const std::atomic<bool>& stop) {
  return plan.is_narrow() ? Join<std::uint32_t>(plan, stop).run() : Join<std::uint64_t>(plan, stop).run();
}

}  // namespace nqueens::counting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::counting {

// Highway's own dispatch is in its shared library, whose loading would add 4 ms to the start of every run.
std::vector<JoinVersion> join_versions() {
  std::vector<JoinVersion> versions;
#if HWY_ARCH_X86
  const bool sse4 =
      __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
  if (sse4 && __builtin_cpu_supports("x86-64-v4")) versions.push_back(HWY_CHOOSE_AVX3(join_on_target));
  if (sse4 && __builtin_cpu_supports("x86-64-v3")) versions.push_back(HWY_CHOOSE_AVX2(join_on_target));
  if (sse4) versions.push_back(HWY_CHOOSE_SSE4(join_on_target));
#endif
  versions.push_back(&HWY_STATIC_DISPATCH(join_on_target));
  std::erase(versions, nullptr);  // not compiled
  return versions;
}

JoinVersion& join_version() {
  static JoinVersion version = join_versions().front();
  return version;
}

Tally join_halves(const JoinPlan& plan, const std::atomic<bool>& stop) { return join_version()(plan, stop); }

}  // namespace nqueens::counting
#endif
