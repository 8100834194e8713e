#include "host/configure/loaded_problem.hpp"

#include <fmt/format.h>

#include <metaopt/text_reader.hpp>

#include "base/services.hpp"
#include "base/suggest.hpp"
#include "host/evaluate/combined_problem.hpp"

namespace metaopt::host {

constexpr std::size_t most_objectives = 64;

LoadedProblem::LoadedProblem(const Listing& listing, const Options& options, const FrontOptions& front,
                             std::uint64_t run_seed)
    : component_(std::make_unique<Component>(listing)) {
  Options rest = options;
  component_->parameters.take_from(rest);
  component_->prepare(nullptr, nullptr);
  abi::Problem& own = *component_->object->as<abi::Problem>();
  const abi::Objectives* several = own.view<abi::Objectives>();
  if (several != nullptr && several->objective_count > most_objectives) {
    throw InputError(fmt::format("the problem '{}' has {} objectives, but a front has up to {}", listing.name(),
                                 several->objective_count, most_objectives));
  }
  if (several != nullptr && front.changes_problem()) combined_ = std::make_unique<CombinedProblem>(own, front);
  problem_ = combined_ ? combined_.get() : &own;
  calls_ = std::make_unique<Calls>(*problem_, run_seed);
  const abi::Encoding& encoding = problem_->encoding();
  if (encoding.length() == 0 || encoding.length() > std::numeric_limits<std::uint32_t>::max()) {
    throw InputError(fmt::format("the problem '{}' has {} genes, but a genome has from 1 to 2^32 - 1", listing.name(),
                                 encoding.length()));
  }
  base::services().require_memory(2.0 * static_cast<double>(encoding.genome_size()), "a problem of this size");
}

Score LoadedProblem::answer_for(const void* genome, double* outputs) const {
  if (!problem_->traits().makes_calls) return problem_->evaluate(genome, outputs);
  abi::Evaluation row{genome, outputs, calls_->seed_for(genome)};
  if (calls_->look_up(row, {Origin::samples})) return row.score;
  const CallRecord record = *make_call(*problem_, genome, row.seed);
  if (record.failed()) throw abi::CallFailure(record.failure);
  if (problem_->traits().calls.expensive) calls_->add(record, {Origin::samples});
  record.write_to(row);
  return row.score;
}

base::Record LoadedProblem::given() const {
  base::Record fields;
  for (const Parameter& parameter : component_->parameters.all) fields.push_back({parameter.name, parameter.given()});
  return fields;
}

Genome LoadedProblem::read_solution(const std::string& text, const std::string& source) const {
  Genome genome(problem_->encoding().genome_size());
  try {
    problem_->read_solution(text.data(), text.size(), genome.data());
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source, error.what()));
  }
  if (!problem_->encoding().valid(genome.data())) {
    throw InputError(fmt::format("{}: this is no valid {} genome", source, problem_->encoding().name()));
  }
  return genome;
}

std::vector<const Listing*> problem_listings(const Registry& registry, const std::string& name,
                                             const std::optional<std::string>& encoding) {
  std::vector<const Listing*> listings = registry.require(abi::Problem::id, name);
  if (!encoding) return listings;
  std::vector<std::string> known;
  for (const Listing* listing : listings) {
    if (*listing->entry->encoding == '\0' || means_encoding(*encoding, listing->entry->encoding)) return {listing};
    known.emplace_back(listing->entry->encoding);
  }
  throw InputError(fmt::format("the problem '{}' has no encoding {} (it has: {}){}", name, excerpt(*encoding),
                               base::listed(known), base::did_you_mean(*encoding, known)));
}

}  // namespace metaopt::host
