#include "host/run/session.hpp"

#include <algorithm>

#include "host/run/archipelago.hpp"
#include "host/run/sequence.hpp"

namespace metaopt::host {

Session::Session(const Registry& registry, Options options, std::vector<std::string> others)
    : setup_(Setup::from(registry, std::move(options), std::move(others))) {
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

void Session::stop_if_out_of_time() {
  out_of_time_ = seconds_ > 0 && time_left() <= 0;
  if (out_of_time_) signals_.request_stop();
}

void Session::work(const std::function<void()>& steps) {
  const base::Clock::time_point start = base::Clock::now();
  const double earlier = seconds_;
  try {
    steps();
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
  work([&] { engine_->advance(now + std::min(iterations, unlimited - now)); });
  if (step_alarm_) step_alarm_->reset(infinity);
  seconds_ += base::seconds_since(start);
  stop_if_out_of_time();
  return !over();
}

void Session::run(double tick, const std::function<void()>& between_steps, const StopFlag* outer_stop) {
  const base::Clock::time_point start = base::Clock::now();
  const double earlier = seconds_;
  if (out_of_time_) return;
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
}

Progress Session::progress() const {
  const abi::Ledger ledger = engine_->totals();
  Progress now{ledger.iterations, ledger.evaluations, seconds_, {}, engine_->share_counted()};
  if (ledger.has_best != 0) {
    now.objective = problem().objective(ledger.best.cost);
    now.violation = ledger.best.violation;
  }
  const Budget& budget = description_->budget();
  const auto consider = [&](double used, double limit) {
    now.share_done = std::max(now.share_done.value_or(0), std::min(1.0, used / std::max(limit, 1e-9)));
  };
  for (const auto& [used, limit] :
       {std::pair(ledger.evaluations, budget.evaluations), std::pair(ledger.iterations, budget.iterations)}) {
    if (limit != unlimited) consider(static_cast<double>(used), static_cast<double>(limit));
  }
  if (setup_.run.time_limit) consider(seconds_, *setup_.run.time_limit);
  return now;
}

std::optional<Verification> Session::verified_best() const {
  if (unfinished_.is_shown_for(*engine_) || (failure_ && unfinished_.beats(engine_->totals()))) {
    return verify(setup_.problem, unfinished_.genome(), unfinished_.score());
  }
  const abi::Ledger ledger = engine_->totals();
  if (ledger.has_best == 0) return std::nullopt;
  return verify(setup_.problem, engine_->best_genome(), ledger.best);
}

Result Session::assemble_result() const {
  const abi::Ledger ledger = engine_->totals();
  const Stop stop = engine_->finished().value_or(out_of_time_ ? Stop::time : Stop::interrupted);
  Result result{.problem = setup_.problem.component().listing->name(),
                .algorithm = setup_.algorithm.name(),
                .seed = *setup_.run.seed,
                .stop = failure_ ? Stop::error : stop,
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
  const bool ran_out = result.stop == Stop::evaluations || result.stop == Stop::iterations || result.stop == Stop::time;
  result.still_improving = ran_out && ledger.has_best != 0 && !description_->plan().ignores_target &&
                           10 * ledger.stalled < ledger.iterations;
  if (const std::optional<Verification> verification = verified_best()) {
    result.best = verification->assessment;
    result.failure = verification->fault;
  }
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

void Session::archive(base::SectionArchive& archive) {
  archive.fields("seconds", seconds_);
  unfinished_.archive(archive);
  engine_->archive(archive);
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
