#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <metaopt/abi/operators.hpp>

// The kinds of operator for the other steps of an algorithm. Their ids differ from those that authors have been told to
// give their own kinds, such as "acceptance/1".

namespace metaopt {

/// What an acceptance rule decides on. The costs are finite and include any penalty for violations. Less is better.
struct AcceptanceStep {
  double now = 0;
  double after = 0;
  double best = 0;           ///< of the run so far
  std::uint64_t memory = 1;  ///< for a rule that looks back: how many steps the algorithm advises
};

/// What a strategy of differential evolution makes a mutant from. An individual is its numeric genes, as doubles.
struct Donors {
  [[nodiscard]] std::size_t size() const { return members.size(); }
  std::span<const double> operator[](std::size_t individual) const { return {members[individual], length}; }
  /// The last individual that was beaten in this place.
  [[nodiscard]] std::span<const double> replaced(std::size_t individual) const {
    return {replaced_members[individual], length};
  }

  /// Random individuals that differ from the target, and from each other as far as there are enough.
  template <std::size_t Count>
  std::array<std::size_t, Count> others(Rng& rng) const {
    std::array<std::size_t, Count> drawn{};
    for (std::size_t i = 0; i < Count; ++i) {
      const auto earlier = std::span(drawn).first(i + 1 < size() ? i : 0);
      do {
        drawn[i] = rng.below(size());
      } while (drawn[i] == target || std::ranges::count(earlier, drawn[i]) > 0);
    }
    return drawn;
  }

  std::size_t target = 0;                  ///< the individual that the trial will compete with
  double weight = 0;                       ///< of a difference; F in the literature
  std::span<const std::uint32_t> leaders;  ///< the best fifth and at least two, the best first
  std::size_t length = 0;
  std::span<const double* const> members;
  std::span<const double* const> replaced_members;
};

namespace abi {

struct Initializer : Extensible {
  static constexpr auto id = "initializer/sdk-1";
  /// Whether it relates the genomes to each other, and so wants a whole population in one call.
  [[nodiscard]] virtual bool works_on_all() const = 0;
  virtual void initialize(void* const* genomes, std::size_t count, Rng& rng, const Context& context) const = 0;

 protected:
  ~Initializer() = default;
};

struct Repair : Extensible {
  static constexpr auto id = "repair/sdk-1";
  virtual void repair(void* genome, Rng& rng, const Context& context) const = 0;

 protected:
  ~Repair() = default;
};

/// Unlike the other kinds, it belongs to one walk, and may remember the steps that it has seen.
struct Acceptance : Extensible {
  static constexpr auto id = "acceptance/sdk-1";

  struct Traits {
    bool takes_temperature = false;
    bool is_metropolis = false;  ///< an algorithm may then apply that rule itself, to many moves at once
  };

  [[nodiscard]] virtual Traits traits() const = 0;
  /// Forgets every step.
  virtual void restart() = 0;
  virtual bool accepts(const AcceptanceStep& step, double temperature, Rng& rng, const Context& context) = 0;

 protected:
  ~Acceptance() = default;
};

struct Strategy : Extensible {
  static constexpr auto id = "strategy/sdk-1";
  /// Writes `donors.length` numbers, which may lie outside the bounds.
  virtual void make_mutant(const Donors& donors, double* mutant, Rng& rng, const Context& context) const = 0;

 protected:
  ~Strategy() = default;
};

}  // namespace abi
}  // namespace metaopt
