#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <mutex>
#include <thread>
#include <vector>

#include "host/parallel/threads.hpp"

namespace loop_runner_test {

using metaopt::host::LoopRunner;
using Part = std::array<std::size_t, 3>;  ///< begin, end and worker

/// In the order of their calls.
std::vector<Part> parts_of(std::size_t count, LoopRunner::Sharing sharing) {
  struct Calls {
    std::thread::id caller = std::this_thread::get_id();
    std::mutex mutex;
    std::vector<Part> parts;
  } calls;
  const auto body = [](void* closure, std::size_t begin, std::size_t end, std::size_t worker) {
    Calls& seen = *static_cast<Calls*>(closure);
    const std::scoped_lock lock(seen.mutex);
    EXPECT_NE(std::this_thread::get_id(), seen.caller);
    seen.parts.push_back({begin, end, worker});
  };
  LoopRunner::share(sharing);
  LoopRunner().for_each(count, 3, body, &calls);
  LoopRunner::share(LoopRunner::Sharing::when_it_pays);
  return calls.parts;
}

TEST(LoopRunner, SharesEvenTheShortestLoopIfToldTo) {
  using enum LoopRunner::Sharing;
  const std::vector<Part> seven{{4, 7, 2}, {2, 4, 1}, {0, 2, 0}};
  EXPECT_EQ(parts_of(7, always_in_turn), seven);
  EXPECT_THAT(parts_of(7, always_together), testing::UnorderedElementsAreArray(seven));
  EXPECT_THAT(parts_of(1, always_together), testing::ElementsAre(Part{0, 1, 2}));
  EXPECT_THAT(parts_of(0, always_together), testing::IsEmpty());
}

}  // namespace loop_runner_test
