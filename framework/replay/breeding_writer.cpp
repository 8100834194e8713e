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
  if (score == Score::worst() && problem_.traits().makes_calls) return "failed";
  const double merit = terms_.figure(score);
  const std::string text = !std::isfinite(merit)        ? "none"
                           : merit == std::floor(merit) ? number_text(merit)
                                                        : fmt::format("{:.7g}", merit);
  return score.violation > 0 && !terms_.figure_is_violation()
             ? fmt::format("{}, violation {:.4g}", text, score.violation)
             : text;
}

Json BreedingWriter::json(const Individuals& individuals) const {
  Json all = Json::object();
  for (const auto& [index, individual] : individuals) {
    Json& entry = all[std::to_string(index + 1)] = Json::array({merit_text(individual.score)});
    if (!individual.genome.empty()) entry.push_back(genes_text(terms_, individual.genome));
  }
  return all;
}

void BreedingWriter::draw(const Genome& genome, const char* member, Json& json) const {
  if (genome.empty()) return;
  StringSink picture;
  problem_.draw(abi::Picture::svg, genome.data(), nullptr, picture);
  pictures_.add(picture.text, member, json);
}

/// Of the child's forms, only those are written that differ from the one before.
Json BreedingWriter::side_json(const Breeding& breeding, const Breeding::Side& side, bool is_drawn) const {
  Json entry{{"parent", side.parent + 1}};
  if (!side.contestants.empty()) entry["met"] = counted_from_one(side.contestants);
  if (!side.mutation.empty()) entry["mutation"] = side.mutation;
  const Genome* latest = &breeding.parents.at(side.parent).genome;
  if (is_drawn) draw(*latest, "parentPicture", entry);
  const auto add_form = [&](const char* name, const Genome& genome) {
    if (genome.empty() || genome == *latest) return;
    entry[name] = genes_text(terms_, genome);
    latest = &genome;
  };
  add_form("crossed", side.crossed);
  add_form("mutated", side.mutated);
  if (!side.child) return entry;
  add_form("final", side.child->genome);
  if (is_drawn) draw(side.child->genome, "childPicture", entry);
  if (side.is_lost) entry["lost"] = true;
  entry["merit"] = merit_text(side.child->score);
  entry["is"] = static_cast<int>(side.comparison);
  return entry;
}

Json BreedingWriter::json(const Breeding& breeding) const {
  constexpr std::size_t most_genes_for_all_pictures = 16;
  Json matings = Json::array();
  for (const Breeding::Mating& mating : breeding.matings) {
    Json entry{{"pair", mating.pair}, {"sides", Json::array()}};
    if (!mating.crossover.empty()) entry["crossover"] = mating.crossover;
    if (!mating.cuts.empty()) entry["cuts"] = mating.cuts;
    const bool is_drawn =
        matings.size() == breeding.opening || problem_.encoding().length() <= most_genes_for_all_pictures;
    for (const Breeding::Side& side : mating.sides) entry["sides"].push_back(side_json(breeding, side, is_drawn));
    matings.push_back(std::move(entry));
  }
  return {{"size", breeding.size},
          {"parents", json(breeding.parents)},
          {"selection", breeding.selection},
          {"picks", breeding.picks},
          {"culled", counted_from_one(breeding.culled)},
          {"refills", breeding.refills},
          {"opening", breeding.opening},
          {"elite", counted_from_one(breeding.elite)},
          {"pairs", breeding.pairs},
          {"matings", std::move(matings)},
          {"comparisons", breeding.comparisons},
          {"origins", counted_from_one(breeding.origins)}};
}

}  // namespace metaopt::replay
