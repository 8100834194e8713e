#pragma once

#include <optional>
#include <string>

#include "replay/front_recording.hpp"
#include "replay/log.hpp"
#include "replay/story.hpp"

namespace metaopt::replay {

/// A run's --log and --report. Either path may be empty.
class Outputs final : public host::Listener {
 public:
  /// Before the session's first step.
  Outputs(const host::Session& session, const std::string& log_path, std::string page_path);

  /// Whether the run needs to be traced.
  [[nodiscard]] bool wanted() const { return log_ || !page_path_.empty(); }
  void on_stage(const host::HeardStage& stage) override;
  void on_event(const Event& event, const abi::Ledger& ledger) override;
  void on_front_point(const void* genome, fronts::Point costs, const abi::Ledger& ledger) override;
  abi::Narration* narration() override { return story_ ? story_->narration() : nullptr; }

  /// A problem's counter has no steps, and tracing must not replace it. So after such a count this records the opening
  /// of a plain search, and says so.
  void illustrate_count(const host::Result& result);
  // Each throws a std::system_error if it cannot write.
  void finish_log(const host::Result& result);
  void write_page(const host::Result& result) const;

 private:
  const host::Session& session_;
  std::string page_path_;
  std::optional<Log> log_;
  std::optional<Story> story_;
  std::optional<FrontRecording> front_recording_;  ///< in its place, with several objectives
  bool heard_ = false;
};

}  // namespace metaopt::replay
