#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <mutex>
#include <span>
#include <vector>

#include <metaopt/abi/rules.hpp>
#include <metaopt/error.hpp>

namespace metaopt::detail {

/// The array of nodes, as every builder of declared models writes it.
class RuleGraph {
 public:
  using Operation = abi::Rules::Operation;
  using Operand = abi::Rules::Operand;

  Operand add(Operation operation, std::span<const Operand> given) {
    if (nodes.size() >= most || operands.size() + given.size() >= 2 * most) {
      throw InputError("a model has up to a billion expressions");
    }
    operands.insert(operands.end(), given.begin(), given.end());
    nodes.push_back({operation, static_cast<std::uint32_t>(operands.size())});
    return static_cast<Operand>(2 * (nodes.size() - 1));
  }
  Operand add(Operation operation, std::initializer_list<Operand> given) {
    return add(operation, std::span(given.begin(), given.size()));
  }

  static constexpr bool is_small(std::int64_t number) { return number > -limit && number < limit; }
  static constexpr Operand small(std::int64_t number) { return static_cast<Operand>(2 * number + 1); }

  Operand integer(std::int64_t number) {
    return is_small(number) ? small(number) : add(Operation::integer, std::bit_cast<std::array<Operand, 2>>(number));
  }

  Operand real(double number) {
    if (!std::isfinite(number)) throw InputError("a number in a rule must be finite, not NaN or infinite");
    return add(Operation::real, std::bit_cast<std::array<Operand, 2>>(number));
  }

  /// Appends the nodes of a graph that has no variables. Returns what to add to an Operand that is one of its nodes.
  Operand adopt(const RuleGraph& other) {
    const auto shift = static_cast<Operand>(2 * nodes.size());
    std::size_t begin = 0;
    for (const auto& [operation, end] : other.nodes) {
      const std::size_t first = operands.size();
      add(operation, std::span(other.operands).subspan(begin, end - begin));
      begin = end;
      if (operation == Operation::integer || operation == Operation::real) continue;
      for (Operand& operand : std::span(operands).subspan(first)) operand += abi::Rules::is_number(operand) ? 0 : shift;
    }
    return shift;
  }

  /// Forgets all but the first so many nodes.
  void shorten(std::size_t size) {
    nodes.resize(size);
    operands.resize(size > 0 ? nodes.back().end : 0);
    nodes.shrink_to_fit();
    operands.shrink_to_fit();
  }

  /// Does work that may add nodes, and forgets them afterwards. Copies of a model take turns in that.
  auto borrowed(const auto& work) {
    const std::scoped_lock lock(mutex);
    const std::size_t size = nodes.size();
    auto result = work();
    shorten(size);
    return result;
  }

  std::vector<abi::Rules::Node> nodes;
  std::vector<Operand> operands;
  std::mutex mutex;  ///< for copies of a model, which share the graph

 private:
  static constexpr std::int64_t limit = 1 << 30;
  static constexpr std::size_t most = limit - 1;
};

}  // namespace metaopt::detail
