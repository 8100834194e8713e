#include "host/evaluate/call_store.hpp"

#include <algorithm>
#include <metaopt/abi/variables.hpp>
#include <tuple>

#include "base/copy_genome.hpp"

namespace metaopt::host {

/// By a model's true values, since on a log scale several genes give the same one.
std::string CallStore::key_of(const void* genome, std::uint64_t seed) const {
  std::string key;
  const auto append = [&](auto number) { key.append(reinterpret_cast<const char*>(&number), sizeof number); };
  if (problem_.traits().calls.noisy) append(seed);
  const abi::Variables* model = problem_.view<abi::Variables>();
  if (model == nullptr) return key.append(static_cast<const char*>(genome), problem_.encoding().genome_size());
  Genome settled = base::copy_genome(problem_.encoding(), genome);
  model->settle(settled.data());
  for (std::size_t variable = 0; variable < model->variable_count; ++variable) {
    const bool is_real = model->variables[variable].kind == abi::Variables::Variable::Kind::real;
    for (std::size_t item = 0; item < model->variables[variable].shape.size(); ++item) {
      const double gene = model->gene(settled.data(), variable, item);
      append((is_real ? model->value(variable, gene).number : gene) + 0.0);  // no minus zero
    }
  }
  return key;
}

const CallRecord* CallStore::find(const std::string& key) const {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : found->second;
}

void CallStore::add(const CallRecord& record) {
  ++counts_.calls;
  counts_.failures += record.failed() ? 1 : 0;
  if (!problem_.traits().calls.expensive) return;
  if (!record.fits(problem_)) throw InputError("a saved call has other variables or outputs than the problem");
  CallRecord& kept = records_.emplace_back(record);
  kept.failure = kept.failure.substr(0, kept.failure.find('\n', 1));
  by_key_.emplace(key_of(kept.genome.data(), kept.seed), &kept);
}

void CallStore::archive(Archive& archive, std::uint64_t left_out, const std::function<void()>& between) {
  Counts counts{counts_.calls - left_out, counts_.failures - left_out};
  std::uint64_t size = records_.empty() ? 0 : records_.size() - left_out;
  archive(counts, size);
  between();
  if (!archive.loading()) {
    for (std::uint64_t failures = 0; CallRecord & record : records_) {
      if (!record.failed() || ++failures <= counts.failures) archive(record);
    }
    return;
  }
  by_key_.clear();
  records_.clear();
  for (CallRecord loaded; size > 0; --size) {
    archive(loaded);
    add(loaded);
  }
  counts_ = counts;
}

void Leaders::offer(const CallRecord& record, bool is_noisy) {
  constexpr std::size_t most_best = 32;
  const std::size_t most_draws = record.outputs.size() > 1 ? 1000 : 1;
  if (record.failed()) return;
  if (is_noisy && (draws.size() < most_draws || record.seed < draws.rbegin()->first)) {
    draws.emplace(record.seed, record);
    if (draws.size() > most_draws) draws.erase(std::prev(draws.end()));
  }
  const auto comes_before = [](const CallRecord& one, const CallRecord& other) {
    return std::tie(one.score, one.genome) < std::tie(other.score, other.genome);
  };
  if (best.size() == most_best && !comes_before(record, best.back())) return;
  if (const auto same = std::ranges::find(best, record.genome, &CallRecord::genome); same != best.end()) {
    if (!comes_before(record, *same)) return;
    best.erase(same);
  }
  best.insert(std::ranges::upper_bound(best, record, comes_before), record);
  if (best.size() > most_best) best.pop_back();
}

void Leaders::archive(Archive& archive) {
  std::vector<CallRecord> listed;
  listed.reserve(draws.size());
  for (const auto& [seed, record] : draws) listed.push_back(record);
  for (auto* records : {&best, &listed}) base::archive_each(archive, *records, std::ref(archive));
  for (const CallRecord& record : listed) draws.emplace(record.seed, record);
}

}  // namespace metaopt::host
