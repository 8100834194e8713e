#pragma once

#include <map>
#include <string>
#include <vector>

#include "replay/recording.hpp"

namespace metaopt::replay {

/// Listens to a traced run. It has a recording of each stage, and the course of the whole.
class Story final : public host::Listener {
 public:
  struct Stage {
    Stage(const host::Session& session, const host::HeardStage& heard, std::size_t most_bytes, Recording::Detail detail)
        : spec(heard.spec), recording(session, heard, most_bytes, detail) {}

    std::string spec;
    Recording recording;
  };

  struct Border {
    std::uint64_t evaluations = 0;
    std::size_t stage = 0;  ///< that goes to work
  };

  /// Its trace is to take at most `most_bytes` inside a page.
  Story(const host::Session& session, std::size_t most_bytes, Recording::Detail detail = Recording::Detail::all)
      : session_(session), most_bytes_(most_bytes), detail_(detail) {}

  void on_stage(const host::HeardStage& heard) override {
    constexpr std::size_t least_bytes = 20'000;
    const std::size_t bytes = std::max(heard.count > 1 ? most_bytes_ * 9 / 10 / heard.count : most_bytes_, least_bytes);
    present_ = &stages_.try_emplace(heard.index, session_, heard, bytes, detail_).first->second.recording;
    present_->begin_turn(heard);
    if (borders_.empty() || borders_.back().stage != heard.index)
      borders_.push_back({heard.totals.evaluations, heard.index});
  }

  void on_event(const Event& event, const abi::Ledger& ledger) override {
    const std::uint64_t steps = present_->steps();
    present_->on_event(event, ledger);
    if (present_->steps() == steps || !present_->latest().improves) return;
    CurvePoint point = present_->latest();
    point.step = ++improvements_;
    records_.offer(false, [&] { return point; });
  }

  abi::Narration* narration() override { return present_; }
  /// Adds a sentence for the reader.
  void add_note(const std::string& text) { notes_.push_back(text); }

  /// Those that have gone to work, by their index.
  [[nodiscard]] const std::map<std::size_t, Stage>& stages() const { return stages_; }
  [[nodiscard]] const std::vector<Border>& borders() const { return borders_; }
  /// A sample of the steps that have improved the best.
  [[nodiscard]] std::vector<const CurvePoint*> records() const { return records_.pick(most_records); }
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

 private:
  static constexpr std::size_t most_records = 1000;

  const host::Session& session_;
  std::size_t most_bytes_;
  Recording::Detail detail_;
  std::map<std::size_t, Stage> stages_;
  Recording* present_ = nullptr;
  std::vector<Border> borders_;
  BoundedSample<CurvePoint> records_{most_records};
  std::uint64_t improvements_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace metaopt::replay
