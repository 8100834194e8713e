#include "host/run/engine.hpp"

#include <algorithm>
#include <tuple>

namespace metaopt::host {

void Engine::listen(Listener* listener, bool trace_events) {
  run(0).listen(listener, trace_events);
  if (listener != nullptr) listener->on_stage({.own = run(0).ledger, .totals = totals()});
}

std::vector<Improvements> Engine::improvements() const {
  std::vector<Improvements> all;
  for (const auto& own : stages().empty() ? begun() : Runs()) all.push_back(own->improvements());
  return all;
}

bool Engine::at(std::uint64_t iteration) const {
  return std::ranges::all_of(runs_, [&](const auto& own) { return own->at(iteration) || own->finished(); });
}

void Engine::salvage() {
  for (const auto& own : begun()) own->salvage();
}

std::uint64_t Engine::last_progress_of(std::size_t index) const {
  return iterations_before(index) + run(index).ledger.iterations - run(index).ledger.stalled;
}

std::size_t Engine::leading() const {
  const auto rank = [&](std::size_t index) {
    const abi::Ledger& own = run(index).ledger;
    return std::tuple(own.has_best == 0, own.best.violation, own.best.cost, last_progress_of(index));
  };
  std::size_t leader = 0;
  for (std::size_t index = 1; index < begun().size(); ++index) {
    if (rank(index) < rank(leader)) leader = index;
  }
  return leader;
}

abi::Ledger Engine::totals() const {
  const std::size_t leader = leading();
  abi::Ledger sum = run(leader).ledger;
  std::uint64_t last_progress = last_progress_of(leader);
  const bool has_front = abi::front_objectives(run(0).for_algorithm()) != nullptr;
  sum.evaluations = 0;
  for (std::size_t index = 0; index < begun().size(); ++index) {
    sum.evaluations += run(index).ledger.evaluations;
    sum.iterations = std::max(sum.iterations, iterations_before(index) + run(index).ledger.iterations);
    if (has_front) last_progress = std::max(last_progress, last_progress_of(index));
  }
  sum.stalled = sum.iterations - last_progress;
  return sum;
}

void Engine::add_to(Findings& findings) const {
  if (const SingleRun& leader = run(leading()); leader.ledger.has_best != 0)
    findings.offer(leader.best, leader.ledger.best);
  for (const auto& own : begun()) {
    if (findings.front) own->incumbent().add_to(*findings.front);
  }
}

std::vector<OperatorUse> Engine::uses() const {
  std::vector<OperatorUse> table;
  for (const auto& own : begun()) {
    for (const OperatorUse& use : own->algorithm().uses()) add_use(table, use);
  }
  return table;
}

void Engine::swap(const std::string& slot, const std::string& operators) {
  for (const auto& own : runs_) own->algorithm().slot(slot).fill(operators);
}

std::vector<Portfolio*> Engine::all_slots() const {
  std::vector<Portfolio*> all;
  for (const auto& own : runs_) std::ranges::copy(own->algorithm().all_slots(), std::back_inserter(all));
  return all;
}

void Engine::pin(const std::string& slot) {
  for (const auto& own : runs_) {
    if (slot.starts_with(run_prefix)) {
      own->algorithm().run_slot(slot.substr(run_prefix.size())).pin();
    } else if (stages().empty()) {
      own->algorithm().slot(slot).pin();
    }
  }
}

void Engine::archive(base::SectionArchive& archive) {
  for (const auto& own : begun()) own->archive(archive);
}

void Engine::rollback() {
  for (const auto& own : runs_) own->rollback();
}

}  // namespace metaopt::host
