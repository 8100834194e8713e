// How a session is saved and restored.

#include "host/parallel/jobs.hpp"
#include "host/run/session.hpp"
#include "host/run/verification.hpp"

namespace metaopt::host {

void Session::archive_beside_engine(base::SectionArchive& archive) {
  double spent = seconds();
  archive.fields("seconds", spent);
  if (archive.loading()) seconds_ = spent;
  earlier_.archive(archive, problem());
  if (archive.loading() || problem().traits().makes_calls) archive.optional_fields(calls_section, calls());
}

base::Sections Session::save() {
  Findings shown = own_findings();
  earlier_.add_to(shown);
  earlier_.keep(problem(), shown, own_findings());
  earlier_.is_unverified = false;
  base::Sections state;
  base::SectionArchive saving = base::SectionArchive::saving_to(state);
  archive_beside_engine(saving);
  if (sampler_) saving.fields("samples", *sampler_);
  engine_->archive(saving);
  return state;
}

void Session::amend(base::Sections& saved, const Result& shown) {
  Findings findings = all_findings();
  Findings none{.front = findings.front};
  if (none.front) none.front->clear();
  if (shown.best) findings = {shown.best->valid ? shown.best->genome : nullptr, shown.best->score};
  // The result may point into what is kept so far.
  EarlierFindings kept = earlier_;
  kept.keep(problem(), findings, none);
  kept.is_unverified = shown.best ? !shown.best->verified : shown.front && !shown.front->is_verified();
  base::SectionArchive saving = base::SectionArchive::saving_to(saved);
  archive_beside_engine(saving);
  kept.archive(saving, problem());
}

void Session::restore(base::SectionArchive state, std::vector<CallRecord> journal,
                      const std::vector<std::string>& pinned) {
  for (const std::string& slot : pinned) engine_->pin(slot);
  archive_beside_engine(state);
  if (sampler_) state.optional_fields("samples", *sampler_);
  engine_->archive(state);
  state.require_all_read();
  const auto at_once = static_cast<double>(workers_for(problem(), *setup_.run.threads) * rank_count());
  for (const CallRecord& record : journal) seconds_ += record.seconds / at_once;  // spent since the save, at least
  calls().restore(std::move(journal));
  reserve_samples();
  stop_if_out_of_time();
  if (out_of_time_) return;  // it shows what it showed before
  Findings shown = own_findings();
  earlier_.add_to(shown);
  const Genome best = shown.genome != nullptr ? base::copy_genome(problem().encoding(), shown.genome) : Genome();
  if (shown.genome != nullptr) shown.genome = best.data();
  engine_->rollback();
  earlier_.keep(problem(), shown, own_findings());
}

bool Session::agrees_with_saved_best() const {
  if (earlier_.is_unverified || problem().traits().calls.told) return true;
  if (problem().traits().makes_calls) {
    const auto& [best, draws] = calls().leaders();
    return best.empty() || answers_alike(problem(), best.front(), draws.empty() ? nullptr : &draws.begin()->second);
  }
  try {
    return agrees_at_its_scale(result(), all_findings());
  } catch (const Disagreement&) {
    return false;
  }
}

}  // namespace metaopt::host
