#include <metaopt/plugin.hpp>

struct Unpack {
  static constexpr auto name = "unpack";
  static constexpr auto summary = "Takes random items out until the rest fit";
  using Encoding = metaopt::Bits;
  const metaopt::abi::Problem* problem = nullptr;

  void prepare(const metaopt::abi::Problem& given) { problem = &given; }
  void repair(std::span<Encoding::Gene> packed, metaopt::Rng& rng) const {
    std::vector<std::size_t> items;
    for (std::size_t i = 0; i < packed.size(); ++i) {
      if (packed[i] != 0) items.push_back(i);
    }
    rng.shuffle(items);
    for (; !items.empty() && problem->evaluate(packed.data()).violation > 0; items.pop_back()) packed[items.back()] = 0;
  }
};

METAOPT_PLUGIN(Unpack)
