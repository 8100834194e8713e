#pragma once

#include "base/bytes.hpp"
#include "host/run/engine.hpp"

namespace metaopt::host {

/// What another rank needs to take an island to its next meeting.
struct IslandJob {
  static constexpr auto kind = "island";

  void archive(Archive& archive) {
    archive(index, until, share, share_of_time, state);
    base::archive_text(archive, stage);
  }

  std::uint64_t index = 0;
  std::uint64_t until = 0;
  Budget share = {};
  double share_of_time = 0;
  base::Sections state = {};
  std::string stage = {};  ///< its SPEC, unless it runs the algorithm that the user has named
};

/// Copies of one algorithm that work apart, and meet at fixed iterations. Between two meetings no island hears of
/// another, so it does not matter which thread or rank runs it, or how fast.
class Archipelago : public Engine {
 public:
  [[nodiscard]] Budget budget() const override { return budget_; }
  void limit(const Budget& whole) override;
  void advance(std::uint64_t until) override;
  void archive(base::SectionArchive& archive) override;

 protected:
  /// `first` has been made from `spec` and `given`.
  Archipelago(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> first, const AlgorithmSpec& spec,
              std::optional<Budget> given);

  [[nodiscard]] virtual std::uint64_t meeting() const = 0;
  /// False if a pause or a stop came first. The next call then goes on from there.
  virtual bool meet() = 0;

  const Setup& setup_;
  Signals& signals_;
  abi::Islands::Layout layout_;
  Budget budget_;
  std::uint64_t met_at_ = 0;

 private:
  void run_to(std::uint64_t iteration);

  std::string stage_;
  double seconds_each_ = infinity;  ///< for an iteration of an island, lately
};

}  // namespace metaopt::host
