#include "compare/experiment/problems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <metaopt/text_reader.hpp>
#include <span>

#include "base/suggest.hpp"
#include "host/configure/loaded_problem.hpp"
#include "host/settings/arguments.hpp"

namespace metaopt::compare {
namespace {

bool owns(const NamedProblem& problem, const host::Option& option) {
  constexpr std::array about_a_problem{"encoding", "init-file", "front-size", "reference", "weights", "limits"};
  const host::PrefixedName name(option.name);
  if (name.owner == host::PrefixedName::Owner::algorithm) return false;
  return problem.component.parameters.named(name.bare) != nullptr ||
         std::ranges::count(about_a_problem, option.name) > 0;
}

NamedProblem named_by(const host::Registry& registry, const std::string& text, const host::Options& outside) {
  const host::Spec spec = text.find(" --") != std::string::npos ? host::parse_spec(text) : host::Spec{text, {}};
  const std::optional<std::string> encoding = host::value_of(spec.options.empty() ? outside : spec.options, "encoding");
  NamedProblem problem{host::Component(*host::problem_listings(registry, spec.name, encoding).front()), spec.options};
  for (const host::Option& option : spec.options) {
    if (owns(problem, option)) continue;
    throw InputError(
        fmt::format("--{} is no option of the problem '{}'; put it outside \"{}\"", option.name, spec.name, text));
  }
  return problem;
}

/// Returns whether any has taken it.
bool hand_out(const host::Option& option, std::span<NamedProblem> problems) {
  bool is_taken = false;
  for (NamedProblem& problem : problems) {
    if (!owns(problem, option)) continue;
    problem.options.push_back(option);
    is_taken = true;
  }
  return is_taken;
}

void deal_options(host::Options& options, std::vector<NamedProblem>& problems) {
  host::Options rest;
  std::size_t first = 0;
  std::size_t named = 0;
  bool follows_problem = false;
  for (const host::Option& option : options) {
    const bool names_problem = option.name == "problem";
    if (names_problem && !follows_problem) first = named;
    follows_problem = names_problem;
    named += names_problem ? 1 : 0;
    if (names_problem ||
        hand_out(option, std::span(problems).subspan(first, named > 0 ? named - first : problems.size())))
      continue;
    const auto owner = std::ranges::find_if(problems, [&](const NamedProblem& other) { return owns(other, option); });
    if (owner != problems.end()) {
      throw InputError(fmt::format("--{} follows a problem that does not have it; put it after --problem {}",
                                   option.name, owner->component.listing->name()));
    }
    rest.push_back(option);
  }
  options = std::move(rest);
}

}  // namespace

std::vector<NamedProblem> take_problems(const host::Registry& registry, host::Options& options) {
  host::Options rest = options;
  const std::vector<std::string> texts = host::take_all(rest, "problem");
  if (texts.empty())
    throw InputError("--problem is missing; there are: " + base::listed(registry.names(abi::Problem::id)));
  std::vector<NamedProblem> problems;
  if (std::ranges::count(texts, texts.front()) == std::ssize(texts)) {
    problems.push_back(named_by(registry, texts.front(), rest));
    options = std::exchange(problems.front().options, {});
    options.insert(options.end(), rest.begin(), rest.end());
    return problems;
  }
  problems.reserve(texts.size());
  for (const std::string& text : texts) problems.push_back(named_by(registry, text, {}));
  deal_options(options, problems);
  return problems;
}

}  // namespace metaopt::compare
