#pragma once

#include <array>
#include <functional>
#include <metaopt/genome.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

// One call of a function that must depend on its arguments alone, and what can be tested of any such call.

namespace metaopt::check {

enum class Role { input, output, changed };

/// An array that the function is given. Its name is a literal.
struct Argument {
  const char* name;
  Role role;
  Genome bytes;
  std::size_t item_size;
  const abi::Encoding* encoding = nullptr;               ///< if it is a genome
  std::string (*item_text)(const std::byte*) = nullptr;  ///< if it is not
};

Argument genome_argument(const char* name, Role role, const abi::Encoding& encoding, Genome genome = {});

std::string item_text(double number);
std::string item_text(std::uint32_t index);
std::string item_text(Score score);
std::string item_text(const Move& move);

template <class Item>
Argument list_argument(const char* name, Role role, const std::vector<Item>& items) {
  const auto bytes = std::as_bytes(std::span(items));
  const auto text = [](const std::byte* item) { return item_text(*reinterpret_cast<const Item*>(item)); };
  return {name, role, {bytes.begin(), bytes.end()}, sizeof(Item), nullptr, text};
}

template <class Item>
std::span<const Item> items_of(const Genome& bytes) {
  return {reinterpret_cast<const Item*>(bytes.data()), bytes.size() / sizeof(Item)};
}

/// Where the arguments lie for one call.
struct PlacedArguments {
  template <class Item>
  [[nodiscard]] Item* at(std::size_t argument) const {
    return static_cast<Item*>(pointers[argument]);
  }

  std::array<void*, abi::Crossover::most_parents + 2> pointers{};
  Rng rng;
  abi::Context context;
};

/// What a call left in each argument; nothing for an input.
using Results = std::vector<Genome>;

struct TestCall {
  const char* function;
  std::vector<Argument> arguments;
  std::function<void(PlacedArguments&)> invoke;
  std::optional<std::uint64_t> seed = {};  ///< if it draws
  abi::Context context = {};
  /// Tests what is particular to the function.
  std::function<void(const TestCall&, const Results&)> judge = {};
};

std::string argument_text(const Argument& argument, const Genome& bytes);

/// Fails unless the call stays inside its arguments, leaves its inputs alone, writes all its outputs, makes valid
/// genomes, gives the same again and satisfies its judge.
Results examine(const TestCall& test);
/// One call, which must stay inside its arguments, make valid genomes and satisfy its judge.
void require_harmless(const TestCall& test);
/// One call, and no tests but for its bounds.
Results run_once(const TestCall& test);
/// Fails with `fault` unless a new call gives these results.
void require_again(const TestCall& test, const Results& expected, std::string_view fault);
/// Fails if calls on several threads at once give other results than calls in turn.
void race(const std::vector<TestCall>& tests);

}  // namespace metaopt::check
