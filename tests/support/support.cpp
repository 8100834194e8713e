#include "support/support.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace support {

Path source_folder() { return SOURCE_FOLDER; }
Path build_folder() { return BUILD_FOLDER; }
Path data_folder() { return source_folder().parent_path() / "shared" / "data"; }

std::string read_file(const Path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::string quote(const Path& path) {
  std::string word = "'";
  for (const char letter : path.string()) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return word + "'";
}

Folder::Folder() {
  std::string name = std::filesystem::temp_directory_path() / "metaopt-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Folder::write(const std::string& name, const std::string& text) const {
  std::ofstream(path_ / name, std::ios::binary) << text;
  return quote(path_ / name);
}

Outcome shell(const std::string& command) {
  const Folder folder;
  const std::string line = "PATH=" + quote(build_folder() / "bin") + ":\"$PATH\"; (" + command + "\n) </dev/null >" +
                           quote(folder.path() / "out") + " 2>" + quote(folder.path() / "err");
  const int status = std::system(line.c_str());
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), read_file(folder.path() / "out"),
          read_file(folder.path() / "err")};
}

Outcome metaopt(const std::string& arguments) { return shell("metaopt " + arguments); }

Json json_of(const std::string& arguments) {
  const Outcome outcome = metaopt(arguments + " --json");
  if (outcome.status != 0) {
    throw std::runtime_error("metaopt " + arguments + ": status " + std::to_string(outcome.status) + ": " +
                             outcome.err);
  }
  return Json::parse(outcome.out);
}

// The ranks talk through shared memory. Open MPI 4 takes the loopback interface from the environment; version 5 would
// refuse it as an option. Both leak by design.
std::string on_ranks(int ranks) {
  return "env ASAN_OPTIONS=detect_leaks=0 OMPI_MCA_oob_tcp_if_include=lo timeout 100 mpirun --allow-run-as-root "
         "--oversubscribe --bind-to none --mca pml ob1 --mca btl self,vader --mca odls_base_sigkill_timeout 0 -n " +
         std::to_string(ranks) + " ";
}

std::string mpirun(int ranks, const std::string& arguments) { return on_ranks(ranks) + "metaopt --mpi " + arguments; }

Json repeatable(Json result) {
  result.erase("seconds");
  result["config"].erase("threads");
  return result;
}

Json without_config(Json result) {
  result.erase("seconds");
  result.erase("config");
  return result;
}

std::vector<std::string> names_of(const std::string& kind) {
  std::vector<std::string> names;
  for (const Json& row : json_of("list")) {
    const auto name = row["name"].get<std::string>();
    if (row["kind"].get<std::string>() == kind && (names.empty() || names.back() != name)) names.push_back(name);
  }
  if (names.empty()) throw std::runtime_error("there is no " + kind);
  return names;
}

std::vector<std::string> general_algorithms() {
  std::vector<std::string> names = names_of("algorithm");
  for (const char* left_out : {"critical-path", "backtracking-lns"}) std::erase(names, left_out);
  return names;
}

std::vector<std::string> quick_algorithms() {
  std::vector<std::string> names = general_algorithms();
  for (const char* left_out : {"surrogate", "nsga3", "sms-emoa"}) std::erase(names, left_out);
  return names;
}

std::string plugin(const std::string& name) {
  return "--plugin " + quote(build_folder() / "tests" / (name + ".so")) + " ";
}

testing::AssertionResult refused(const std::string& arguments, const std::string& cause) {
  const Outcome outcome = metaopt(arguments);
  if (outcome.status == 2 && outcome.out.empty() && outcome.err.find(cause) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "metaopt " << arguments << " gave status " << outcome.status << " and\n"
                                     << outcome.err << outcome.out << "instead of status 2 and: " << cause;
}

}  // namespace support

int main(int argc, char** argv) {
  unsetenv("METAOPT_PLUGIN_PATH");
  setenv("RC_PARAMS", "seed=1", 0);  // property tests repeat, unless the caller asks for other cases
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
