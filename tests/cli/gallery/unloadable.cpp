#include <cstdio>
#include <cstdlib>

[[maybe_unused]] const bool loaded = [] {
  std::fputs("no licence file\n", stderr);
  std::abort();
  return true;
}();
