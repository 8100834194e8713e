#include "host/evaluate/caller.hpp"

#include <algorithm>
#include <cmath>
#include <metaopt/string_sink.hpp>

#include "base/clock.hpp"
#include "base/copy_genome.hpp"
#include "host/parallel/alarm.hpp"

namespace metaopt::host {
namespace {

std::vector<double> numbers_of(const CallRecord& record) {
  std::vector<double> numbers = record.outputs;
  numbers.insert(numbers.end(), {record.score.violation, record.score.cost});
  return numbers;
}

/// Whether each number lies among its fresh ones, given rounding and a margin of so many times their spread.
bool lie_among(const std::vector<double>& stored, const std::vector<std::vector<double>>& fresh, double margin) {
  return std::ranges::equal(stored, fresh, [&](double number, const std::vector<double>& others) {
    const auto [least, greatest] = std::ranges::minmax(others);
    if ((least <= number && number <= greatest) || (std::isnan(number) && std::isnan(least))) return true;
    const double gap = std::max(least - number, number - greatest);
    return std::isfinite(gap) && gap <= 1e-6 * std::abs(number) + margin * (greatest - least);
  });
}

}  // namespace

CallRecord CallRecord::of(const abi::Problem& problem, const void* genome, std::uint64_t seed) {
  return {.genome = base::copy_genome(problem.encoding(), genome),
          .seed = seed,
          .outputs = std::vector<double>(problem.traits().outputs)};
}

void CallRecord::write_to(abi::Evaluation& row) const {
  row.score = score;
  row.status = failed() ? abi::Evaluation::Status::failed : abi::Evaluation::Status::scored;
  if (row.outputs != nullptr) std::ranges::copy(outputs, row.outputs);
}

Answers make_calls(const abi::Problem& problem, std::span<abi::Evaluation> rows, const StopFlag* stop) {
  const abi::CallPolicy& policy = problem.traits().calls;
  // A signal that is sent to all of a job's processes may end the program before the run has heard of it.
  const auto is_stopped = [&] { return stop != nullptr && (*stop || interrupted()); };
  struct Open {
    std::size_t row;
    CallRecord record;
    std::uint64_t seed;
    StringSink cause = {};
  };
  std::vector<Open> open;
  open.reserve(rows.size());
  for (const abi::Evaluation& row : rows)
    open.push_back({open.size(), CallRecord::of(problem, row.genome, row.seed), row.seed});

  Answers answers;
  for (std::uint32_t attempt = 0; !open.empty() && !answers.fault && !(policy.expensive && is_stopped()); ++attempt) {
    std::vector<abi::Evaluation> batch;
    batch.reserve(open.size());
    for (Open& call : open)
      batch.push_back({call.record.genome.data(), call.record.outputs.data(), call.seed, nullptr, &call.cause});
    const base::Clock::time_point start = base::Clock::now();
    try {
      problem.evaluate_all(batch, stop);
    } catch (...) {
      answers.fault = std::current_exception();
    }
    const double seconds_each = base::seconds_since(start) / static_cast<double>(batch.size());
    for (const abi::Evaluation* made = batch.data(); Open & call : std::exchange(open, {})) {
      call.record.seconds += seconds_each;
      call.record.score = made->score;
      const abi::Evaluation::Status status = made++->status;
      if (status == abi::Evaluation::Status::skipped) continue;
      if (status == abi::Evaluation::Status::failed) {
        // Those may be the cause, so it is no failure of the design.
        if (!policy.told && (answers.fault || is_stopped())) continue;
        if (attempt < policy.retries) {
          // Under noise the seed may be the cause.
          open.push_back({call.row, std::move(call.record), policy.noisy ? Rng(call.seed).bits() : call.seed});
          continue;
        }
        call.record.failure = call.cause.text.empty() ? "no cause is given" : call.cause.text;
      }
      answers.records.emplace_back(std::move(call.record)).write_to(rows[call.row]);
    }
  }
  return answers;
}

std::optional<CallRecord> make_call(const abi::Problem& problem, const void* genome, std::uint64_t seed,
                                    const StopFlag* stop) {
  abi::Evaluation row{.genome = genome, .seed = seed};
  Answers answers = make_calls(problem, {&row, 1}, stop);
  if (answers.fault) std::rethrow_exception(answers.fault);
  return answers.records.empty() ? std::nullopt : std::optional(std::move(answers.records.front()));
}

bool answers_alike(const abi::Problem& problem, const CallRecord& stored, const CallRecord* typical) {
  const abi::CallPolicy& policy = problem.traits().calls;
  const std::vector<double> numbers = numbers_of(stored);
  std::vector<std::vector<double>> fresh(numbers.size());
  for (int calls_left = !policy.noisy ? 1 : policy.expensive ? 10 : 100; calls_left > 0; --calls_left) {
    const CallRecord record = *make_call(problem, stored.genome.data(), stored.seed);
    if (record.failed() && (calls_left > 1 || !fresh.front().empty())) continue;
    if (record.failed()) throw abi::CallFailure(record.failure);
    const std::vector<double> own = numbers_of(record);
    if (own.size() != numbers.size()) return false;
    for (std::size_t i = 0; i < own.size(); ++i) fresh[i].push_back(own[i]);
    if (lie_among(numbers, fresh, 0)) return true;
    const bool ignores_seed = !std::ranges::equal(own, fresh, {}, {}, [](const auto& all) { return all.front(); });
    if (ignores_seed && typical != nullptr) return answers_alike(problem, *typical);
  }
  return lie_among(numbers, fresh, policy.expensive ? 4 : 1);
}

}  // namespace metaopt::host
