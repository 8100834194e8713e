// A plugin that tests "rebuild" by changing a number in its file.

#include <atomic>
#include <metaopt/plugin.hpp>
#include <numeric>

struct Edition {
  static constexpr auto name = "edition";
  static constexpr auto summary = "The ones among 30 bits, plus a number that is in the library's file once";
  static constexpr bool thread_safe = true;
  using Encoding = metaopt::Bits;

  [[nodiscard]] Encoding encoding() const { return Encoding(30); }
  [[nodiscard]] double evaluate(std::span<const Encoding::Gene> bits) const {
    ++calls;
    return std::accumulate(bits.begin(), bits.end(), static_cast<double>(offset));
  }
  void measure(std::span<const Encoding::Gene> /*bits*/, metaopt::Measures& measures) const {
    measures.add("calls", calls);
  }

  // gcc gives such a member one value in the whole process, whichever library it comes from.
  static inline volatile double offset = 1234.56789;
  mutable std::atomic<int> calls = 0;
};

struct Probing {
  static constexpr auto name = "probing";
  static constexpr auto summary = "Flips a bit, and takes that back unless two evaluations show a gain";
  using Encoding = metaopt::Bits;

  void prepare(const metaopt::abi::Problem& given) { problem = &given; }
  void mutate(std::span<Encoding::Gene> bits, metaopt::Rng& rng) const {
    const metaopt::Score before = problem->evaluate(bits.data());
    Encoding::Gene& bit = bits[rng.below(bits.size())];
    bit ^= 1U;
    if (before < problem->evaluate(bits.data())) bit ^= 1U;
  }

  const metaopt::abi::Problem* problem = nullptr;
};

METAOPT_PLUGIN(Edition, Probing)
