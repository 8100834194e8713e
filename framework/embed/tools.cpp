#include <metaopt/tools.hpp>

#include "base/services.hpp"
#include "check/library_check.hpp"
#include "embed/arguments.hpp"
#include "tune/tuning.hpp"

namespace metaopt {

namespace {

template <auto Work>
Comparison run_experiment(const std::vector<std::string>& arguments, const ComponentSet& own, const StopFlag* stop) {
  host::Options options = embed::arguments_from(arguments, 0).options;
  const host::Registry registry = embed::registry_for(options, own);
  compare::Outcome done = Work(registry, std::move(options), compare::WorkerPool::Start::copy, stop);
  if (done.all_failed && !done.was_interrupted) throw PluginError("every run failed:\n" + done.text);
  return {std::move(done.json), std::move(done.text), done.was_interrupted};
}

}  // namespace

Comparison compare_algorithms(const std::vector<std::string>& arguments, const ComponentSet& own,
                              const StopFlag* stop) {
  return run_experiment<compare::run_comparison>(arguments, own, stop);
}

Tuning tune_algorithm(const std::vector<std::string>& arguments, const ComponentSet& own, const StopFlag* stop) {
  return run_experiment<tune::run_tuning>(arguments, own, stop);
}

std::vector<CheckResult> check_components(const ComponentSet& own, std::uint64_t seed) {
  using Verdict = CheckResult::Verdict;
  constexpr double hang_after = 2;
  check::Request request;
  request.own = own;
  check::LibraryCheck library(request, seed, hang_after);
  if (const check::Finding finding = library.load(); finding.verdict == check::Verdict::faulty) {
    return {{"", Verdict::faulty, check::finding_text("the set", finding, "")}};
  }
  std::vector<CheckResult> results;
  for (const check::ComponentName& component : library.components()) {
    const check::Finding finding = library.test(component);
    const Verdict verdict = finding.verdict == check::Verdict::passed   ? Verdict::passed
                            : finding.verdict == check::Verdict::faulty ? Verdict::faulty
                                                                        : Verdict::untested;
    results.push_back({component.full_name(), verdict, check::finding_text(component.title(), finding, "")});
  }
  return results;
}

abi::Services& detail::process_services() { return base::services(); }
void detail::hold_warnings() { base::hold_warnings(); }
std::vector<std::string> detail::take_warnings() { return base::take_warnings(); }

}  // namespace metaopt
