#pragma once

#include <set>
#include <sstream>

#include "support/support.hpp"

/// A folder with a model whose program is a shell script. Each call adds its arguments to the file "calls".
class ExternalModel : public testing::Test {
 protected:
  static constexpr auto two_integers = R"(
x = { type = "integer", min = 0, max = 99 }
y = { type = "integer", min = 0, max = 99 })";
  static constexpr auto bowl = "echo $(( (x - 30) * (x - 30) + (y - 70) * (y - 70) ))\n";

  void write_model(const std::string& script, const std::string& settings = "",
                   const std::string& variables = two_integers) const {
    folder_.write("model.sh", "x=$1 y=$2 seed=$3\necho $x $y >>calls\n" + script);
    write_file(R"(command = ["sh", "model.sh", "{x}", "{y}", "{seed}"])", settings, variables);
  }

  /// Its script is the body of a loop over the lines of input.
  void write_persistent_model(const std::string& script, const std::string& settings = "") const {
    folder_.write("model.sh", "echo $$ >>starts\nwhile IFS='{}:, ' read -r _ _ x _ y _; do\necho $x $y >>calls\n" +
                                  script + "done\n");
    write_file("command = [\"sh\", \"model.sh\"]\npersistent = true", settings, two_integers);
  }

  void write_file(const std::string& command, const std::string& settings, const std::string& variables) const {
    folder_.write("model.toml", command + "\nminimize = [\"cost\"]\n" + settings + "\n[variables]" + variables + "\n");
  }

  [[nodiscard]] support::Outcome shell(const std::string& command) const {
    return support::shell("cd " + support::quote(folder_.path()) + " || exit 99\n" + command);
  }

  static std::string run(const std::string& options) {
    return "metaopt --problem external --instance model.toml --seed 1 " + options;
  }

  support::Json result_of(const std::string& command) const {
    const support::Outcome outcome = shell(command + " --json");
    if (outcome.status != 0) throw std::runtime_error(command + ": " + outcome.err);
    return support::Json::parse(outcome.out);
  }
  support::Json solve(const std::string& options) const { return result_of(run(options)); }

  /// Of a file in the folder; none if it is absent.
  [[nodiscard]] std::vector<std::string> lines(const std::string& name) const {
    std::istringstream text(shell("cat " + name).out);
    std::vector<std::string> all;
    for (std::string line; std::getline(text, line);) all.push_back(line);
    return all;
  }

  [[nodiscard]] std::size_t repeated_calls() const {
    const std::vector<std::string> all = lines("calls");
    return all.size() - std::set(all.begin(), all.end()).size();
  }

  support::Folder folder_;
};
