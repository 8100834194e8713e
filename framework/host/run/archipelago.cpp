#include "host/run/archipelago.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/services.hpp"
#include "host/parallel/jobs.hpp"

namespace metaopt::host {
namespace {

abi::Islands& as_island(const SingleRun& trajectory) { return *trajectory.algorithm().object().as<abi::Islands>(); }

}  // namespace

Archipelago::Archipelago(const Setup& setup, Signals& signals, abi::Islands::Layout layout, Budget budget,
                         Options settings)
    : setup_(setup), signals_(signals), layout_(layout), budget_(budget), settings_(std::move(settings)) {
  if (budget.evaluations < layout.islands) {
    throw InputError(fmt::format("--max-evals {} is too few for {} islands", budget.evaluations, layout.islands));
  }
  constexpr std::uint64_t most_connected = 1000;  // a migration grows with the square
  if (layout.topology == abi::Islands::Topology::complete && layout.islands > most_connected) {
    throw InputError(fmt::format("a complete topology takes up to {} islands, not {}", most_connected, layout.islands));
  }
  if (setup.run.stall && *setup.run.stall < layout.interval) {
    base::warn(fmt::format("islands look at --stall only when they meet, every {} iterations", layout.interval));
  }
  for (std::uint64_t index = 0; index < layout.islands; ++index) {
    auto& island = *islands_.emplace_back(std::make_unique<SingleRun>(setup, signals, 1, index));
    const std::uint64_t share =
        budget.evaluations / layout.islands + (index < budget.evaluations % layout.islands ? 1 : 0);
    island.limit({budget.evaluations == unlimited ? unlimited : share, budget.iterations, unlimited});
    island.keep_resumable();
    if (setup.problem.recorder().has_calls()) island.share_with_ranks(settings_);
  }
}

bool Archipelago::all_arrived(std::uint64_t iteration) const {
  return std::ranges::all_of(islands_, [&](const auto& island) { return island->at(iteration) || island->finished(); });
}

void Archipelago::advance(std::uint64_t until) {
  do {
    if (all_arrived(meeting()) && !migrate()) return;
    run_to(std::min(until, meeting()));
  } while (!finished() && !all_arrived(until) && !signals_.pause && !signals_.stop);
}

void Archipelago::run_to(std::uint64_t iteration) {
  std::uint64_t next = 0;
  // Calls are recorded in this process, so such islands stay here.
  const Work work{.next = [&] { return next < islands_.size() ? std::optional(next++) : std::nullopt; },
                  .run_here = [&](std::uint64_t index) { islands_[index]->advance(iteration); },
                  .kind = setup_.problem.recorder().is_recording() ? "" : job_kind,
                  .context = settings_,
                  .pack =
                      [&](std::uint64_t index) {
                        Budget share = islands_[index]->budget_in_force();
                        base::Sections state = base::saved_sections(*islands_[index]);
                        return base::saved(index, iteration, share, state);
                      },
                  .unpack =
                      [&](std::uint64_t index, const base::Bytes& reply) {
                        base::Sections state;
                        base::load(reply, state);
                        base::load_sections(base::SectionArchive::loading_from(state), *islands_[index]);
                      }};
  const std::size_t threads = setup_.problem->traits().thread_safe ? *setup_.run.threads : 1;
  run_jobs(work, std::min(threads, islands_.size()), signals_.stop);
}

/// False if a pause or a stop came first. The next call then goes on from there.
bool Archipelago::migrate() {
  const std::size_t count = islands_.size();
  const std::size_t migrants = layout_.migrants;
  const std::size_t party_size = migrants * setup_.problem->encoding().genome_size();
  const std::size_t reach = layout_.topology == abi::Islands::Topology::ring ? 1 : count - 1;
  auto& [genomes, scores, departures, arrivals] = migration_;
  genomes.resize(count * party_size);
  scores.resize(count * migrants);
  for (; departures < count; ++departures) {
    if (signals_.pause) return false;
    as_island(*islands_[departures])
        .emigrate(migrants, genomes.data() + departures * party_size, scores.data() + departures * migrants);
  }
  for (; arrivals < count * reach; ++arrivals) {
    if (signals_.pause) return false;
    const std::size_t from = arrivals / reach;
    const std::size_t to = (from + 1 + arrivals % reach) % count;
    as_island(*islands_[to]).immigrate(migrants, genomes.data() + from * party_size, scores.data() + from * migrants);
  }
  migration_ = {};
  migrated_at_ = meeting();
  return true;
}

void Archipelago::salvage() {
  for (const auto& island : islands_) island->salvage();
}

/// When one island is done the others still go on to the meeting, and then the run ends without a migration.
std::optional<Stop> Archipelago::finished() const {
  if (!all_arrived(meeting())) return std::nullopt;
  if (leading().reached_target()) return leading().finished();
  for (const auto& island : islands_) {
    if (const std::optional<Stop> stop = island->finished()) return stop;
  }
  return totals().stalled >= budget_.stall ? std::optional(Stop::stall) : std::nullopt;
}

/// The island that first found the best score.
const SingleRun& Archipelago::leading() const {
  return **std::ranges::min_element(islands_, {}, [](const auto& island) {
    const abi::Ledger ledger = island->totals();
    return std::tuple(ledger.has_best == 0, ledger.best.violation, ledger.best.cost,
                      ledger.iterations - ledger.stalled);
  });
}

abi::Ledger Archipelago::totals() const {
  abi::Ledger sum = leading().totals();
  std::uint64_t found_at = sum.iterations - sum.stalled;
  const bool has_front = abi::front_objectives(*setup_.problem) != nullptr;
  sum.evaluations = 0;
  for (const auto& island : islands_) {
    const abi::Ledger own = island->totals();
    sum.evaluations += own.evaluations;
    sum.iterations = std::max(sum.iterations, own.iterations);
    if (has_front) found_at = std::max(found_at, own.iterations - own.stalled);
  }
  sum.stalled = sum.iterations - found_at;
  return sum;
}

void Archipelago::add_to_front(Front& front, bool has_ended) const {
  for (const auto& island : islands_) island->add_to_front(front, has_ended);
}

std::vector<OperatorUse> Archipelago::uses() const {
  std::vector<OperatorUse> table;
  for (const auto& island : islands_) {
    for (const OperatorUse& use : island->uses()) add_use(table, use);
  }
  return table;
}

void Archipelago::swap(const std::string& slot, const std::string& operators) {
  for (const auto& island : islands_) island->swap(slot, operators);
}

void Archipelago::pin(const std::string& slot) {
  for (const auto& island : islands_) island->pin(slot);
}

void Archipelago::archive(base::SectionArchive& archive) {
  archive.fields("islands", migrated_at_);
  archive.optional_fields("migration", migration_.genomes, migration_.scores, migration_.departures,
                          migration_.arrivals);
  for (const auto& island : islands_) island->archive(archive);
}

void Archipelago::rewind() {
  for (const auto& island : islands_) island->rewind();
}

}  // namespace metaopt::host
