// A component of every kind, written against ABI version 1. Plugins like these exist outside this project, so this file
// must never be edited: if it stops compiling or working, the SDK has broken a promise.

#include <metaopt/plugin.hpp>
#include <metaopt/text_reader.hpp>
#include <metaopt/walker.hpp>
#include <numeric>
#include <optional>

namespace {

using namespace metaopt;

/// Lower-case letters a to d.
struct Letters {
  using Gene = char;
  static constexpr auto name = "letters";
  static constexpr auto summary = "Letters from a to d";

  [[nodiscard]] std::size_t length() const { return size; }
  void randomize(std::span<Gene> genes, Rng& rng) const {
    for (Gene& gene : genes) gene = static_cast<Gene>('a' + rng.below(4));
  }
  [[nodiscard]] bool valid(std::span<const Gene> genes) const {
    return std::ranges::all_of(genes, [](Gene gene) { return gene >= 'a' && gene <= 'd'; });
  }
  [[nodiscard]] std::string write(std::span<const Gene> genes) const { return {genes.begin(), genes.end()}; }
  void read(std::string_view text, std::span<Gene> genes) const {
    if (trimmed(text).size() != size) throw InputError("wrong length");
    std::ranges::copy(trimmed(text), genes.begin());
  }
  [[nodiscard]] std::size_t choices(std::span<const Gene> /*prefix*/) const { return 4; }
  [[nodiscard]] Gene choice(std::span<const Gene> /*prefix*/, std::size_t index) const {
    return static_cast<Gene>('a' + index);
  }

  std::size_t size;
};

using Word = std::span<char>;
using ConstWord = std::span<const char>;

struct Spell {
  static constexpr auto name = "spell";
  static constexpr auto summary = "Finds abcdabcd...";
  static constexpr bool satisfaction = true;
  static constexpr bool thread_safe = true;
  using Encoding = Letters;

  static int miss(std::size_t position, int letter) { return letter == static_cast<int>('a' + position % 4) ? 0 : 1; }

  void declare(Parameters& parameters) { parameters.number("n", size, {1, 100}, "Letters"); }
  void recommend(Recommendations& recommendations) const { recommendations.add("ga.population", "30"); }
  [[nodiscard]] Encoding encoding() const { return {size}; }
  [[nodiscard]] double worst_possible() const { return static_cast<double>(size); }
  [[nodiscard]] double evaluate(ConstWord word) const {
    double misses = 0;
    for (std::size_t i = 0; i < word.size(); ++i) misses += miss(i, word[i]);
    return misses;
  }
  void measure(ConstWord word, Measures& measures) const { measures.add("letters", static_cast<double>(word.size())); }
  [[nodiscard]] std::string draw_text(ConstWord word) const { return "<" + encoding().write(word) + ">"; }

  struct State {
    [[nodiscard]] bool knows(MoveKind kind) const { return kind == moves::assign; }
    void reset(ConstWord /*word*/) {}
    [[nodiscard]] Change delta(ConstWord word, const Move& move) const {
      return {0,
              static_cast<double>(miss(move.first, static_cast<int>(move.value)) - miss(move.first, word[move.first]))};
    }
    void apply(ConstWord /*word*/, const Move& /*move*/) {}
  };
  [[nodiscard]] State state() const { return {}; }

  struct Tree {
    [[nodiscard]] bool complete() const { return word.size() == size; }
    std::size_t branch() { return 4; }
    [[nodiscard]] Choice choice(std::size_t index) const {
      return {static_cast<std::uint32_t>(word.size()), static_cast<std::int32_t>('a' + index)};
    }
    [[nodiscard]] bool allows(Choice next) const { return miss(next.position, next.value) == 0; }
    void push(Choice next) { word += static_cast<char>(next.value); }
    void pop(Choice /*last*/) { word.pop_back(); }
    void write(Word out) const { std::ranges::copy(word, out.begin()); }
    std::size_t size;
    std::string word;
  };
  [[nodiscard]] Tree tree(TreeOptions /*options*/) const { return {size, {}}; }

  std::size_t size = 6;
};

struct Retype {
  static constexpr auto name = "retype";
  static constexpr auto summary = "Draws one letter again";
  static constexpr bool is_default = true;
  using Encoding = Letters;

