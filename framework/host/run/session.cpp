#include "host/run/session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/services.hpp"
#include "host/evaluate/call_scope.hpp"
#include "host/run/archipelago.hpp"
#include "host/run/front_result.hpp"
#include "host/run/sequence.hpp"

namespace metaopt::host {

Session::Session(const Registry& registry, Options options, std::vector<std::string> others)
    : setup_(Setup::from(registry, std::move(options), std::move(others))) {
  if (recorder().policy().noisy && setup_.run.max_evaluations) {
    if (const std::uint64_t samples = recorder().policy().samples;
        samples >= *setup_.run.max_evaluations * 9 / 10 && samples > 0) {
      throw InputError(fmt::format("the model's {} samples of its result leave nothing of --max-evals {} for a search",
                                   samples, *setup_.run.max_evaluations));
    }
    setup_.run.reserved_evaluations =
        SamplingPlan::within(*setup_.run.max_evaluations, recorder().policy().samples).total();
  }
  // Only a prepared algorithm knows its settings, and whether it is to run as islands or in stages.
  auto single = std::make_unique<SingleRun>(setup_, signals_, *setup_.run.threads);
  description_.emplace(setup_, *single);
  const abi::Islands* island = single->algorithm().object().as<abi::Islands>();
  const abi::Islands::Layout layout = island != nullptr ? island->layout() : abi::Islands::Layout();
  if (const std::vector<StageSpec> stages = stages_of(setup_, *single); !stages.empty()) {
    single.reset();
    auto sequence = std::make_unique<Sequence>(setup_, signals_, stages);
    description_->add_stages(sequence->specs(), sequence->budget(), sequence->inner_files());
    sequence->share_with_ranks(settings());
    engine_ = std::move(sequence);
  } else if (layout.islands > 1) {
    single.reset();
    engine_ = std::make_unique<Archipelago>(setup_, signals_, layout, description_->budget(), settings());
  } else {
    single->share_with_ranks(settings());
    engine_ = std::move(single);
  }
}

double Session::time_left() const {
  return setup_.run.time_limit.value_or(infinity) * (recorder().policy().noisy ? noisy_search_share : 1) - seconds_;
}

void Session::stop_if_out_of_time() {
  out_of_time_ = seconds_ > 0 && time_left() <= 0;
  if (out_of_time_) signals_.request_stop();
}

void Session::work(const std::function<void()>& steps) {
  const base::Clock::time_point start = base::Clock::now();
  const double earlier = seconds_;
  is_working_ = true;
  const std::unique_ptr<bool, void (*)(bool*)> until_done(&is_working_, [](bool* flag) { *flag = false; });
  try {
    steps();
  } catch (const CallStopped&) {
    stopped_in_call_ = true;
    seconds_ = earlier + base::seconds_since(start);
    signals_.request_stop();
    engine_->salvage();
  } catch (...) {
    failure_ = std::current_exception();
    seconds_ = earlier + base::seconds_since(start);
    signals_.request_stop();
    engine_->salvage();
    throw;
  }
}

bool Session::step(std::uint64_t iterations) {
  if (over()) return false;
  if (setup_.run.time_limit && !step_alarm_) step_alarm_.emplace(signals_, infinity, infinity);
  const base::Clock::time_point start = base::Clock::now();
  if (step_alarm_) step_alarm_->reset(time_left());
  const std::uint64_t now = engine_->totals().iterations;
  const double earlier = seconds_;
  work([&] { engine_->advance(now + std::min(iterations, unlimited - now)); });
  if (step_alarm_) step_alarm_->reset(infinity);
  seconds_ = earlier + base::seconds_since(start);
  stop_if_out_of_time();
  if (over()) conclude();
  return !over();
}

void Session::run(double tick, const std::function<void()>& between_steps, const StopFlag* outer_stop) {
  const base::Clock::time_point start = base::Clock::now();
  const double earlier = seconds_;
  if (out_of_time_) return conclude();
  Alarm alarm(signals_, time_left(), tick, outer_stop);
  // Even a run with no time at all starts, so that it has something to show.
  work([&] {
    for (bool first = true; !engine_->finished() && (first || !signals_.stop); first = false) {
      engine_->advance(unlimited);
      seconds_ = earlier + base::seconds_since(start);
      if (between_steps && !over()) between_steps();
      alarm.go_on();
      seconds_ = earlier + base::seconds_since(start);
    }
  });
  out_of_time_ = alarm.expired();
  conclude();
}

void Session::conclude() {
  CallRecorder& calls = recorder();
  if (!calls.has_calls() || sampled_) return;
  const bool is_interrupted = !engine_->finished() && !out_of_time_;
  if (calls.was_serial() && calls.counts().calls > 4 * std::uint64_t{calls.policy().workers} &&
      calls.policy().workers > 1) {
    base::warn("the calls were made one at a time; surrogate, ga, de, cmaes and random can use all workers");
  }
  work([&] {
    if (!is_interrupted) calls.require_success();
    if (calls.leaders().empty()) return;
    // A walk may not yet have offered the best of the moves that it was weighing.
    const CallRecord& best = calls.leaders().front();
    if (best.score < engine_->totals().best) unfinished_.keep(problem(), best.genome.data(), best.score);
    if (calls.policy().noisy && !is_interrupted) sample_noisy_result();
  });
}

void Session::sample_noisy_result() {
  const base::Clock::time_point start = base::Clock::now();
  const std::uint64_t searched = std::max<std::uint64_t>(engine_->totals().evaluations, 1);
  const double time_for_samples = setup_.run.time_limit.value_or(infinity) - seconds_;
  const double calls_a_second = static_cast<double>(searched) / std::max(seconds_, 1e-9);
  const SamplingPlan plan = SamplingPlan::after(searched, setup_.run.max_evaluations.value_or(unlimited),
                                                time_for_samples * calls_a_second, recorder().policy().samples);
  Signals own;
  if (time_for_samples <= 0) own.request_stop();
  const Alarm alarm(own, time_for_samples, infinity, &stop_requested_);
  const std::uint64_t counted = 0;
  const CallScope scope(Rng(*setup_.run.seed).fork(unlimited).fork(searched), counted, own.stop);
  const std::size_t workers =
      recorder().is_slow() || recorder().policy().expensive ? workers_for(problem(), *setup_.run.threads) : 1;
  const std::optional<Options> rank_settings = settings();
  recorder().end_search();
  const CallBatch batch{recorder(), workers, rank_settings};
  std::optional<Front> front = has_front() ? std::optional(front_so_far()) : std::nullopt;
  sampled_ = front && front->size() > 0
                 ? sample_front(problem(), batch, plan, std::move(*front), setup_.run.front.shown())
                 : sample_result(problem(), batch, plan);
  samples_interrupted_ = own.stop && (interrupted() || stop_requested_);
  seconds_ += base::seconds_since(start);
}

Progress Session::progress() const {
  const abi::Ledger ledger = engine_->totals();
  Progress now{ledger.iterations, ledger.evaluations, seconds_, {}};
  if (ledger.has_best != 0 && !has_front()) {
    now.objective = problem().objective(ledger.best.cost);
    now.violation = ledger.best.violation;
  }
  return now;
}

double Session::share_done() const {
  const abi::Ledger ledger = engine_->totals();
  const Budget& budget = description_->budget();
  double share = engine_->share_done().value_or(0);
  const auto consider = [&](double used, double limit) {
    share = std::max(share, std::min(1.0, used / std::max(limit, 1e-9)));
  };
  for (const auto& [used, limit] :
       {std::pair(ledger.evaluations, budget.evaluations), std::pair(ledger.iterations, budget.iterations)}) {
    if (limit != unlimited) consider(static_cast<double>(used), static_cast<double>(limit));
  }
  if (setup_.run.time_limit) consider(seconds_, *setup_.run.time_limit);
  return share;
}

std::optional<Verification> Session::verified_best() const {
  if (recorder().has_calls() && recorder().leaders().empty()) return std::nullopt;
  if (sampled_ && sampled_->winner.samples > 0) return verify(setup_.problem, sampled_->winner);
  if (recorder().policy().noisy) {
    const CallRecord& draw = recorder().leaders().front();
    return verify(setup_.problem, luckiest_ = {draw.genome, draw.score, draw.outputs});
  }
  if (is_working_ && recorder().policy().expensive) {  // the algorithm may not yet have handed its best over
    const CallRecord& best = recorder().leaders().front();
    return verify(setup_.problem, best.genome.data(), best.score);
  }
  if (unfinished_.is_shown_for(*engine_) || (failure_ && unfinished_.beats(engine_->totals()))) {
    return verify(setup_.problem, unfinished_.genome(), unfinished_.score());
  }
  const abi::Ledger ledger = engine_->totals();
  if (ledger.has_best == 0 || (recorder().has_calls() && ledger.best == Score::worst())) return std::nullopt;
  return verify(setup_.problem, engine_->best_genome(), ledger.best);
}

Front Session::front_so_far() const {
  const bool has_ended = engine_->finished().has_value();
  Front front(problem(), setup_.run.front.shown());
  engine_->add_to_front(front, has_ended);
  if (has_ended || recorder().policy().noisy) return front;
  // A resumed run may not yet have come to all the calls in its journal.
  std::vector<double> costs(problem().view<abi::Objectives>()->objective_count);
  for (const CallRecord& record : recorder().records()) {
    if (record.score.violation > 0) continue;
    problem().view<abi::Objectives>()->write_costs(record.outputs.data(), costs.data());
    if (fronts::is_finite(costs)) front.add(record.genome.data(), costs);
  }
  return front;
}

void Session::add_best(Result& result) const {
  if (const std::optional<Verification> verification = verified_best()) {
    result.best = verification->assessment;
    result.failure = verification->fault;
  }
}

void Session::add_front(Result& result) const {
  const bool has_samples = sampled_ && !sampled_->points.empty();
  result.front = has_samples ? sampled_front(setup_, sampled_->points, result.failure)
                             : verified_front(setup_, front_so_far(), result.failure);
  if (!result.front->points.empty()) return;
  const std::optional<Verification> miss =
      has_samples ? verify(setup_.problem, *std::ranges::min_element(sampled_->points, std::less(), &Estimate::score))
                  : verified_best();
  if (!miss) return;
  if (miss->assessment.feasible && sampled_) {  // though each single draw was not
    result.front = sampled_front(setup_, {sampled_->winner}, result.failure);
    return;
  }
  result.front->nearest_miss = miss->assessment;
  result.failure = miss->fault;
}

Result Session::assemble_result() const {
  const abi::Ledger ledger = engine_->totals();
  const Stop stop = engine_->finished().value_or(out_of_time_ ? Stop::time : Stop::interrupted);
  Result result{.problem = setup_.problem.component().listing->name(),
                .algorithm = setup_.algorithm.name(),
                .seed = *setup_.run.seed,
                .stop = failure_               ? Stop::error
                        : samples_interrupted_ ? Stop::interrupted
                                               : stop,
                .default_budget = !setup_.run.has_budget(),
                .best = std::nullopt,
                .evaluations = ledger.evaluations,
                .iterations = ledger.iterations,
                .seconds = seconds_,
                .figures = {},
                .operators = engine_->uses(),
                .config = description_->config(),
                .chosen = engine_->chosen(),
                .set_by_operators = set_by_operators()};
  if (recorder().has_calls()) result.calls = recorder().counts();
  if (sampled_) result.evaluations += sampled_->evaluations;
  if (stopped_in_call_ || (is_working_ && result.calls))
    result.evaluations = std::max(result.evaluations, result.calls->calls);
  const bool ran_out = result.stop == Stop::evaluations || result.stop == Stop::iterations || result.stop == Stop::time;
  result.still_improving = ran_out && ledger.has_best != 0 && !description_->plan().ignores_target &&
                           10 * ledger.stalled < ledger.iterations;
  has_front() ? add_front(result) : add_best(result);
  try {
    result.figures = engine_->figures();
    result.read_as = describe_instance(problem());
  } catch (const std::exception&) {
    if (!result.failure) result.failure = std::current_exception();
  }
  return result;
}

Result Session::best_so_far() const {
  Result result = assemble_result();
  if (failure_) result.failure = failure_;
  result.status = status_of(result, problem(), description_->plan(), engine_->totals().ending, engine_->counted());
  return result;
}

Result Session::result() const {
  Result result = assemble_result();
  if (result.failure) std::rethrow_exception(result.failure);
  result.failure = failure_;
  result.status = status_of(result, problem(), description_->plan(), engine_->totals().ending, engine_->counted());
  return result;
}

bool Session::agrees_with_saved_best() const {
  if (unfinished_.after_failure()) return true;
  const std::optional<Verification> verification = verified_best();
  if (!verification || !verification->fault) return true;
  if (verification->assessment.valid && !verification->disagrees) std::rethrow_exception(verification->fault);
  return false;
}

void Session::archive_beside_engine(base::SectionArchive& archive) {
  archive.fields("seconds", seconds_);
  unfinished_.archive(archive);
  if (archive.loading() || recorder().is_recording()) archive.optional_fields(calls_section, recorder());
}

void Session::archive(base::SectionArchive& archive) {
  archive_beside_engine(archive);
  engine_->archive(archive);
}

void Session::amend(base::Sections& earlier) {
  if (const abi::Ledger ledger = engine_->totals(); ledger.has_best != 0 && !unfinished_.beats(ledger)) {
    unfinished_.keep(problem(), engine_->best_genome(), ledger.best);
  }
  base::SectionArchive saving = base::SectionArchive::saving_to(earlier);
  archive_beside_engine(saving);
}

base::Sections Session::save() {
  unfinished_.drop_if_matched(engine_->totals());
  base::Sections state;
  base::SectionArchive saving = base::SectionArchive::saving_to(state);
  archive(saving);
  return state;
}

void Session::restore(base::SectionArchive state, const std::vector<std::string>& pinned) {
  for (const std::string& slot : pinned) engine_->pin(slot);
  archive(state);
  state.require_all_read();
  stop_if_out_of_time();
  if (out_of_time_) return;  // it shows what it showed before
  if (const abi::Ledger ledger = engine_->totals(); ledger.has_best != 0 && !unfinished_.beats(ledger)) {
    unfinished_.keep(problem(), engine_->best_genome(), ledger.best);
  }
  engine_->rewind();
  unfinished_.drop_if_matched(engine_->totals());
}

}  // namespace metaopt::host
