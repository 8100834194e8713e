// Preloaded into metaopt: kills it just before the save with the number KILL_AT_SAVE would take effect. So the run is
// interrupted after work that is saved, and after more that is not.

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

extern "C" __attribute__((visibility("default"))) int rename(const char* from, const char* to) {
  static int saves = 0;
  if (++saves == std::atoi(std::getenv("KILL_AT_SAVE"))) raise(SIGKILL);
  return static_cast<int>(syscall(SYS_renameat, AT_FDCWD, from, AT_FDCWD, to));
}
