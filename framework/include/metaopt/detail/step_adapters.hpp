#pragma once

#include <optional>
#include <span>
#include <vector>

#include <metaopt/detail/operator_adapters.hpp>

namespace metaopt::detail {

template <class T>
struct InitializerAdapter final : OperatorAdapter<T, abi::Initializer> {
  [[nodiscard]] bool works_on_all() const override { return !InitializesOne<T>; }

  void initialize(void* const* genomes, std::size_t count, Rng& rng, const abi::Context& context) const override {
    if constexpr (InitializesOne<T>) {
      for (void* genome : std::span(genomes, count))
        this->invoke(member::initialize, context, this->genes(genome, context), rng);
    } else {
      std::vector<Genes<T>> rows(count);
      for (std::size_t i = 0; i < count; ++i) rows[i] = this->genes(genomes[i], context);
      this->invoke(member::initialize, context, std::span<const Genes<T>>(rows), rng);
    }
  }
};

template <class T>
struct RepairAdapter final : OperatorAdapter<T, abi::Repair> {
  void repair(void* genome, Rng& rng, const abi::Context& context) const override {
    this->invoke(member::repair, context, this->genes(genome, context), rng);
  }
};

/// A new walk gets a copy of the rule as it was prepared, so that an author has nothing to reset.
template <class T>
class AcceptanceAdapter final : public OperatorAdapter<T, abi::Acceptance> {
  static_assert(std::copyable<T>, "metaopt: an acceptance rule is copied for each walk, so it must be copyable");

 public:
  void prepare(const abi::Problem* problem, abi::Run* run) override {
    OperatorAdapter<T, abi::Acceptance>::prepare(problem, run);
    prepared_.emplace(this->self_);
  }

  [[nodiscard]] abi::Acceptance::Traits traits() const override {
    constexpr bool is_metropolis = requires { requires T::is_metropolis; };
    return {.takes_temperature = AcceptsByTemperature<T>, .is_metropolis = is_metropolis};
  }

  void restart() override {
    if (prepared_) this->self_ = *prepared_;
  }

  bool accepts(const AcceptanceStep& step, [[maybe_unused]] double temperature, Rng& rng,
               const abi::Context& context) override {
    return guarded<T>([&]() -> bool {
      if constexpr (AcceptsByTemperature<T>) {
        return call(member::accepts, this->self_, context, step, temperature, rng);
      } else {
        return call(member::accepts, this->self_, context, step, rng);
      }
    });
  }

 private:
  std::optional<T> prepared_;
};

template <class T>
struct StrategyAdapter final : OperatorAdapter<T, abi::Strategy> {
  void make_mutant(const Donors& donors, double* mutant, Rng& rng, const abi::Context& context) const override {
    this->invoke(member::make_mutant, context, donors, std::span(mutant, donors.length), rng);
  }
};

}  // namespace metaopt::detail
