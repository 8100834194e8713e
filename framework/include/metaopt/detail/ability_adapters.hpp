#pragma once

#include <cmath>
#include <optional>
#include <span>

#include <metaopt/abi/problem.hpp>
#include <metaopt/abi/pruning.hpp>
#include <metaopt/concepts.hpp>
#include <metaopt/detail/component_adapter.hpp>

// The objects that a problem T can make: its incremental state, its search tree and its counter.

namespace metaopt::detail {

template <class T>
concept Maximizes = T::maximize;

template <class T>
constexpr double as_cost(double objective) {
  return Maximizes<T> ? 0 - objective : objective;
}

[[noreturn]] inline void refuse_number(const char* problem, const char* what) {
  throw PluginError(std::string("the problem '") + problem + "' gave " + what);
}

template <class T>
class StateAdapter final : public abi::State {
  using Own = decltype(std::declval<const T&>().state());
  using Row = ConstGenes<T>;
  static constexpr bool focuses = requires(Own own, Row genes) { own.focus(genes); };
  static constexpr bool rests = focuses && requires(Own own, Row genes) { own.rest(genes); };
  static constexpr bool suggests = requires(Own own, Row genes, std::span<Move> out) { own.suggest(genes, 0, 0, out); };

 public:
  StateAdapter(const T& problem, std::size_t length) : own_(problem.state()), length_(length) {}

  [[nodiscard]] Abilities abilities() const override { return {focuses, rests, suggests}; }
  [[nodiscard]] bool knows(MoveKind kind) const override { return own_.knows(kind); }

  void reset(const void* genome, [[maybe_unused]] const void* settled) override {
    guarded<T>([&] {
      if constexpr (requires(Row genes) { own_.reset(genes, genes); }) {
        own_.reset(row(genome), settled != nullptr ? row(settled) : Row());
      } else {
        own_.reset(row(genome));
      }
    });
  }

  void score(const void* genome, Score now, const Move* moves, std::size_t count, Score* after) override {
    guarded<T>([&, genes = row(genome)] {
      for (std::size_t i = 0; i < count; ++i) after[i] = sum(now, change(genes, moves[i]));
    });
  }

  std::size_t first_below(const void* genome, Score now, const Move* moves, std::size_t count, const double* thresholds,
                          double scale, Score& after) override {
    return guarded<T>([&, genes = row(genome)] {
      for (std::size_t i = 0; i < count; ++i) {
        const Score added = change(genes, moves[i]);
        // Written as a refusal, so that a NaN falls through to be reported.
        if (added.violation == 0 ? added.cost >= scale * thresholds[i] : added.violation > 0) continue;
        after = sum(now, added);
        return i;
      }
      return count;
    });
  }

  void apply(const void* genome, const Move& move) override {
    guarded<T>([&] { own_.apply(row(genome), move); });
  }

  abi::Positions focus([[maybe_unused]] const void* genome) override {
    std::span<const std::uint32_t> positions;
    if constexpr (focuses) guarded<T>([&] { positions = own_.focus(row(genome)); });
    return {positions.data(), positions.size()};
  }

  void rest([[maybe_unused]] const void* genome) override {
    if constexpr (rests) guarded<T>([&] { own_.rest(row(genome)); });
  }

  std::int64_t suggest([[maybe_unused]] const void* genome, [[maybe_unused]] std::size_t position,
                       [[maybe_unused]] MoveKind kind, [[maybe_unused]] Move* moves,
                       [[maybe_unused]] std::size_t capacity) override {
    std::optional<std::size_t> count;
    if constexpr (suggests) {
      guarded<T>([&] { count = own_.suggest(row(genome), position, kind, std::span<Move>(moves, capacity)); });
    }
    return count ? static_cast<std::int64_t>(*count) : -1;
  }

  void archive([[maybe_unused]] Archive& archive) override {
    if constexpr (requires { own_.archive(archive); }) guarded<T>([&] { own_.archive(archive); });
  }

 private:
  [[nodiscard]] Row row(const void* genome) const { return {static_cast<typename Row::pointer>(genome), length_}; }

  Score change(Row genes, const Move& move) {
    const auto delta = own_.delta(genes, move);
    if constexpr (std::is_same_v<decltype(delta), const Change>) {
      return {delta.violation, as_cost<T>(delta.objective)};
    } else {
      return {0, as_cost<T>(static_cast<double>(delta))};
    }
  }

  static Score sum(Score now, Score added) {
    if (std::isunordered(added.violation, added.cost)) refuse_number(T::name, "NaN as a delta");
    return {now.violation + added.violation, now.cost + added.cost};
  }

  Own own_;
  std::size_t length_;
};

/// If a member is missing, the one error is that of `check_tree`.
template <class T>
concept HasWholeTree = requires(decltype(std::declval<const T&>().tree(TreeOptions())) own, Genes<T> genes) {
  own.branch();
  own.choice(0);
  own.push(Choice());
  own.pop(Choice());
  own.complete();
  own.write(genes);
};

template <class T>
class TreeAdapter final : public abi::Tree, private abi::LooksAhead {
 public:
  TreeAdapter(const T& problem, TreeOptions options, std::size_t length)
      : own_(problem.tree(options)), length_(length) {}

  void* find([[maybe_unused]] const char* wanted) override {
    if constexpr (requires { bool{own_.looks_ahead()}; }) {
      if (names<abi::LooksAhead>(wanted) && own_.looks_ahead()) return static_cast<abi::LooksAhead*>(this);
    }
    return nullptr;
  }

  std::size_t branch() override {
    return guarded<T>([&]() -> std::size_t { return own_.branch(); });
  }
  Choice choice(std::size_t index) override {
    return guarded<T>([&] { return own_.choice(index); });
  }
  bool allows([[maybe_unused]] Choice choice) override {
    bool allowed = true;
    if constexpr (requires { own_.allows(choice); }) guarded<T>([&] { allowed = own_.allows(choice); });
    return allowed;
  }
  std::int64_t blame([[maybe_unused]] Choice choice) override {
    std::optional<std::size_t> position;
    if constexpr (requires { own_.blame(choice); }) guarded<T>([&] { position = own_.blame(choice); });
    return position ? static_cast<std::int64_t>(*position) : -1;
  }
  void push(Choice choice) override {
    guarded<T>([&] { own_.push(choice); });
  }
  void pop(Choice choice) override {
    guarded<T>([&] { own_.pop(choice); });
  }
  bool complete() override {
    return guarded<T>([&] { return own_.complete(); });
  }
  double bound() override {
    double cost = -infinity;
    if constexpr (requires { own_.bound(); }) guarded<T>([&] { cost = as_cost<T>(own_.bound()); });
    if (std::isnan(cost)) refuse_number(T::name, "NaN as a bound");
    return cost;
  }
  void write(void* genome) override {
    guarded<T>([&] { own_.write(Genes<T>(static_cast<typename T::Encoding::Gene*>(genome), length_)); });
  }

 private:
  decltype(std::declval<const T&>().tree(TreeOptions{})) own_;
  std::size_t length_;
};

template <class T, class Own>
class CounterAdapter final : public abi::Counter {
 public:
  explicit CounterAdapter(Own own) : own_(std::move(own)) {}

  [[nodiscard]] std::uint64_t tasks() const override { return own_.tasks(); }

  bool count(std::uint64_t task, const StopFlag& stop, Tally& tally) const override {
    const std::optional<Tally> found = guarded<T>([&] { return own_.count(task, stop); });
    tally = found.value_or(Tally{});
    return found.has_value();
  }

 private:
  Own own_;
};

}  // namespace metaopt::detail
