#pragma once

#include "host/run/staged.hpp"

namespace metaopt::host {

/// Stages one after another. Each starts from the best genome so far.
class Sequence final : public Staged {
 public:
  Sequence(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> chooser,
           const std::vector<StageSpec>& specs);

  [[nodiscard]] std::vector<std::string> chosen() const override;
  [[nodiscard]] Budget budget() const override;
  void limit(const Budget& whole) override;
  void advance(std::uint64_t until) override;
  [[nodiscard]] std::optional<Stop> finished() const override;
  [[nodiscard]] abi::Ledger totals() const override;

 private:
  [[nodiscard]] std::size_t stages_begun() const override { return current_ + 1; }
  [[nodiscard]] std::uint64_t iterations_before(std::size_t place) const override;
  [[nodiscard]] abi::Ledger spent_before(std::size_t stage) const;

  std::vector<Budget> budgets_;  ///< of each stage, if the whole leaves it that much
};

}  // namespace metaopt::host
