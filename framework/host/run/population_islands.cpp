#include "host/run/population_islands.hpp"

#include <fmt/format.h>

#include "base/services.hpp"

namespace metaopt::host {

PopulationIslands::PopulationIslands(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> first,
                                     const AlgorithmSpec& spec, std::optional<Budget> given)
    : Archipelago(setup, signals, std::move(first), spec, given) {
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
}

bool PopulationIslands::meet() {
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
  return true;
}

/// When one island is done the others still go on to the meeting, and then the run ends without a migration.
std::optional<Stop> PopulationIslands::finished() const {
  if (!at(meeting())) return std::nullopt;
  if (const SingleRun& leader = run(leading()); leader.reached_target()) return leader.finished();
  for (const auto& island : runs_) {
    if (const std::optional<Stop> stop = island->finished()) return stop;
  }
  return totals().stalled >= budget_.stall ? std::optional(Stop::stall) : std::nullopt;
}

void PopulationIslands::archive(base::SectionArchive& archive) {
  archive.optional_fields("migration", migration_.genomes, migration_.scores, migration_.departures,
                          migration_.arrivals);
  Archipelago::archive(archive);
}

}  // namespace metaopt::host
