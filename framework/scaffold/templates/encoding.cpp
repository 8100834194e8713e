#include <metaopt/plugin.hpp>

// An encoding says what a genome is. The built-in algorithms work with a new one as soon as it has a problem and
// operators, so this library has those too.
struct MyNameEncoding {
  static constexpr auto name = "my-name";  // libraries match encodings by name, so one name means one definition
  static constexpr auto summary = "A word in the letters a to z";
  using Gene = char;  // any trivially copyable type

  std::size_t letters;  // `metaopt check` makes encodings of many lengths, as MyNameEncoding{length}

  static Gene random_letter(metaopt::Rng& rng) { return static_cast<Gene>(rng.between('a', 'z')); }

  std::size_t length() const { return letters; }

  void randomize(std::span<Gene> genes, metaopt::Rng& rng) const {
    for (Gene& gene : genes) gene = random_letter(rng);
  }

  bool valid(std::span<const Gene> genes) const {
    return std::ranges::all_of(genes, [](Gene gene) { return gene >= 'a' && gene <= 'z'; });
  }

  // The genome as people see it. `read` must turn that text back into the same genes.
  std::string write(std::span<const Gene> genes) const { return {genes.begin(), genes.end()}; }

  void read(std::string_view text, std::span<Gene> genes) const {
    std::string word(text);
    std::erase_if(word, [](unsigned char letter) { return letter <= ' '; });
    if (word.size() != letters || !valid(word)) {
      throw metaopt::InputError("expected " + std::to_string(letters) + " letters from a to z");
    }
    std::ranges::copy(word, genes.begin());
  }
};

using Word = std::span<MyNameEncoding::Gene>;
using ConstWord = std::span<const MyNameEncoding::Gene>;

struct MyNameProblem {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Guesses a word; the objective is the number of wrong letters";
  using Encoding = MyNameEncoding;
  static constexpr std::string_view secret = "evolution";

  Encoding encoding() const { return {secret.size()}; }
  double best_possible() const { return 0; }

  double evaluate(ConstWord word) const {
    double wrong = 0;
    for (std::size_t i = 0; i < word.size(); ++i) wrong += word[i] == secret[i] ? 0 : 1;
    return wrong;
  }
};

// The GA needs a mutation and a crossover.
struct MyNameMutation {
  static constexpr auto name = "retype";
  static constexpr auto summary = "Draws one letter anew";
  using Encoding = MyNameEncoding;

  void mutate(Word word, metaopt::Rng& rng) const {
    const std::size_t position = rng.below(word.size());
    word[position] = Encoding::random_letter(rng);
  }
};

struct MyNameCrossover {
  static constexpr auto name = "mix";
  static constexpr auto summary = "Takes each letter from either parent";
  using Encoding = MyNameEncoding;

  void cross(ConstWord first, ConstWord second, Word child, metaopt::Rng& rng) const {
    for (std::size_t i = 0; i < child.size(); ++i) child[i] = rng.chance(0.5) ? first[i] : second[i];
  }
};

// Local search needs a neighbourhood.
struct MyNameNeighborhood {
  static constexpr auto name = "retype";
  static constexpr auto summary = "Changes one letter";
  static constexpr auto kind = metaopt::moves::assign;
  using Encoding = MyNameEncoding;

  metaopt::Move propose(ConstWord word, metaopt::Rng& rng) const {
    const std::size_t position = rng.below(word.size());
    return metaopt::Move::assign(position, Encoding::random_letter(rng));
  }
};

METAOPT_PLUGIN(MyNameEncoding, MyNameProblem, MyNameMutation, MyNameCrossover, MyNameNeighborhood)
