#include "host/run/archipelago.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/clock.hpp"
#include "host/parallel/jobs.hpp"
#include "host/parallel/threads.hpp"

namespace metaopt::host {

Archipelago::Archipelago(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> first,
                         const AlgorithmSpec& spec, std::optional<Budget> given)
    : Engine(std::move(first)),
      setup_(setup),
      signals_(signals),
      layout_(run(0).algorithm().islands()),
      budget_(run(0).budget) {
  const bool is_stage = &spec != &setup.algorithm;
  if (is_stage) stage_ = run(0).algorithm().spec_text();
  constexpr std::uint64_t most_stages = 1'000'000;  // whose first islands have the low indices
  for (std::uint64_t island = 1; island < layout_.islands; ++island)
    runs_.push_back(std::make_shared<SingleRun>(setup, signals, spec, given,
                                                is_stage ? island * most_stages + run(0).index() : island));
  for (const auto& island : runs_) island->workers = workers_for(*setup.problem, 1);  // the threads go to the islands
  Archipelago::limit(budget_);
}

void Archipelago::limit(const Budget& whole) {
  budget_ = whole;
  for (std::uint64_t index = 0; index < runs_.size(); ++index) {
    const std::uint64_t share = whole.evaluations / runs_.size() + (index < whole.evaluations % runs_.size() ? 1 : 0);
    run(index).budget = {whole.evaluations == unlimited ? unlimited : share, whole.iterations, unlimited};
  }
}

void Archipelago::advance(std::uint64_t until) {
  do {
    if (at(meeting()) && !finished()) {
      if (!meet()) return;
      met_at_ = meeting();
    }
    run_to(std::min(until, meeting()));
  } while (!finished() && !at(until) && !signals_.pause && !signals_.stop);
}

/// The clock decides only who does the work.
void Archipelago::run_to(std::uint64_t iteration) {
  constexpr double worth_a_thread = 20e-6;
  const auto iterations =
      static_cast<double>(std::max<std::uint64_t>(iteration - std::min(iteration, totals().iterations), 1));
  const double expected = LoopRunner::shares_everything() ? infinity : seconds_each_ * iterations;
  // Calls are recorded in this process, so such islands stay here.
  const bool may_travel = !setup_.problem.calls().is_recording() && (!layout_.walks || expected > worth_sending);
  const auto run_here = [&](std::uint64_t index) {
    const base::Clock::time_point start = base::Clock::now();
    if (index == 0 || run(index).budget.evaluations > 0) run(index).advance(iteration);
    if (index == 0 && !run(0).finished()) seconds_each_ = base::seconds_since(start) / iterations;
  };
  const auto pack = [&](std::uint64_t index) {
    IslandJob job{run(index).index(),
                  iteration,
                  run(index).budget,
                  signals_.share_of_time ? signals_.share_of_time() : 0,
                  base::saved_sections(run(index)),
                  stage_};
    return base::saved(job);
  };
  const auto unpack = [&](std::uint64_t index, const base::Bytes& reply) {
    base::Sections state;
    base::load(reply, state);
    base::load_sections(base::SectionArchive::loading_from(state), run(index));
  };
  const bool shares = setup_.problem->traits().thread_safe && expected > worth_a_thread;
  run_jobs({jobs_below(runs_.size()), run_here, may_travel ? IslandJob::kind : "", setup_.settled, pack, unpack},
           shares ? std::min(*setup_.run.threads, runs_.size()) : 1, signals_.stop);
}

void Archipelago::archive(base::SectionArchive& archive) {
  archive.fields(stage_.empty() ? "islands" : fmt::format("islands/{}", run(0).index()), met_at_);
  Engine::archive(archive);
}

}  // namespace metaopt::host
