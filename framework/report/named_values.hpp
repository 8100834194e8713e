#pragma once

#include <metaopt/abi/variables.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/record.hpp"
#include "host/configure/item_name.hpp"

namespace metaopt::report {

/// The genes of a problem with named variables, as people know them.
class NamedValues {
 public:
  using Variable = abi::Variables::Variable;
  using Output = abi::Variables::Output;

  /// One value of a variable, which is one gene.
  struct Item {
    std::size_t variable = 0;
    std::size_t index = 0;
  };

  /// Nothing if the problem has no named variables.
  static std::optional<NamedValues> of(const abi::Problem& problem);

  [[nodiscard]] std::span<const Variable> variables() const { return {view_->variables, view_->variable_count}; }
  [[nodiscard]] std::span<const Output> outputs() const { return {view_->outputs, view_->output_count}; }

  /// The first so many, in the order of their declaration.
  [[nodiscard]] std::vector<Item> items(std::size_t most) const;
  [[nodiscard]] Item item_at(std::size_t position) const;
  [[nodiscard]] std::size_t position(Item item) const { return variables()[item.variable].first + item.index; }
  /// Its place among all `items`.
  [[nodiscard]] std::size_t place(Item item) const;
  [[nodiscard]] std::string name(Item item) const;

  [[nodiscard]] double gene(const void* genome, Item item) const {
    return view_->gene(genome, item.variable, item.index);
  }
  [[nodiscard]] base::Datum value(Item item, double gene) const;
  /// Not set if the variable does not exist in this genome.
  [[nodiscard]] base::Datum value(const void* genome, Item item) const {
    return exists(genome, item.variable) ? value(item, gene(genome, item)) : base::Datum();
  }
  [[nodiscard]] bool exists(const void* genome, std::size_t variable) const { return view_->exists(genome, variable); }

  /// A JSON object of each variable's value, list or list of rows.
  [[nodiscard]] std::string json(const void* genome) const;
  /// A JSON object of the constraints, or of the other outputs. `numbers` are those of Variables::evaluate.
  [[nodiscard]] std::string json(std::span<const double> numbers, bool constraints) const;
  /// "wire=0.05 order=[2, 1, 3]", which reads back as a solution.
  [[nodiscard]] std::string line(const void* genome) const;

  /// Of a variable that has lists.
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> routes(const void* genome, std::size_t variable) const;

 private:
  explicit NamedValues(const abi::Variables& view) : view_(&view) {}

  [[nodiscard]] std::string variable_json(const void* genome, std::size_t variable) const;

  const abi::Variables* view_;
};

using host::item_name;

}  // namespace metaopt::report
