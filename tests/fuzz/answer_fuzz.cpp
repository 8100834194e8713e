// Feeds the reader of an external program's answers.

#include <cstdlib>

#include "problems/external/answer.cpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  for (const std::vector<std::string>& names : {std::vector<std::string>{"cost"}, {"cost", "stress"}}) {
    const external::Answer answer = external::Answer::read({data, size}, names);
    if (answer.fault.empty() && answer.numbers.size() != names.size()) std::abort();
  }
  return 0;
}
