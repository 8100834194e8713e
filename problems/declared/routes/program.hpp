#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "../operations/operations.hpp"

namespace declared {

/// Rows of numbers, with a lane for each of the cases that a Program computes at once.
class Registers {
 public:
  static constexpr std::size_t lanes = 64;

  void reserve(std::size_t rows) { numbers_.resize(std::max(numbers_.size(), rows * lanes)); }
  double* operator[](std::size_t row) { return numbers_.data() + row * lanes; }

  std::vector<double> operands;  ///< for an operation that is computed lane by lane

 private:
  std::vector<double> numbers_;
};

/// Some nodes of a network, to be computed for many cases at once. Its registers are its inputs, its outputs, and then
/// its nodes. Any other node that it reads has one value in all lanes.
class Program {
 public:
  Program() = default;

  /// `nodes` are in order, and `terms_of(node)` gives their operands. Each output is the sum of some terms.
  template <class TermsOf>
  Program(const Network& network, std::span<const Index> inputs, std::span<const Index> nodes, const TermsOf& terms_of,
          std::span<const std::vector<Term>> outputs)
      : network_(&network), inputs_(inputs.size()), rows_(inputs.size() + outputs.size()) {
    std::unordered_map<Index, Index> rows;
    for (const Index input : inputs) rows.emplace(input, rows.size());
    const auto add = [&](Node node, std::size_t row, std::span<const Term> terms) {
      if (node.kind <= Kind::total) node.kind = Kind::sum;
      const std::size_t first = operands_.size();
      for (const Term& term : terms) {
        const auto found = rows.find(term.node);
        const double low = term.is_constant() || term.is_linear() ? 0 : network.nodes[term.node].range.low;
        operands_.push_back({term, found != rows.end() ? found->second : none, low,
                             term.is_table() ? network.tables[term.shape].first : 0});
      }
      const std::span own = std::span(operands_).subspan(first);
      const bool is_in_any_order = node.kind == Kind::sum || node.kind == Kind::minimum || node.kind == Kind::maximum;
      const auto varying = static_cast<std::size_t>(std::ranges::count_if(own, &Operand::varies));
      if (is_in_any_order) std::ranges::stable_partition(own, &Operand::varies);
      instructions_.push_back({node, row, first, own.size(), varying});
    };
    for (const Index node : nodes) {
      add(network.nodes[node], rows_, terms_of(node));
      rows[node] = static_cast<Index>(rows_++);
    }
    for (std::size_t output = 0; output < outputs.size(); ++output) add({}, inputs_ + output, outputs[output]);
  }

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t row_of_output(std::size_t output) const { return inputs_ + output; }
  [[nodiscard]] std::size_t size() const { return operands_.size(); }

  /// The same for two programs only if they compute the same.
  [[nodiscard]] std::vector<double> signature() const {
    std::vector<double> all;
    const auto add = [&](auto... numbers) { all.insert(all.end(), {static_cast<double>(numbers)...}); };
    for (const Instruction& one : instructions_) add(one.node.kind, one.node.rows, one.row, one.count);
    for (const auto& [term, row, low, cells] : operands_)
      add(row, row == none ? term.node : 0, term.shape, term.weight, term.offset, low);
    return all;
  }

  using OneLane = std::integral_constant<std::size_t, 1>;

  /// `shared[node]` is the value of a node outside of it. `lanes` is a number, or OneLane.
  template <class Shared, class Count>
  void run(Registers& registers, const Shared& shared, Count lanes) const {
    for (const Instruction& instruction : instructions_) {
      const Run<Shared, Count> one{*network_,
                                   registers,
                                   shared,
                                   lanes,
                                   {operands_.data() + instruction.first, instruction.count},
                                   registers[instruction.row]};
      if (instruction.node.kind == Kind::sum) {
        one.join(instruction.varying, 0, [](double sum, double term) { return sum + term; });
      } else if (instruction.node.kind == Kind::maximum) {
        one.join(instruction.varying, -infinity, [](double most, double term) { return std::max(most, term); });
      } else if (instruction.node.kind == Kind::minimum) {
        one.join(instruction.varying, infinity, [](double least, double term) { return std::min(least, term); });
      } else {
        one.compute(instruction.node);
      }
    }
  }

 private:
  struct Operand {
    [[nodiscard]] bool varies() const { return row != none; }

    Term term;
    Index row;
    double low;   ///< of its node, unless it is linear
    Index cells;  ///< the first of its table
  };

  struct Instruction {
    Node node;
    std::size_t row, first, count, varying;
  };

  /// One instruction, on all lanes.
  template <class Shared, class Count>
  struct Run {
    [[nodiscard]] double at(const Operand& operand, std::size_t lane) const {
      if (operand.term.is_constant()) return operand.term.offset;
      return network.value_at(operand.term,
                              operand.varies() ? registers[operand.row][lane] : shared[operand.term.node]);
    }

    /// Calls take(lane, value), in a loop that the compiler can spread over vector lanes.
    template <class Take>
    [[gnu::always_inline]] void each(const Operand& operand, const Take& take) const {
      const double* __restrict values = registers[operand.row];
      const double weight = operand.term.weight;
      const double offset = operand.term.offset;
      if (operand.term.is_table()) {
        const double* cells = network.cells.data() + operand.cells;
        const auto low = static_cast<std::int64_t>(operand.low);
        for (std::size_t lane = 0; lane < lanes; ++lane)
          take(lane, offset + weight * cells[static_cast<std::int64_t>(values[lane]) - low]);
      } else if (operand.term.is_point()) {
        const double point = operand.low + operand.term.place();
        for (std::size_t lane = 0; lane < lanes; ++lane) take(lane, values[lane] == point ? offset + weight : offset);
      } else {
        for (std::size_t lane = 0; lane < lanes; ++lane) take(lane, offset + weight * values[lane]);
      }
    }

    /// The operands that vary come first.
    template <class Join>
    [[gnu::always_inline]] void join(std::size_t varying, double rest, const Join& joined) const {
      double* __restrict made = result;
      for (const Operand& operand : operands.subspan(varying)) rest = joined(rest, at(operand, 0));
      if (varying == 0) return static_cast<void>(std::fill_n(made, std::size_t{lanes}, rest));
      each(operands[0], [&](std::size_t lane, double value) { made[lane] = joined(rest, value); });
      for (const Operand& operand : operands.subspan(1, varying - 1))
        each(operand, [&](std::size_t lane, double value) { made[lane] = joined(made[lane], value); });
    }

    void compute(const Node& node) const {
      if (node.kind == Kind::select) {
        for (std::size_t lane = 0; lane < lanes; ++lane)
          result[lane] = at(operands[1 + static_cast<std::size_t>(at(operands[0], lane))], lane);
        return;
      }
      std::vector<double>& values = registers.operands;
      values.resize(operands.size());
      with_operation(network, node, [&](const auto& operation) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          for (std::size_t i = 0; i < operands.size(); ++i) values[i] = at(operands[i], lane);
          result[lane] = operation.value(Operands<double>(values));
        }
      });
    }

    const Network& network;
    Registers& registers;
    const Shared& shared;
    Count lanes;
    std::span<const Operand> operands;
    double* result;
  };

  const Network* network_ = nullptr;
  std::size_t inputs_ = 0;
  std::size_t rows_ = 0;
  std::vector<Operand> operands_;
  std::vector<Instruction> instructions_;
};

}  // namespace declared
