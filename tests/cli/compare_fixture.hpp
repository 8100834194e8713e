#pragma once

#include <algorithm>
#include <map>
#include <sstream>
#include <vector>

#include "support/support.hpp"

/// Runs `metaopt compare` in a folder of its own, with the experiment in its folder "out".
class Compare : public testing::Test {
 protected:
  using Row = std::map<std::string, std::string>;

  static std::string plugin() {
    return " --plugin " + support::quote(support::build_folder() / "tests" / "compare_plugins.so");
  }

  static std::vector<std::string> pieces(const std::string& text, char separator) {
    std::vector<std::string> found;
    std::istringstream stream(text);
    for (std::string piece; std::getline(stream, piece, separator);) found.push_back(piece);
    return found;
  }

  [[nodiscard]] support::Outcome shell(const std::string& command) const {
    return support::shell("cd " + support::quote(folder_.path()) + " || exit 99\n" + command);
  }

  [[nodiscard]] support::Outcome attempt(const std::string& arguments) const {
    return shell("metaopt " + command_ + " --out out " + arguments);
  }

  /// The summary of a comparison that must succeed.
  support::Json compare(const std::string& arguments) const {
    const support::Outcome outcome = attempt(arguments + " --json");
    if (outcome.status != 0) throw std::runtime_error(arguments + ": " + outcome.err);
    return support::Json::parse(outcome.out);
  }

  /// Also expects that no file is made or changed.
  void expect_refusal(const std::string& arguments, const std::string& cause) const {
    const std::string listing = "find . -type d; find . -type f -exec cksum {} +";
    const std::string before = shell(listing).out;
    const support::Outcome outcome = attempt(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, testing::HasSubstr(cause)) << arguments;
    EXPECT_EQ(shell(listing).out, before) << arguments;
  }

  [[nodiscard]] std::string stored(const std::string& name) const {
    return support::read_file(folder_.path() / "out" / name);
  }

  /// Of runs.csv, sorted and without their times. Only the last column may have commas.
  [[nodiscard]] std::vector<Row> rows() const {
    const std::vector<std::string> lines = pieces(stored("runs.csv"), '\n');
    std::vector<Row> found;
    for (std::size_t i = 1; i < lines.size(); ++i) {
      std::istringstream cells(lines[i]);
      Row& row = found.emplace_back();
      for (const std::string& name : pieces(lines[0], ','))
        std::getline(cells, row[name], name == "error" ? '\n' : ',');
      row.erase("seconds");
    }
    std::ranges::sort(found);
    return found;
  }

  std::string command_ = "compare";
  support::Folder folder_;
};
