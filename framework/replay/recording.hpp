#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/run/session.hpp"
#include "replay/bounded_sample.hpp"
#include "replay/event_describer.hpp"
#include "replay/frame.hpp"

namespace metaopt::replay {

/// Keeps a sample of one stage's steps, in bounded memory.
class Recording final : public abi::Narration {
 public:
  static constexpr std::size_t most_frames = 6000;
  static constexpr std::size_t most_points = 2500;

  enum class Detail { all, captions };  ///< the latter without populations and tabu lists

  /// Before the stage's first step. Its trace is to take at most `most_bytes`, of 20,000 or more, inside a page.
  Recording(const host::Session& session, const host::HeardStage& stage, std::size_t most_bytes, Detail detail);

  /// The stage goes to work, or does so again.
  void begin_turn(const host::HeardStage& stage);
  void on_event(const Event& event, const abi::Ledger& ledger);

  [[nodiscard]] const abi::Problem& problem() const { return problem_; }
  [[nodiscard]] const EventDescriber& describer() const { return describer_; }
  [[nodiscard]] std::size_t most_bytes() const { return most_bytes_; }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  /// At most so many of the kept steps, in order.
  [[nodiscard]] std::vector<const Frame*> frames(std::size_t count) const;
  /// A sample of the steps, which ends with the latest. Empty for a tree search.
  [[nodiscard]] std::vector<CurvePoint> curve() const;
  [[nodiscard]] const CurvePoint& latest() const { return latest_; }
  /// The best score that the steps have shown, or that was known before them.
  [[nodiscard]] Score best() const { return best_; }
  [[nodiscard]] const std::optional<TreeCounts>& tree_counts() const { return tree_counts_; }
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  void remark(const char* text) override { remark_ = text; }
  void rebuilt(const std::uint32_t* positions, std::size_t count) override {
    rebuilt_.assign(positions, positions + count);
  }
  void resumed(const Choice* path, std::size_t depth) override { describer_.resume_at({path, depth}); }
  void refused(const Refusal& refusal) override;
  void temperature(double temperature) override { temperature_ = temperature; }
  void tabu(std::uint64_t tenure) override {
    if (detail_ == Detail::all) (tabu_ ? *tabu_ : tabu_.emplace()).expect(tenure);
  }
  void tabu_cleared() override {
    if (tabu_) tabu_.emplace();
  }
  void selecting(const abi::Portfolio& selections, std::size_t member, const double* fitness, std::size_t size,
                 std::size_t pool_size, Rng rng) override {
    breeding_.selecting(selections, member, {fitness, size}, pool_size, rng);
  }
  void culled(const std::uint32_t* individuals, std::size_t count) override { breeding_.culled({individuals, count}); }
  void refilled(const std::uint32_t* individuals, std::size_t count) override {
    breeding_.refilled({individuals, count});
  }
  void elite(const std::uint32_t* individuals, std::size_t count) override { breeding_.elite({individuals, count}); }
  [[nodiscard]] std::size_t matings_wanted() const override { return breeding_.matings_wanted(); }
  void bred(const abi::Narration::Breeding& breeding) override { breeding_.bred(breeding); }
  void survivors(const std::uint32_t* survivors, std::size_t count) override {
    breeding_.survivors({survivors, count});
  }

  [[nodiscard]] bool changes_nothing(const Event& event) const;
  void count_in_tree(const Event& event);
  [[nodiscard]] CurvePoint point_of(const Event& event, const abi::Ledger& ledger);
  [[nodiscard]] CurvePoint measured(const Event& event) const;
  [[nodiscard]] Frame frame_of(const Event& event) const;
  [[nodiscard]] Frame frame_of(const Refusal& refusal) const;
  /// ": load[2] fails by 3". Empty unless a model can say so without another call.
  [[nodiscard]] std::string broken_rules(const void* genome, Score score) const;
  /// The remark on a move from the walk's present score to this one.
  [[nodiscard]] std::string comments_on(Score after) const;
  [[nodiscard]] Genome copy_of(const void* genome) const;
  /// Its capacity depends on the first step, whose frame takes about `extra_bytes` beyond its genomes.
  BoundedSample<Frame>& kept_frames(std::size_t extra_bytes);

  const abi::Problem& problem_;
  host::Calls& calls_;
  std::size_t stages_;
  std::size_t most_bytes_;
  Detail detail_;
  bool keeps_genomes_;
  EventDescriber describer_;
  BreedingRecorder breeding_;
  std::optional<BoundedSample<Frame>> frames_;
  BoundedSample<CurvePoint> curve_;

  std::uint64_t steps_ = 0;
  std::uint64_t idle_moves_ = 0;
  CurvePoint latest_;
  std::uint64_t evaluations_of_others_ = 0;
  Score best_ = Score::worst();
  abi::Ledger last_ledger_;  ///< of the latest event
  std::optional<Score> walk_score_;
  std::optional<TreeCounts> tree_counts_;
  std::string remark_;
  std::vector<std::uint32_t> rebuilt_;
  double temperature_ = absent;
  std::optional<TabuList> tabu_;
};

}  // namespace metaopt::replay
