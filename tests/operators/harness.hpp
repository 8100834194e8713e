#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <set>
#include <vector>

#include <metaopt/plugin.hpp>

// Calls the operators as plain structs.

namespace harness {

using namespace metaopt;

template <class Encoding>
using Row = std::vector<typename Encoding::Gene>;
using Tour = Row<Permutation>;

/// An encoding with the context that operators get for it. Scratch memory is of the exact size and full of rubbish.
template <class Encoding = Permutation>
class Setting final : metaopt::abi::Scratch {
 public:
  explicit Setting(Encoding own) : encoding(std::move(own)) {}

  /// For one call of an operator.
  template <class Seen = Encoding>
  Context<Seen> context() {
    return Context<Seen>(context_);
  }

  Row<Encoding> random() {
    Row<Encoding> genes(encoding.length());
    encoding.randomize(genes, rng);
    return genes;
  }

  /// Calls a member, with a context if it takes one.
  template <class Member, class Operator, class... Arguments>
  auto call(Member member, const Operator& object, Arguments&&... arguments) {
    return detail::call(member, object, context_, arguments...);
  }

  Encoding encoding;
  Rng rng{1};

 private:
  void* buffer(std::size_t index, std::size_t size) override {
    return (buffers_[index] = std::vector<std::byte>(size, std::byte{0xa5})).data();
  }

  std::map<std::size_t, std::vector<std::byte>> buffers_;
  metaopt::abi::Context context_{nullptr, &encoding, encoding.length(), this, 0, {}};
};

/// With bounds that differ by position, where the encoding has any.
template <class Encoding>
Encoding encoding_of(std::size_t length) {
  if constexpr (requires(Rng rng) { Encoding::sample(length, rng); }) {
    Rng rng(length);
    return Encoding::sample(length, rng);
  } else {
    return Encoding(length);
  }
}

/// A permutation as the papers print it, counted from 1.
inline Tour tour(std::string_view digits) {
  Tour genes;
  for (const char digit : digits) genes.push_back(digit - '1');
  return genes;
}

inline Tour identity(std::size_t length) {
  Tour genes(length);
  std::iota(genes.begin(), genes.end(), 0);
  return genes;
}

/// Within four standard deviations.
inline void expect_share(double count, double draws, double chance) {
  EXPECT_NEAR(count / draws, chance, 4 * std::sqrt(chance * (1 - chance) / draws));
}

}  // namespace harness
