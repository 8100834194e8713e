#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "shared.hpp"

namespace metaopt::crossover {

/// Both children of pmx.hpp at once, by exchanging only the genes that must move.
class PmxKernel {
 public:
  static void cross_at(Parent first, Parent second, Child first_child, Child second_child, Segment segment,
                       const Context<Permutation>& context) {
    const std::size_t length = first.size();
    const auto memory = context.scratch<std::uint32_t>(3 * length + 1);
    const auto in_first = memory.first(length);
    const auto in_second = memory.subspan(length, length);
    const auto to_exchange = memory.subspan(2 * length);

    // Only genes that the parents have in different places can move, and in a settled population those are few.
    std::size_t count = 0;
    for (std::size_t start = 0; start < length; start += block) {
      std::uint32_t differing = copy_block(&first[start], &second[start], &first_child[start], &second_child[start],
                                           std::min(block, length - start));
      for (; differing != 0; differing &= differing - 1) {
        const auto i = static_cast<std::uint32_t>(start + std::countr_zero(differing));
        in_first[first[i]] = in_second[second[i]] = to_exchange[count] = i;
        count += i - segment.begin < segment.end - segment.begin ? 1 : 0;  // a branch would be mispredicted
      }
    }
    for (const std::uint32_t i : to_exchange.first(count)) {
      fetch(second[i], i, first_child, in_first);
      fetch(first[i], i, second_child, in_second);
    }
  }

 private:
  using Gene = Permutation::Gene;
  static constexpr std::size_t block = 32;

  /// Copies `size` genes of each parent, and returns a bit for each place where they differ. The compiler vectorises
  /// it.
  static std::uint32_t copy_block(const Gene* first, const Gene* second, Gene* __restrict first_child,
                                  Gene* __restrict second_child, std::size_t size) {
    static constexpr auto bits = [] {
      std::array<std::uint32_t, block> table{};
      for (std::size_t i = 0; i < block; ++i) table[i] = 1U << i;
      return table;
    }();
    std::uint32_t differing = 0;
    const auto copy = [&](std::size_t i) {
      first_child[i] = first[i];
      second_child[i] = second[i];
      differing |= bits[i] & (first[i] != second[i] ? ~0U : 0U);
    };
    if (size == block) {
      for (std::size_t i = 0; i < block; ++i) copy(i);
    } else {
      for (std::size_t i = 0; i < size; ++i) copy(i);
    }
    return differing;
  }

  /// Swaps a gene into a position, where it then stays.
  static void fetch(Gene gene, std::size_t position, Child child, std::span<std::uint32_t> place_of) {
    const std::uint32_t from = place_of[gene];
    const Gene displaced = child[position];
    child[from] = displaced;
    place_of[displaced] = from;
    child[position] = gene;
  }
};

}  // namespace metaopt::crossover
