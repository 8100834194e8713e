#include "replay/outputs.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/services.hpp"
#include "replay/front_trace.hpp"
#include "replay/page.hpp"
#include "replay/trace.hpp"
#include "report/text.hpp"

namespace metaopt::replay {
namespace {

/// Leaves room for the player and the settings in a page of 5 MB.
constexpr std::size_t trace_bytes = 4'800'000;
constexpr std::uint64_t illustrated_choices = 20'000;

}  // namespace

Outputs::Outputs(const host::Session& session, const std::string& log_path, std::string page_path)
    : session_(session), page_path_(std::move(page_path)) {
  if (!log_path.empty()) log_.emplace(session, log_path);
  if (page_path_.empty()) return;
  if (abi::front_objectives(session.problem()) != nullptr) {
    front_recording_.emplace(session);
  } else {
    story_.emplace(session, trace_bytes);
  }
}

void Outputs::on_front_point(const void* genome, fronts::Point costs, const abi::Ledger& ledger) {
  if (log_) log_->on_front_point(genome, costs, ledger);
  if (front_recording_) front_recording_->on_front_point(genome, costs, ledger);
}

void Outputs::on_stage(const host::HeardStage& stage) {
  if (log_) log_->on_stage(stage);
  if (story_) story_->on_stage(stage);
}

void Outputs::on_event(const Event& event, const abi::Ledger& ledger) {
  heard_ = true;
  if (log_) log_->on_event(event, ledger);
  if (story_) story_->on_event(event, ledger);
}

void Outputs::illustrate_count(const host::Result& result) {
  const auto is_count = [](const base::Field& figure) { return figure.name == "count"; };
  const auto is_partial = [](const base::Field& figure) { return figure.name == "partial_count"; };
  const bool counted = std::ranges::any_of(result.figures, is_count) || std::ranges::any_of(result.figures, is_partial);
  if (!wanted() || heard_ || result.front || !counted || result.stop == host::Stop::interrupted || result.failure)
    return;

  host::Options settings = session_.settings_of_search();
  host::take_all(settings, "init-file");
  settings.push_back({"max-evals", std::to_string(illustrated_choices)});
  std::optional<host::Session> plain;
  try {
    plain.emplace(session_.setup().registry, settings);
  } catch (const InputError& error) {  // such as an instance that came through a pipe
    base::warn(fmt::format("there are no steps to show beside the count: {}", error.what()));
    return;
  }
  const std::string remark = fmt::format(
      "The count comes from the problem's own counter, which has no steps to show. The steps are those of a second, "
      "plain search, up to {} choices tried.",
      report::grouped(illustrated_choices));
  if (log_) log_->remark(remark);
  if (story_) story_->add_note(remark);
  plain->listen(this, true);
  plain->run();
}

void Outputs::finish_log(const host::Result& result) {
  if (log_) log_->finish(result);
}

void Outputs::write_page(const host::Result& result) const {
  if (page_path_.empty()) return;
  const std::string html = replay_html(
      result, story_ ? trace_json(*story_, result)
                     : front_trace_json(session_.problem(), *front_recording_, result, trace_bytes / 4 * 3));
  base::write_file(page_path_, [&](std::FILE* file) { base::put(file, html); });
}

}  // namespace metaopt::replay
