#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <metaopt/abi/problem.hpp>

namespace metaopt::abi {

/// Found on a State that scores any change of the genes, whatever move has made it. The genome is in the SDK's
/// encodings. Some genes may follow from others: the state sets those itself, and ignores changes to them.
struct Changes : Extensible {
  static constexpr auto id = "changes/1";

  struct Change {
    std::uint32_t position = 0;
    double gene = 0;
  };

  /// What is added to the violation of one constraint. A constraint may come several times.
  struct Shift {
    std::uint32_t constraint = 0;
    double amount = 0;
  };

  /// Valid until the next trial.
  struct Trial {
    Score score;
    std::span<const Shift> shifts;
    std::uint32_t work = 0;  ///< in proportion to the time that it took; 0 if it changes nothing
  };

  /// Each trial forgets the one before, unless that was kept.
  virtual Trial try_changes(std::span<const Change> changes) = 0;
  /// The state has moves of its own too, of so many kinds. They aim at the broken constraints.
  [[nodiscard]] virtual std::size_t move_kinds() const = 0;
  virtual Trial try_move(std::size_t kind, Rng& rng) = 0;

  /// Writes the genes that the trial has changed, or after `reset` those that follow from others.
  virtual Positions write(void* genome) = 0;
  virtual void keep() = 0;
  /// Of each constraint, as last kept. Their sum is the score's violation.
  [[nodiscard]] virtual std::span<const double> violations() const = 0;
  /// The constraints whose violation is above 0.
  [[nodiscard]] virtual std::span<const std::uint32_t> broken() const = 0;

 protected:
  ~Changes() = default;
};

}  // namespace metaopt::abi
