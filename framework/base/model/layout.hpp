#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include <metaopt/detail/encoding_adapter.hpp>
#include <metaopt/detail/model/placed_variable.hpp>
#include <metaopt/detail/model/validation.hpp>
#include <metaopt/routes.hpp>
#include "base/model/declarations.hpp"

namespace metaopt::base {

using detail::PlacedVariable;

/// Where a model's variables lie in a genome: all reals, then all integers, all bits, and each permutation.
/// Every position has the bytes of the widest gene, and a segment of narrower genes ends in zeros.
class ModelLayout {
 public:
  struct PlacedOutput : detail::OutputDeclaration {
    std::size_t first = 0;
  };

  /// Throws an InputError for a bad declaration.
  ModelLayout(const ModelDeclarations& model, const char* problem, bool has_rules, abi::Services& services)
      : starts(model.starts) {
    detail::ModelValidation(problem).check(model.variables, model.outputs, has_rules);
    std::size_t genes = 0;
    for (const detail::VariableDeclaration& declared : model.variables) {
      PlacedVariable& variable = variables.emplace_back(declared);
      genes += variable.shape.size();
      gene_size = std::max(gene_size, width_of(variable.storage()));
      if (variable.kind == PlacedVariable::Kind::real) {
        variable.first_number = std::exchange(real_count, real_count + variable.shape.size());
      } else if (variable.is_scaled_integer()) {
        variable.first_number = std::exchange(scaled_count, scaled_count + variable.shape.size());
      }
      for (const detail::ExistenceCondition& condition : declared.conditions)
        variable.needs.push_back(need_of(condition));
    }
    for (const detail::OutputDeclaration& declared : model.outputs) {
      outputs.push_back({declared, std::exchange(output_count, output_count + declared.shape.size())});
    }
    services.require_memory(40.0 * static_cast<double>(genes + output_count), "a model of this size");
    add_bounded<Reals>(Storage::reals);
    add_bounded<Integers>(Storage::integers);
    if (const std::size_t bits = place(Storage::bits); bits > 0) add_segment(Bits(bits));
    for (PlacedVariable& variable : variables) {
      if (variable.storage() == Storage::permutation) add_permutations(variable);
      places.push_back({variable.offset, variable.row_bytes, variable.first_number});
    }
  }

  [[nodiscard]] bool exists(const void* genome, const PlacedVariable& variable) const {
    return std::ranges::all_of(variable.needs, [&](const auto& need) {
      const auto gene = static_cast<std::size_t>(variables[need.first].gene(genome, 0));
      return gene < need.second.size() && need.second[gene] && exists(genome, variables[need.first]);
    });
  }

  /// As abi::Variables::settle.
  void settle(void* genome) const {
    for (const PlacedVariable& variable : variables) {
      if (!exists(genome, variable)) variable.reset(genome);
      if (variable.kind != PlacedVariable::Kind::integer || !variable.scale.log) continue;
      for (std::size_t item = 0; item < variable.shape.size(); ++item)
        variable.set_gene(genome, item, variable.gene_of(variable.number_of(variable.gene(genome, item)), item));
    }
  }

  std::vector<std::vector<StartValue>> starts;
  std::vector<PlacedVariable> variables;
  std::vector<abi::Design::Place> places;  ///< of the variables
  std::vector<PlacedOutput> outputs;
  std::vector<abi::Segments::Segment> segments;
  std::size_t length = 0;
  std::size_t gene_size = 1;
  std::size_t real_count = 0;    ///< of the values of all real variables
  std::size_t scaled_count = 0;  ///< the same of the integers with a scale
  std::size_t output_count = 0;  ///< of the numbers of all outputs

 private:
  using Storage = PlacedVariable::Storage;

  static std::size_t width_of(Storage storage) {
    if (storage == Storage::reals) return sizeof(Reals::Gene);
    return storage == Storage::bits ? sizeof(Bits::Gene) : sizeof(Integers::Gene);
  }

  [[nodiscard]] std::pair<std::size_t, std::vector<bool>> need_of(const detail::ExistenceCondition& condition) const {
    const auto choice = std::ranges::find(variables, condition.variable, &PlacedVariable::name);
    std::vector<bool> is_allowed;
    for (const Alternative& value : detail::values_to_choose(*choice))
      is_allowed.push_back(std::ranges::count(condition.values, value.text, &Alternative::text) > 0);
    return {choice - variables.begin(), std::move(is_allowed)};
  }

  /// Puts the variables of this storage into the next segment, and returns its length.
  std::size_t place(Storage storage) {
    std::size_t genes = 0;
    for (PlacedVariable& variable : variables) {
      if (variable.storage() != storage) continue;
      variable.first = length + genes;
      variable.offset = length * gene_size + genes * width_of(storage);
      genes += variable.shape.size();
    }
    return genes;
  }

  template <class Bounded>
  void add_bounded(Storage storage) {
    using Gene = typename Bounded::Gene;
    if (place(storage) == 0) return;
    std::vector<std::pair<Gene, Gene>> bounds;
    for (const PlacedVariable& variable : variables) {
      if (variable.storage() != storage) continue;
      for (std::size_t item = 0; item < variable.shape.size(); ++item) {
        const auto [lowest, highest] = variable.gene_bounds(item);
        bounds.emplace_back(static_cast<Gene>(lowest), static_cast<Gene>(highest));
      }
    }
    add_segment(Bounded(std::move(bounds)));
  }

  void add_permutations(PlacedVariable& variable) {
    variable.first = length;
    variable.offset = length * gene_size;
    variable.row_bytes = variable.permutation_size * gene_size;
    if (variable.lists > 0) return add_segment(Routes(variable.route_items(), variable.lists, Routes::Fleet::distinct));
    for (std::size_t item = 0; item < variable.shape.size(); item += variable.permutation_size) {
      add_segment(Permutation(variable.permutation_size));
    }
  }

  template <class Typed>
  void add_segment(Typed typed) {
    encodings_.push_back(std::make_unique<detail::EncodingAdapter<Typed>>(std::move(typed)));
    segments.push_back({encodings_.back().get(), length, length * gene_size});
    length += encodings_.back()->length();
  }

  std::vector<std::unique_ptr<abi::Encoding>> encodings_;
};

}  // namespace metaopt::base
