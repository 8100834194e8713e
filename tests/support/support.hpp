#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

// What the tests share. The product is tested as people use it: through the built program.

namespace support {

using Json = nlohmann::json;
using Path = std::filesystem::path;

struct Outcome {
  int status = 0;  ///< 128 plus the signal if one ended it
  std::string out;
  std::string err;
};

/// Runs a shell command in which `metaopt` is the built program.
Outcome shell(const std::string& command);
/// Runs `metaopt ARGUMENTS`, which the shell splits.
Outcome metaopt(const std::string& arguments);
/// The result of `metaopt ARGUMENTS --json`; throws unless the exit status is 0.
Json json_of(const std::string& arguments);
/// The start of a shell command that runs a program on so many ranks of this machine.
std::string on_ranks(int ranks);
/// The shell command that runs `metaopt --mpi ARGUMENTS` on so many ranks of this machine.
std::string mpirun(int ranks, const std::string& arguments);
/// A result without what may differ between equal runs: the time and the thread count.
Json repeatable(Json result);
/// Without the config too, which differs between a resumed run and an uninterrupted one.
Json without_config(Json result);
/// The names of the built-in components of a kind.
std::vector<std::string> names_of(const std::string& kind);
/// The built-in algorithms, but for those that need a declared model.
std::vector<std::string> general_algorithms();
/// Those that can make thousands of evaluations in a moment. nsga2 stands for its two kin.
std::vector<std::string> quick_algorithms();
/// The option that loads one of the tests' own plugins, and a space.
std::string plugin(const std::string& name);
/// Succeeds if `metaopt ARGUMENTS` has exit status 2, prints no result, and has `cause` in its message.
testing::AssertionResult refused(const std::string& arguments, const std::string& cause);

Path source_folder();
/// Laid out like a prefix; the tests' own plugins are in its folder tests/.
Path build_folder();
/// ../shared/data beside the checkout.
Path data_folder();

std::string read_file(const Path& path);
/// A path as one word of a shell command.
std::string quote(const Path& path);

/// A new folder that is removed with this object.
class Folder {
 public:
  Folder();
  ~Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  [[nodiscard]] const Path& path() const { return path_; }
  /// Writes a file, and returns its path quoted for the shell.
  std::string write(const std::string& name, const std::string& text) const;

 private:
  Path path_;
};

}  // namespace support

#define SKIP_WITHOUT_DATA() \
  if (!std::filesystem::exists(support::data_folder())) GTEST_SKIP() << "../shared/data is absent"
