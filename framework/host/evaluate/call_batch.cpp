#include "host/evaluate/call_batch.hpp"

#include <unordered_set>

#include "host/evaluate/announcement.hpp"
#include "host/evaluate/call_scope.hpp"
#include "host/parallel/jobs.hpp"

namespace metaopt::host {

void CallBatch::make(std::span<const void* const> genomes,
                     const std::function<void(std::size_t, const CallRecord&)>& take) const {
  StopFlag& stop = CallScope::current()->stop;
  std::vector<std::uint64_t> seeds(genomes.size());
  std::vector<std::size_t> fresh;
  std::vector<std::size_t> repeated;  // which need no worker, and must not go to a rank
  std::unordered_set<std::string> keys;
  for (std::size_t index = 0; index < genomes.size(); ++index) {
    seeds[index] = recorder.seed_for(genomes[index]);
    const std::string key = recorder.policy().expensive ? recorder.key_of(genomes[index], seeds[index]) : "";
    (key.empty() || (keys.insert(key).second && !recorder.has(key)) ? fresh : repeated).push_back(index);
  }

  const auto obtain = [&](std::uint64_t index) {
    if (const std::optional<CallRecord> record = recorder.obtain(genomes[index], seeds[index], &stop))
      take(index, *record);
  };
  std::size_t handed_out = 0;
  Work work;
  work.next = [&] { return handed_out < fresh.size() ? std::optional(fresh[handed_out++]) : std::nullopt; };
  work.run_here = obtain;
  if (rank_settings && has_other_ranks() && recorder.is_slow()) {
    work.kind = job_kind;
    work.context = *rank_settings;
    work.threads_on_ranks = recorder.policy().workers;
    work.pack = [&](std::uint64_t index) {
      CallRecord request = recorder.blank_record(genomes[index], seeds[index]);
      return base::saved(request);
    };
    work.unpack = [&](std::uint64_t index, const base::Bytes& reply) {
      if (reply.empty()) return;  // it was stopped
      CallRecord record;
      base::load(reply, record);
      recorder.add(record);
      take(index, record);
    };
  }
  const Announcement announcement(recorder.batches(), stop ? 0 : fresh.size(),
                                  [&](std::size_t i) { return std::pair(genomes[fresh[i]], seeds[fresh[i]]); });
  if (!fresh.empty()) run_jobs(work, std::min(threads, fresh.size()), stop);
  for (const std::size_t index : repeated) obtain(index);
}

}  // namespace metaopt::host