  void mutate(Word word, Rng& rng, const Context<Encoding>& context) const {
    const Word fresh = context.scratch<char>(word.size());
    context.encoding().randomize(fresh, rng);
    const std::size_t position = rng.below(word.size());
    word[position] = fresh[position];
  }
  void learn(std::uint64_t uses, std::uint64_t /*improvements*/) { seen += uses; }
  void archive(Archive& archive) { archive(seen); }

  std::uint64_t seen = 0;
};

struct Mix {
  static constexpr auto name = "mix";
  static constexpr auto summary = "Takes each letter from either parent";
  using Encoding = Letters;

  void cross(ConstWord first, ConstWord second, Word child, Rng& rng) const {
    for (std::size_t i = 0; i < child.size(); ++i) child[i] = rng.chance(0.5) ? first[i] : second[i];
  }
};

struct Duel {
  static constexpr auto name = "duel";
  static constexpr auto summary = "The fitter of two";

  void select(std::span<const double> fitness, std::span<std::uint32_t> pool, Rng& rng) const {
    for (std::uint32_t& place : pool) {
      const auto [one, other] = rng.two_below(fitness.size());
      place = static_cast<std::uint32_t>(fitness[one] < fitness[other] ? other : one);
    }
  }
};

struct Heir {
  static constexpr auto name = "heir";
  static constexpr auto summary = "Child i replaces parent i unless it is worse";

  void replace(const Generation& generation, std::span<std::uint32_t> survivors, Rng& /*rng*/) const {
    for (std::uint32_t i = 0; i < survivors.size(); ++i) {
      survivors[i] = generation.parents[i] < generation.children[i] ? i : generation.child(i);
    }
  }
};

struct Overtype {
  static constexpr auto name = "overtype";
  static constexpr auto summary = "Sets one letter";
  static constexpr auto kind = moves::assign;
  using Encoding = Letters;

  [[nodiscard]] Move propose(ConstWord word, Rng& rng) const {
    const std::size_t position = rng.below(word.size());
    return move(word, position, rng.below(4));
  }
  [[nodiscard]] std::size_t degree(std::size_t /*position*/) const { return 4; }
  [[nodiscard]] Move move(ConstWord /*word*/, std::size_t position, std::size_t index) const {
    return Move::assign(position, static_cast<double>('a' + index));
  }
};

/// A kind of operator that only the algorithm below knows.
struct Acceptance {
  static constexpr auto id = "acceptance/1";
  [[nodiscard]] virtual bool accepts(Score now, Score next) const = 0;

 protected:
  ~Acceptance() = default;
};

struct NoWorse final : Acceptance {
  static constexpr auto name = "no-worse";
  static constexpr auto summary = "Accepts what is no worse";
  using Interface = Acceptance;
  [[nodiscard]] bool accepts(Score now, Score next) const override { return !(now < next); }
};

struct Stroll {
  static constexpr auto name = "stroll";
  static constexpr auto summary = "Makes the random moves that its acceptance allows";

  void declare(Parameters& parameters) {
    parameters.slot("neighborhood", neighborhood, "Moves");
    parameters.slot("acceptance", acceptance, "Which to make");
  }
  void prepare(Search& search) { walker.emplace(search); }
  [[nodiscard]] Plan plan(const Search& /*search*/) const { return {.default_budget = {.iterations = 5000}}; }
  void start(Search& search) {
    Rng rng = search.start_rng();
    walker->start(rng, Start::random, true);
  }
  void step(Search& search) {
    Rng rng = search.rng();
    const abi::Neighborhood& moves = neighborhood[neighborhood.choose(rng)];
    Move move;
    Score after;
    moves.propose(walker->genome(), &move, 1, rng, walker->context());
    if (walker->score(moves, std::span(&move, 1), &after) == 0) return;
    if (acceptance[0].accepts(walker->score(), after)) walker->make(moves, move, after);
    search.count_evaluations(1);
    search.count_iterations();
  }
  void archive(Archive& archive) { archive(*walker); }

  Slot<abi::Neighborhood> neighborhood;
  Slot<Acceptance> acceptance;
  std::optional<Walker> walker;
};

}  // namespace

METAOPT_PLUGIN(Letters, Spell, Retype, Mix, Duel, Heir, Overtype, NoWorse, Stroll)
