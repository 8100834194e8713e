// What a session has found.

#include "host/run/session.hpp"
#include "host/run/verification.hpp"

namespace metaopt::host {

Findings Session::own_findings() const {
  Findings findings;
  if (abi::front_objectives(problem()) != nullptr) findings.front.emplace(problem(), setup_.run.front.shown());
  engine_->add_to(findings);
  return findings;
}

Findings Session::all_findings() const {
  Findings findings = own_findings();
  // A walk may not have offered all that it has weighed, and a resumed run may never ask for the calls in its journal.
  if (const auto& leaders = calls().leaders().best; !leaders.empty())
    findings.offer(leaders.front().genome.data(), leaders.front().score);
  // Points that were found again and thinned away must stay out, or the result would depend on where the run stopped.
  if (findings.front && !findings.front->is_whole() && finished()) return findings;
  earlier_.add_to(findings);
  if (!findings.front || sampler_) return findings;
  const abi::Objectives& several = *problem().view<abi::Objectives>();
  std::vector<double> costs(several.objective_count);
  for (const CallRecord& record : calls().store().records()) {
    several.write_costs(record.outputs.data(), costs.data());
    if (record.score.violation == 0 && fronts::is_finite(costs)) findings.front->add(record.genome.data(), costs);
  }
  return findings;
}

Result Session::assemble_result() const {
  const abi::Ledger ledger = engine_->totals();
  const Stop stop = finished().value_or(out_of_time_ ? Stop::time : Stop::interrupted);
  Result result{.problem = setup_.problem.component().listing->name(),
                .algorithm = setup_.algorithm.name(),
                .seed = *setup_.run.seed,
                .stop = failure_               ? Stop::error
                        : samples_interrupted_ ? Stop::interrupted
                                               : stop,
                .default_budget = !setup_.run.has_budget(),
                .best = std::nullopt,
                .evaluations = ledger.evaluations + (sampler_ ? sampler_->evaluations() : 0),
                .iterations = ledger.iterations,
                .seconds = seconds(),
                .figures = {},
                .operators = engine_->uses(),
                .config = description_.config,
                .chosen = engine_->chosen(),
                .took_turns = std::ranges::any_of(engine_->stages(), &StageSpec::takes_turns),
                .set_by_operators = algorithm().set_by_operators()};
  result.counts_generations = plan_.counts_generations;
  result.has_islands = engine_->runs().size() > std::max<std::size_t>(engine_->stages().size(), 1);
  result.improvements = engine_->improvements();
  if (sampler_) std::ranges::fill(result.improvements, Improvements());  // lucky draws would only mislead
  add_verified(result, setup_, all_findings(), sampler_ ? sampler_->estimates() : std::vector<Assessment>());
  if (problem().traits().makes_calls) result.calls = calls().store().counts();
  if (is_in_step_ && result.calls) result.evaluations = std::max(result.evaluations, result.calls->calls);
  const bool ran_out = result.stop == Stop::evaluations || result.stop == Stop::iterations || result.stop == Stop::time;
  result.still_improving =
      ran_out && ledger.has_best != 0 && !plan_.ignores_target && 10 * ledger.stalled < ledger.iterations;
  try {
    result.figures = engine_->figures();
    result.read_as = describe_instance(problem());
  } catch (const std::exception&) {
    if (!result.failure) result.failure = std::current_exception();
  }
  return result;
}

Result Session::with_status(Result result) const {
  if (failure_) result.failure = failure_;
  result.status = status_of(result, problem(), plan_, engine_->totals().ending, engine_->run(0).tally());
  return result;
}

Result Session::best_so_far() const { return with_status(assemble_result()); }

Result Session::result() const {
  Result result = assemble_result();
  if (result.failure) std::rethrow_exception(result.failure);
  return with_status(std::move(result));
}

}  // namespace metaopt::host
