// Preloaded into the program: prints at exit how often operator new was called.

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace {

struct Count {
  ~Count() { std::fprintf(stderr, "%zu\n", calls.load()); }
  std::atomic<std::size_t> calls = 0;
} count;

}  // namespace

void* operator new(std::size_t size) {
  ++count.calls;
  return std::malloc(size + 1);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
