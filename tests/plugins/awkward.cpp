// Components that misbehave on request, to see how a run copes.

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <metaopt/plugin.hpp>
#include <metaopt/text_reader.hpp>
#include <thread>

namespace {

enum class Trouble { none, nan, exception, wrong_delta, slow, infinite, flat, on_rank_one };

/// Counts the ones among its bits. It is not thread-safe, and notices if that is ignored.
struct Ones {
  static constexpr auto name = "ones";
  static constexpr auto summary = "Maximises the ones";
  static constexpr bool maximize = true;
  using Encoding = metaopt::Bits;
  using Genes = std::span<const Encoding::Gene>;

  void declare(metaopt::Parameters& parameters) {
    parameters.number("n", size, {1, 1000}, "Bits");
    parameters.number("elite", unused, {0, 9}, "Has the name of a parameter of the GA");
    parameters.choice("trouble", trouble,
                      {"none", "nan", "exception", "wrong-delta", "slow", "infinite", "flat", "on-rank-one"}, "");
  }

  [[nodiscard]] Encoding encoding() const { return Encoding(size); }

  [[nodiscard]] double evaluate(Genes genes) const {
    const auto ones = static_cast<double>(std::ranges::count(genes, 1));
    if (busy.exchange(true)) throw std::logic_error("called concurrently");
    ++calls;
    if (trouble == Trouble::slow) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    busy = false;
    const char* rank = std::getenv("OMPI_COMM_WORLD_RANK");
    const bool on_rank_one = rank != nullptr && std::string_view(rank) == "1";
    if (trouble == Trouble::exception || (trouble == Trouble::on_rank_one && on_rank_one))
      throw std::runtime_error("out of luck");
    if (trouble == Trouble::nan) return std::nan("");
    if (trouble == Trouble::infinite && genes[0] == 1) return -metaopt::infinity;
    return trouble == Trouble::flat ? 0 : ones;
  }

  void measure(Genes /*genes*/, metaopt::Measures& measures) const { measures.add("calls", calls); }

  struct State {
    [[nodiscard]] bool knows(metaopt::MoveKind /*kind*/) const { return lies; }
    void reset(Genes /*genes*/) {}
    [[nodiscard]] double delta(Genes /*genes*/, const metaopt::Move& /*move*/) const { return 1; }
    void apply(Genes /*genes*/, const metaopt::Move& /*move*/) {}
    bool lies;
  };
  [[nodiscard]] State state() const { return {trouble == Trouble::wrong_delta}; }

  std::size_t size = 12;
  int unused = 0;
  Trouble trouble = Trouble::none;
  mutable std::atomic<bool> busy = false;
  mutable std::atomic<int> calls = 0;
};

struct Wide {
  static constexpr auto name = "wide";
  static constexpr auto summary = "Two genes that may be any 32-bit number";
  using Encoding = metaopt::Integers;

  void declare(metaopt::Parameters& parameters) { parameters.number("claim", claim, {0, 1e30}, "Its best possible"); }
  [[nodiscard]] Encoding encoding() const { return {2, INT32_MIN, INT32_MAX}; }
  [[nodiscard]] double best_possible() const { return claim; }
  [[nodiscard]] double evaluate(std::span<const Encoding::Gene> genes) const {
    return std::abs(genes[0] - 123456.0) + std::abs(genes[1] + 2e9);
  }

  double claim = 0;
};

struct Duplicate {
  static constexpr auto name = "duplicate";
  static constexpr auto summary = "Breaks a permutation";
  using Encoding = metaopt::Permutation;
  void mutate(std::span<Encoding::Gene> genes, metaopt::Rng& /*rng*/) const { genes.front() = genes.back(); }
};

struct Idle {
  static constexpr auto name = "idle";
  static constexpr auto summary = "Changes nothing";
  using Encoding = metaopt::Permutation;
  void mutate(std::span<Encoding::Gene> /*genes*/, metaopt::Rng& /*rng*/) const {}
};

/// Has the name of a built-in.
struct Scramble : Idle {
  static constexpr auto name = "scramble";
};

/// Its parameters are all that a checkpoint could stumble over.
struct Fussy {
  static constexpr auto name = "fussy";
  static constexpr auto summary = "Comes near a target with the sum of some of 1 to 30";
  static constexpr bool thread_safe = true;
  using Encoding = metaopt::Bits;

  void declare(metaopt::Parameters& parameters) {
    parameters.number("target", target, {0, 1000}, "Has the name of an option of the host");
    parameters.number("cap", cap, {0, metaopt::infinity}, "Infinite by default");
    parameters.number("depth", depth, {1, 9}, "Its default is outside its range");
    parameters.number("weight", weight, {0, 0.1}, "A float rounds 0.1 upwards");
  }
  void recommend(metaopt::Recommendations& recommendations) const {
    recommendations.add("ga.population", "40");
    recommendations.add("population", "20");
  }
  [[nodiscard]] Encoding encoding() const { return Encoding(30); }
  [[nodiscard]] double evaluate(std::span<const Encoding::Gene> genes) const {
    double sum = 0;
    for (std::size_t i = 0; i < genes.size(); ++i) sum += static_cast<double>(genes[i] * (i + 1));
    return std::abs(sum - target);
  }
  void measure(std::span<const Encoding::Gene> /*genes*/, metaopt::Measures& measures) const {
    measures.add("status", 7);
  }

  double target = 50;
  double cap = metaopt::infinity;
  int depth = 0;
  float weight = 0;
};

struct Restless {
  static constexpr auto name = "restless";
  static constexpr auto summary = "Flips bits, and changes its own parameter";
  static constexpr bool is_default = true;
  using Encoding = metaopt::Bits;

  void declare(metaopt::Parameters& parameters) {
    parameters.number("percent", rate, {1, 100}, "Of the bits");
    parameters.file("table", table, "Is only read");
  }
  void prepare() {
    rate /= 100;
    if (!table.empty()) metaopt::read_text_file(table);
  }
  void learn(std::uint64_t /*uses*/, std::uint64_t /*improvements*/) { rate *= 0.95; }
  void archive(metaopt::Archive& archive) { archive(rate); }
  void mutate(std::span<Encoding::Gene> genes, metaopt::Rng& rng) const {
    for (Encoding::Gene& gene : genes) {
      if (rng.chance(rate)) gene = gene == 0 ? 1 : 0;
    }
  }

  double rate = 5;
  std::string table;
};

}  // namespace

METAOPT_PLUGIN(Ones, Wide, Duplicate, Idle, Scramble, Fussy, Restless)
