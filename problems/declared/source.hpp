#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include <metaopt/abi/rules.hpp>

#include "network.hpp"

// Reading the array of nodes as the model's builder wrote it.

namespace declared {

using metaopt::abi::Rules;
using Operation = Rules::Operation;
using Operand = Rules::Operand;
using Role = metaopt::abi::Variables::Output::Role;
using VariableKind = metaopt::abi::Variables::Variable::Kind;

inline bool is_number(Operand operand) { return Rules::is_number(operand); }
inline Index node_of(Operand operand) { return static_cast<Index>(Rules::content_of(operand)); }
inline Operand operand_for(Index node) { return static_cast<Operand>(2 * node); }

inline bool is_condition(Operation operation) { return operation >= Operation::equal; }
inline bool is_comparison(Operation operation) { return is_condition(operation) && operation < Operation::negation; }
inline bool is_logical(Operation operation) { return operation >= Operation::negation && operation <= Operation::any; }

struct Source {
  [[nodiscard]] Operation operation(Index node) const { return nodes[node].operation; }
  /// A number counts as an `integer`.
  [[nodiscard]] Operation operation_of(Operand operand) const {
    return is_number(operand) ? Operation::integer : operation(node_of(operand));
  }

  /// None for a variable or a number.
  [[nodiscard, gnu::always_inline]] std::span<const Operand> operands_of(Index node) const {
    return operation(node) <= Operation::real ? std::span<const Operand>() : words_of(node);
  }

  [[nodiscard]] Index variable_of(Index node) const { return node_of(words_of(node)[0]); }

  /// Of an `integer` or a `real`.
  template <class Number>
  [[nodiscard]] Number number_of(Operand operand) const {
    if (is_number(operand)) return Rules::content_of(operand);
    const std::array words{words_of(node_of(operand))[0], words_of(node_of(operand))[1]};
    if (operation_of(operand) == Operation::real) return std::bit_cast<double>(words);
    return static_cast<Number>(std::bit_cast<std::int64_t>(words));
  }

  [[nodiscard]] std::span<const Operand> words_of(Index node) const {
    const Index begin = node == 0 ? 0 : nodes[node - 1].end;
    return operands.subspan(begin, nodes[node].end - begin);
  }

  std::span<const Rules::Node> nodes;
  std::span<const Operand> operands;
};

}  // namespace declared
