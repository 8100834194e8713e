#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include <metaopt/abi/programs.hpp>
#include <metaopt/services.hpp>

namespace metaopt::detail {

/// Each line that it is given replaces the one before.
struct LatestLine final : abi::TextSink {
  void write(const char* line, std::size_t size) override { text.assign(line, size); }
  std::string text;
};

/// As abi::Programs::start.
inline std::unique_ptr<abi::Process> start_process(const std::vector<std::string>& arguments, const std::string& folder,
                                                   abi::Programs::Printing printing = abi::Programs::Printing::piped) {
  std::vector<const char*> words(arguments.size() + 1);
  std::ranges::transform(arguments, words.begin(), [](const std::string& word) { return word.c_str(); });
  return std::unique_ptr<abi::Process>(host_service<abi::Programs>()->start(words.data(), folder.c_str(), printing));
}

}  // namespace metaopt::detail
