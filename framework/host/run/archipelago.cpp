#include "host/run/archipelago.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/services.hpp"
#include "host/parallel/jobs.hpp"

namespace metaopt::host {

Archipelago::Archipelago(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> first)
    : Engine(std::move(first)),
      setup_(setup),
      signals_(signals),
      layout_(run(0).algorithm().islands()),
      budget_(run(0).budget) {
  if (budget_.evaluations < layout_.islands) {
    throw InputError(fmt::format("--max-evals {} is too few for {} islands", budget_.evaluations, layout_.islands));
  }
  constexpr std::uint64_t most_connected = 1000;  // a migration grows with the square
  if (layout_.topology == abi::Islands::Topology::complete && layout_.islands > most_connected) {
    throw InputError(
        fmt::format("a complete topology takes up to {} islands, not {}", most_connected, layout_.islands));
  }
  if (setup.run.stall && *setup.run.stall < layout_.interval) {
    base::warn(fmt::format("islands look at --stall only when they meet, every {} iterations", layout_.interval));
  }
  for (std::uint64_t index = 1; index < layout_.islands; ++index)
    runs_.push_back(std::make_unique<SingleRun>(setup, signals, setup.algorithm, setup.run.given_budget(), index));
  for (const auto& island : runs_) island->workers = workers_for(*setup.problem, 1);  // the threads go to the islands
  limit(budget_);
}

void Archipelago::limit(const Budget& whole) {
  budget_ = whole;
  for (std::uint64_t index = 0; index < runs_.size(); ++index) {
    const std::uint64_t share = whole.evaluations / runs_.size() + (index < whole.evaluations % runs_.size() ? 1 : 0);
    run(index).budget = {whole.evaluations == unlimited ? unlimited : share, whole.iterations, unlimited};
  }
}

bool Archipelago::all_arrived(std::uint64_t iteration) const {
  return std::ranges::all_of(runs_, [&](const auto& island) { return island->at(iteration) || island->finished(); });
}

void Archipelago::advance(std::uint64_t until) {
  do {
    if (all_arrived(meeting()) && !migrate()) return;
    run_to(std::min(until, meeting()));
  } while (!finished() && !all_arrived(until) && !signals_.pause && !signals_.stop);
}

void Archipelago::run_to(std::uint64_t iteration) {
  // Calls are recorded in this process, so such islands stay here.
  const Work work{.next = jobs_below(runs_.size()),
                  .run_here = [&](std::uint64_t index) { run(index).advance(iteration); },
                  .kind = setup_.problem.calls().is_recording() ? "" : job_kind,
                  .context = setup_.settled,
                  .pack =
                      [&](std::uint64_t index) {
                        Budget share = run(index).budget;
                        base::Sections state = base::saved_sections(run(index));
                        return base::saved(index, iteration, share, state);
                      },
                  .unpack =
                      [&](std::uint64_t index, const base::Bytes& reply) {
                        base::Sections state;
                        base::load(reply, state);
                        base::load_sections(base::SectionArchive::loading_from(state), run(index));
                      }};
  const std::size_t threads = setup_.problem->traits().thread_safe ? *setup_.run.threads : 1;
  run_jobs(work, std::min(threads, runs_.size()), signals_.stop);
}

/// False if a pause or a stop came first. The next call then goes on from there.
bool Archipelago::migrate() {
  const std::size_t count = runs_.size();
  const std::size_t migrants = layout_.migrants;
  const std::size_t party_size = migrants * setup_.problem->encoding().genome_size();
  const std::size_t reach = layout_.topology == abi::Islands::Topology::ring ? 1 : count - 1;
  auto& [genomes, scores, departures, arrivals] = migration_;
  genomes.resize(count * party_size);
  scores.resize(count * migrants);
  for (; departures < count; ++departures) {
    if (signals_.pause) return false;
    run(departures)
        .algorithm()
        .as<abi::Islands>()
        ->emigrate(migrants, genomes.data() + departures * party_size, scores.data() + departures * migrants);
  }
  for (; arrivals < count * reach; ++arrivals) {
    if (signals_.pause) return false;
    const std::size_t from = arrivals / reach;
    const std::size_t to = (from + 1 + arrivals % reach) % count;
    run(to).algorithm().as<abi::Islands>()->immigrate(migrants, genomes.data() + from * party_size,
                                                      scores.data() + from * migrants);
  }
  migration_ = {};
  migrated_at_ = meeting();
  return true;
}

/// When one island is done the others still go on to the meeting, and then the run ends without a migration.
std::optional<Stop> Archipelago::finished() const {
  if (!all_arrived(meeting())) return std::nullopt;
  if (const SingleRun& leader = run(leading()); leader.reached_target()) return leader.finished();
  for (const auto& island : runs_) {
    if (const std::optional<Stop> stop = island->finished()) return stop;
  }
  return totals().stalled >= budget_.stall ? std::optional(Stop::stall) : std::nullopt;
}

void Archipelago::archive(base::SectionArchive& archive) {
  archive.fields("islands", migrated_at_);
  archive.optional_fields("migration", migration_.genomes, migration_.scores, migration_.departures,
                          migration_.arrivals);
  Engine::archive(archive);
}

}  // namespace metaopt::host
