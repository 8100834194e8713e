#include "compare/workers/probes.hpp"

namespace metaopt::compare {
namespace {

/// The number is also the seed of its call.
Genome design_of(const abi::Problem& problem, std::uint64_t number) {
  Genome genome(problem.encoding().genome_size());
  Rng rng(number);
  problem.encoding().randomize(genome.data(), rng);
  if (problem.traits().repair) problem.repair(genome.data(), rng);
  return genome;
}

}  // namespace

Json new_probes(const host::LoadedProblem& problem) {
  const bool is_costly = problem->traits().calls.expensive || problem->encoding().length() > 100'000;
  Json probes = Json::array();
  for (std::uint64_t number = 1; number <= 4 && (probes.empty() || !is_costly); ++number) {
    const host::CallRecord record = *host::make_call(*problem, design_of(*problem, number).data(), number);
    if (record.failed()) continue;
    Json outputs = Json::array();
    for (const double output : record.outputs) outputs.push_back(json_number(output));
    probes.push_back({{"design", number},
                      {"violation", json_number(record.score.violation)},
                      {"cost", json_number(record.score.cost)},
                      {"outputs", outputs}});
  }
  return probes;
}

bool passes_probes(const host::LoadedProblem& problem, const Json& probes) {
  for (const Json& probe : probes) {
    const std::uint64_t number = probe.at("design");
    host::CallRecord stored{
        design_of(*problem, number), number, {number_in(probe.at("violation")), number_in(probe.at("cost"))}};
    for (const Json& output : probe.at("outputs")) stored.outputs.push_back(number_in(output));
    if (!host::answers_alike(*problem, stored)) return false;
  }
  return true;
}

}  // namespace metaopt::compare
