#include "check/library_check.hpp"

#include <fmt/format.h>

#include <fstream>
#include <metaopt/shown_text.hpp>
#include <set>
#include <sstream>
#include <thread>

#include "base/suggest.hpp"
#include "check/contracts/contracts.hpp"
#include "check/contracts/names.hpp"
#include "check/sandbox/monitor.hpp"

namespace metaopt::check {
namespace {

void list_components(const Request& request) {
  std::string names;
  std::set<std::string> seen;
  for (const host::Listing& listing : Subject(request).library) {
    const std::string name = fmt::format("{}\t{}\t{}\n", listing.kind(), listing.name(), listing.entry->encoding);
    if (!seen.insert(name).second) {
      fail("two components have one name", "a name for each", listing.kind() + "/" + listing.name() + " twice");
    }
    names += name;
  }
  conclude(Verdict::passed, names);
}

void test_component(const Subject& subject) {
  note_near_misses(subject);
  const std::string_view kind = subject.listing().entry->kind;
  if (kind == abi::Problem::id) return test_problem(subject);
  if (kind == abi::Encoding::id) return test_encoding(subject);
  if (kind == abi::Algorithm::id) return test_algorithm(subject);
  test_operator(subject);
}

/// Whether the file names a function that tells the time. A wrong yes only costs a second.
bool names_a_clock(const std::string& library) {
  using namespace std::string_view_literals;
  std::ostringstream contents;
  contents << std::ifstream(library, std::ios::binary).rdbuf();
  return std::ranges::any_of(
      std::array{"\0time\0"sv, "gettimeofday"sv, "clock_gettime"sv, "_clock3nowEv"sv},
      [&](std::string_view name) { return contents.view().find(name) != std::string_view::npos; });
}

}  // namespace

std::string finding_text(const std::string& title, const Finding& finding, const std::string& repeat) {
  std::string text = "ok    " + title + "\n";
  if (finding.verdict == Verdict::faulty) {
    text = fmt::format("FAULT {}: {}\n{}", title, finding.headline, finding.details);
    if (!repeat.empty()) text += fmt::format("  {:<14} {}\n", "repeat:", repeat);
  } else if (finding.verdict != Verdict::passed) {
    text = fmt::format("skip  {} is not checked: {}\n", title, finding.headline);
  }
  return printable(text + finding.notes, "\n\t");
}

LibraryCheck::LibraryCheck(Request request, std::uint64_t seed, double hang_after)
    : request_(std::move(request)), seed_(seed), hang_after_(hang_after) {
  const host::Registry built_ins;  // for the services that they offer, such as the engine of declared models
}

Finding LibraryCheck::load() {
  Finding finding = run_child([&] { list_components(request_); }, {}, hang_after_);
  if (finding.verdict == Verdict::refused) throw InputError(finding.headline);
  if (finding.verdict != Verdict::passed) return finding;
  std::istringstream lines(finding.headline);
  for (std::string text; std::getline(lines, text);) {
    const std::vector<std::string> fields = host::split(text, '\t');
    components_.push_back({components_.size(), fields.at(0), fields.at(1), fields.at(2)});
  }
  knows_time_ = names_a_clock(request_.library);
  if (!request_.problem_options.empty()) refuse_unknown_options();
  return finding;
}

void LibraryCheck::refuse_unknown_options() const {
  const auto look = [&] {
    std::vector<std::string> known{"seed", "only", "hang-after", "plugin"};
    const Subject subject(request_);
    for (const host::Listing* problem : subject.fitting(abi::Problem::id, "")) {
      for (const std::string& name : host::Component(*problem).parameters.names()) known.push_back(name);
    }
    for (const host::Option& option : request_.problem_options) {
      if (std::ranges::count(known, option.name) > 0) continue;
      conclude(Verdict::refused, fmt::format("unknown option --{}: no problem in {} has it{}", option.name,
                                             request_.library, base::did_you_mean(option.name, known, "--")));
    }
  };
  // A fault here is met again, and reported, in its own component's test.
  const Finding finding = run_child(look, {}, hang_after_);
  if (finding.verdict == Verdict::refused) throw InputError(finding.headline);
}

Finding LibraryCheck::run(const ComponentName& component, const Pass& pass) const {
  return run_child([&] { test_component(Subject(request_, component.index)); }, pass, hang_after_);
}

/// Finds what is drawn once per process or per second, and so repeats within one test.
Finding LibraryCheck::compare_processes(const ComponentName& component) const {
  Pass brief{.seed = seed_, .effort = 0.02};
  Finding first = run(component, brief);
  if (first.verdict == Verdict::faulty) return first;
  if (knows_time_) {
    // time() lags by a tick of the kernel.
    const auto next_second = std::chrono::ceil<std::chrono::seconds>(std::chrono::system_clock::now());
    std::this_thread::sleep_until(next_second + std::chrono::milliseconds(20));
  }
  brief.earlier = first.shared_report.get();
  return run(component, brief);
}

Finding LibraryCheck::test(const ComponentName& component) const {
  // A library of one operator can afford more cases than one of twenty. Problems and algorithms take longer anyway.
  const bool is_light = component.kind != "problem" && component.kind != "algorithm";
  const double effort = is_light ? std::clamp(14.0 / static_cast<double>(components_.size()), 1.0, 6.0) : 1;
  Finding finding = run(component, {.seed = seed_, .effort = effort});
  if (finding.verdict == Verdict::passed) {
    Finding second = compare_processes(component);
    return second.verdict == Verdict::faulty ? second : finding;
  }
  if (finding.verdict != Verdict::faulty || finding.hung || finding.shared_report->size < 2) return finding;
  // A rare fault may have slipped through at the smaller sizes, so they get a closer look.
  Finding smaller = run(component, {.seed = seed_, .effort = 4, .size_limit = finding.shared_report->size});
  return smaller.verdict == Verdict::faulty ? smaller : finding;
}

}  // namespace metaopt::check
