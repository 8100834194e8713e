#pragma once

#include <memory>
#include <vector>

#include "host/run/single_run.hpp"

namespace metaopt::host {

/// What a session steps. This one is a single run; those that derive from it are islands, or stages.
class Engine {
 public:
  explicit Engine(std::unique_ptr<SingleRun> first) { runs_.push_back(std::move(first)); }
  virtual ~Engine() = default;

  /// The run of the algorithm that the user has named.
  [[nodiscard]] virtual const SingleRun& named() const { return run(0); }
  using Runs = std::span<const std::shared_ptr<SingleRun>>;
  /// Every island of every stage.
  [[nodiscard]] Runs runs() const { return runs_; }
  [[nodiscard]] SingleRun& run(std::size_t place) const { return *runs_.at(place); }
  /// With every setting, so that a resumed run has the same stages.
  [[nodiscard]] virtual std::vector<StageSpec> stages() const { return {}; }
  /// The SPECs of the stages that have begun.
  [[nodiscard]] virtual std::vector<std::string> chosen() const { return {}; }
  /// The user's, or else the default.
  [[nodiscard]] virtual Budget budget() const { return run(0).budget; }
  virtual void limit(const Budget& whole) { run(0).budget = whole; }

  /// Of several islands, the first is heard.
  virtual void listen(Listener* listener, bool trace_events);
  /// Works until iteration `until`, a pause or the end. The first call starts the algorithm.
  virtual void advance(std::uint64_t until) { run(0).advance(until); }
  /// Why it is over, if it is; the clock and interrupts are the session's concern.
  [[nodiscard]] virtual std::optional<Stop> finished() const { return run(0).finished(); }
  /// Of one algorithm: whether each of its islands has come so far, or has ended.
  [[nodiscard]] bool at(std::uint64_t iteration) const;
  /// After an exception has left `advance`: gathers the best that anything had found. It can then only be read.
  void salvage();

  [[nodiscard]] virtual abi::Ledger totals() const;
  void add_to(Findings& findings) const;
  [[nodiscard]] virtual base::Record figures() const { return run(leading()).figures(); }
  [[nodiscard]] std::vector<OperatorUse> uses() const;
  /// Of each island, or of the one run.
  [[nodiscard]] std::vector<Improvements> improvements() const;
  /// How far a search that ends by itself has come, if it can tell.
  [[nodiscard]] virtual std::optional<double> share_done() const {
    return runs_.size() == 1 ? run(0).share_done() : std::nullopt;
  }

  /// Changes the operators of one slot from now on.
  virtual void swap(const std::string& slot, const std::string& operators);
  /// Of every island and stage.
  [[nodiscard]] std::vector<Portfolio*> all_slots() const;
  /// Before loading: this slot keeps its present operators. That of --repair is "run.repair".
  void pin(const std::string& slot);
  virtual void archive(base::SectionArchive& archive);
  /// After loading: takes back the work of an abandoned iteration, if the budget leaves room to do it again.
  virtual void rollback();

 protected:
  [[nodiscard]] virtual Runs begun() const { return runs_; }
  /// The iterations that were over when this run began.
  [[nodiscard]] virtual std::uint64_t iterations_before(std::size_t /*index*/) const { return 0; }
  /// The run that first found the best score.
  [[nodiscard]] std::size_t leading() const;

  std::vector<std::shared_ptr<SingleRun>> runs_;

 private:
  [[nodiscard]] std::uint64_t last_progress_of(std::size_t index) const;
};

}  // namespace metaopt::host
