#include "replay/breeding_writer.hpp"

#include <fmt/format.h>

namespace metaopt::replay {
namespace {

Json counted_from_one(const std::vector<std::uint32_t>& indices) {
  Json numbers = Json::array();
  for (const std::uint32_t index : indices) numbers.push_back(index + 1);
  return numbers;
}

}  // namespace

std::string BreedingWriter::merit_text(Score score) const {
  const double merit = has_fitness() ? problem_.traits().greatest_cost - score.cost : problem_.objective(score.cost);
  const std::string text = merit == std::floor(merit) ? number_text(merit) : fmt::format("{:.7g}", merit);
  return score.violation > 0 ? fmt::format("{}, violation {:.4g}", text, score.violation) : text;
}

Json BreedingWriter::json(const Individuals& individuals) const {
  Json all = Json::object();
  for (const auto& [index, individual] : individuals) {
    Json& entry = all[std::to_string(index + 1)] = Json::array({merit_text(individual.score)});
    if (!individual.genome.empty()) entry.push_back(genes_text(terms_, individual.genome));
  }
  return all;
}

/// Of the child's forms, only those are written that differ from the one before.
Json BreedingWriter::side_json(const Breeding& breeding, const Breeding::Side& side) const {
  Json entry{{"parent", side.parent + 1}};
  if (!side.contestants.empty()) entry["met"] = counted_from_one(side.contestants);
  if (!side.mutation.empty()) entry["mutation"] = side.mutation;
  const Genome* latest = &breeding.parents.at(side.parent).genome;
  const auto add_form = [&](const char* name, const Genome& genome) {
    if (genome.empty() || genome == *latest) return;
    entry[name] = genes_text(terms_, genome);
    latest = &genome;
  };
  add_form("crossed", side.crossed);
  add_form("mutated", side.mutated);
  if (!side.child) return entry;
  add_form("final", side.child->genome);
  entry["merit"] = merit_text(side.child->score);
  entry["is"] = static_cast<int>(side.comparison);
  return entry;
}

Json BreedingWriter::json(const Breeding& breeding) const {
  Json matings = Json::array();
  for (const Breeding::Mating& mating : breeding.matings) {
    Json entry{{"sides", Json::array()}};
    if (!mating.crossover.empty()) entry["crossover"] = mating.crossover;
    if (!mating.cuts.empty()) entry["cuts"] = mating.cuts;
    for (const Breeding::Side& side : mating.sides) {
      const std::size_t child = 2 * matings.size() + entry["sides"].size();
      entry["sides"].push_back(side_json(breeding, side));
      if (breeding.survives && side.child && !(*breeding.survives)[child]) entry["sides"].back()["lost"] = true;
    }
    matings.push_back(std::move(entry));
  }
  return {{"size", breeding.size},
          {"parents", json(breeding.parents)},
          {"selection", breeding.selection},
          {"picks", breeding.picks},
          {"culled", counted_from_one(breeding.culled)},
          {"elite", counted_from_one(breeding.elite)},
          {"pairs", breeding.pairs},
          {"matings", std::move(matings)},
          {"comparisons", breeding.comparisons},
          {"origins", counted_from_one(breeding.origins)}};
}

}  // namespace metaopt::replay
