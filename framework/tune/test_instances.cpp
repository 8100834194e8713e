#include "tune/test_instances.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <metaopt/text_reader.hpp>

#include "compare/experiment/instances.hpp"

namespace metaopt::tune {
namespace {

host::Options options_of_test(const std::string& text, const host::Component& problem) {
  std::error_code unreadable;
  const bool is_file = text.find('=') == std::string::npos || std::filesystem::exists(text, unreadable);
  host::Options options;
  for (const std::string& word : is_file ? std::vector{fmt::format("instance={}", text)} : host::split(text, ' ')) {
    if (word.empty()) continue;
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos || problem.parameters.named(word.substr(0, equals)) == nullptr) {
      throw InputError(
          fmt::format("--test takes an instance's file, or values for parameters of '{}', as in n=40,50; not {}",
                      problem.listing->name(), excerpt(text)));
    }
    options.push_back({word.substr(0, equals), word.substr(equals + 1)});
  }
  return options;
}

/// A file and a size are two ways to say the same.
bool replaces(const host::Option& test, const host::Option& given) {
  const std::string name = host::PrefixedName(given.name).bare;
  const bool is_generated = name == "n" || name == "instance-seed";
  return name == test.name || (test.name == "instance" && is_generated) || (test.name == "n" && name == "instance");
}

}  // namespace

TwoSets split_instances(const host::Registry& registry, const host::Options& options,
                        const std::vector<std::string>& tests) {
  if (tests.empty()) return {options, options};
  host::Options given = options;
  const std::vector<compare::NamedProblem> problems = compare::take_problems(registry, given);
  if (problems.size() > 1) throw InputError("--test is for one problem; several are tested with fresh seeds");
  given.push_back({"problem", problems.front().component.listing->name()});
  const std::vector<std::string> targets = compare::take_targets(given);

  TwoSets sets{given, given};
  host::Options added;
  for (const std::string& text : tests)
    std::ranges::move(options_of_test(text, problems.front().component), std::back_inserter(added));
  for (const host::Option& test : added)
    std::erase_if(sets.test, [&](const host::Option& option) { return replaces(test, option); });
  sets.test.insert(sets.test.end(), added.begin(), added.end());

  const std::size_t trained = compare::take_instances(given, problems).size();
  for (std::size_t i = 0; i < targets.size(); ++i)
    (i < trained ? sets.training : sets.test).push_back({"target", targets[i]});
  if (targets.size() == 1 && trained > 1) sets.test.push_back({"target", targets.front()});
  return sets;
}

}  // namespace metaopt::tune
