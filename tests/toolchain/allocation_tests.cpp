// Counts the calls of operator new during a step.

#include <atomic>
#include <cstdlib>
#include <metaopt/solver.hpp>

#include "support/support.hpp"

namespace allocation_tests {

std::atomic<std::size_t> calls = 0;

struct Wasteful {
  static constexpr auto name = "wasteful";
  static constexpr auto summary = "Reverses the genome by way of a copy";
  using Encoding = metaopt::Permutation;

  void mutate(std::span<Encoding::Gene> genes, metaopt::Rng& /*rng*/) const {
    std::ranges::copy(std::vector(genes.rbegin(), genes.rend()), genes.begin());
  }
};

/// Once the scratch memory has grown.
std::size_t allocations_in_a_step(const std::string& mutation, std::uint64_t generations) {
  metaopt::Solver solver({"--problem", "nqueens", "--n", "64", "--algo", "ga", "--seed", "1", "--threads", "1",
                          "--target=-1", "--generations", "1000", "--mutation", mutation},
                         metaopt::components<Wasteful>());
  solver.step(2);
  const std::size_t before = calls;
  EXPECT_TRUE(solver.step(generations));
  return calls - before;
}

TEST(Allocation, AGenerationAllocatesNothing) {
  EXPECT_EQ(allocations_in_a_step("swap", 900), allocations_in_a_step("swap", 1));
}

TEST(Allocation, AnOperatorThatAllocatesIsSeen) {
  EXPECT_GT(allocations_in_a_step("wasteful", 11), allocations_in_a_step("wasteful", 1) + 100);
}

}  // namespace allocation_tests

void* operator new(std::size_t size) {
  ++allocation_tests::calls;
  return std::malloc(size + 1);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
