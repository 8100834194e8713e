#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <metaopt/detail/model/layout.hpp>

// Reading a model's variables and setting its outputs. Include <metaopt/model.hpp>; docs/models.md is the reference.

namespace metaopt {
namespace detail {

class ModelProblem;

/// A NaN that no arithmetic makes.
inline constexpr std::uint64_t unset_output = 0x7ff8'0000'5e70'0001;

/// An output begins at 0 when it is first used, so that `+=` works.
inline double& use_output(double& number) {
  if (std::bit_cast<std::uint64_t>(number) == unset_output) number = 0;
  return number;
}

[[noreturn, gnu::noinline]] inline void refuse_index(const std::string& name, std::size_t size, std::size_t index) {
  throw std::out_of_range("'" + name + "' has " + std::to_string(size) + " items, counted from 0, so it has no index " +
                          std::to_string(static_cast<std::ptrdiff_t>(index)));
}

}  // namespace detail

/// One candidate solution: `trial[variable]` is a variable's value, and `trial[output]` is for you to set.
/// An array is indexed from 0; in a table, the item in a row and column has the index row * columns + column.
class Trial {
 public:
  /// A span whose `[]` is checked, since the next variable's values lie right behind it.
  template <class Value>
  class Values : public std::span<const Value> {
   public:
    Values(const void* first, std::size_t count, const std::string& name)
        : std::span<const Value>(static_cast<const Value*>(first), count), name_(&name) {}

    const Value& operator[](std::size_t item) const {
      if (item >= this->size()) detail::refuse_index(*name_, this->size(), item);
      return this->data()[item];
    }

   private:
    const std::string* name_;
  };

  struct Choices {
    const Alternative& operator[](std::size_t item) const { return alternatives[indices[item]]; }
    [[nodiscard]] std::size_t size() const { return indices.size(); }

    Values<int> indices;
    std::span<const Alternative> alternatives;
  };

  class Permutations {
   public:
    Permutations(const std::byte* first, const detail::PlacedVariable& variable) : first_(first), variable_(variable) {}

    Values<std::uint32_t> operator[](std::size_t row) const {
      if (row >= size()) detail::refuse_index(variable_.name, size(), row);
      return {first_ + row * variable_.row_bytes, variable_.shape.columns, variable_.name};
    }
    [[nodiscard]] std::size_t size() const { return variable_.shape.rows; }

   private:
    const std::byte* first_;
    const detail::PlacedVariable& variable_;
  };

  class Outputs {
   public:
    Outputs(double* first, const detail::OutputDeclaration& output) : first_(first), output_(output) {}

    double& operator[](std::size_t item) const {
      if (item >= size()) detail::refuse_index(output_.name, size(), item);
      return detail::use_output(first_[item]);
    }
    [[nodiscard]] std::size_t size() const { return output_.shape.size(); }

   private:
    double* first_;
    const detail::OutputDeclaration& output_;
  };

  /// Whether a variable exists here; see Model::only_when. Reading one that does not is an error.
  template <class Tag>
  [[nodiscard]] bool has(detail::Handle<Tag> variable) const {
    return layout_.exists(genome_, declared(layout_.variables, variable));
  }

  double operator[](RealVariable real) const { return (*this)[RealArray{real.index}][0]; }
  Values<double> operator[](RealArray reals) const {
    const detail::PlacedVariable& variable = existing(reals);
    return {numbers_.data() + variable.first_number, variable.shape.size(), variable.name};
  }

  int operator[](IntegerVariable integer) const { return (*this)[IntegerArray{integer.index}][0]; }
  Values<int> operator[](IntegerArray integers) const {
    const detail::PlacedVariable& variable = existing(integers);
    if (!variable.is_scaled_integer()) return {genome_ + variable.offset, variable.shape.size(), variable.name};
    return {scaled_.data() + variable.first_number, variable.shape.size(), variable.name};
  }

  bool operator[](BooleanVariable boolean) const { return genes<std::uint8_t>(boolean)[0] != 0; }
  /// Zeros and ones.
  Values<std::uint8_t> operator[](BooleanArray booleans) const { return genes<std::uint8_t>(booleans); }

  const Alternative& operator[](ChoiceVariable choice) const { return (*this)[ChoiceArray{choice.index}][0]; }
  Choices operator[](ChoiceArray choices) const {
    return {genes<std::int32_t>(choices), declared(layout_.variables, choices).alternatives};
  }

  /// The items' indices, from 0, in their order.
  Values<std::uint32_t> operator[](PermutationVariable order) const { return genes<std::uint32_t>(order); }
  Permutations operator[](PermutationArray orders) const {
    const detail::PlacedVariable& variable = existing(orders);
    return {genome_ + variable.offset, variable};
  }

  /// Each list's items.
  std::vector<Routes::Items> operator[](RoutesVariable routes) const {
    const detail::PlacedVariable& variable = existing(routes);
    return Routes(variable.route_items(), variable.lists).split(genes<std::uint32_t>(routes));
  }

  double& operator[](Output output) { return detail::use_output(outputs()[declared(layout_.outputs, output).first]); }
  Outputs operator[](OutputArray array) {
    const auto& output = declared(layout_.outputs, array);
    return {outputs() + output.first, output};
  }

 private:
  friend detail::ModelProblem;

  Trial(const detail::ModelLayout& layout, const void* genome)
      : layout_(layout),
        genome_(static_cast<const std::byte*>(genome)),
        numbers_(layout.real_count + layout.output_count, std::bit_cast<double>(detail::unset_output)),
        scaled_(layout.scaled_count) {
    for (const detail::PlacedVariable& variable : layout.variables) {
      const bool is_real = variable.kind == detail::PlacedVariable::Kind::real;
      if (!is_real && !variable.is_scaled_integer()) continue;
      for (std::size_t item = 0; item < variable.shape.size(); ++item) {
        const double number = variable.number_of(variable.gene(genome, item));
        if (is_real) {
          numbers_[variable.first_number + item] = number;
        } else {
          scaled_[variable.first_number + item] = static_cast<int>(number);
        }
      }
    }
  }

  template <class Declared, class Tag>
  static const Declared& declared(const std::vector<Declared>& all, detail::Handle<Tag> handle) {
    if (handle.index >= all.size()) throw std::logic_error("it uses a variable or output that it has not declared");
    return all[handle.index];
  }

  template <class Tag>
  [[nodiscard]] const detail::PlacedVariable& existing(detail::Handle<Tag> handle) const {
    const detail::PlacedVariable& variable = declared(layout_.variables, handle);
    if (!variable.needs.empty()) [[unlikely]]
      require_existing(variable);
    return variable;
  }

  [[gnu::noinline]] void require_existing(const detail::PlacedVariable& variable) const {
    if (layout_.exists(genome_, variable)) return;
    throw std::logic_error("it reads '" + variable.name + "' where that does not exist; ask trial.has first");
  }

  template <class Gene, class Tag>
  [[nodiscard]] Values<Gene> genes(detail::Handle<Tag> handle) const {
    const detail::PlacedVariable& variable = existing(handle);
    return {genome_ + variable.offset, variable.shape.size(), variable.name};
  }

  double* outputs() { return numbers_.data() + layout_.real_count; }

  const detail::ModelLayout& layout_;
  const std::byte* genome_;
  std::vector<double> numbers_;  ///< the reals' true values, then the outputs
  std::vector<int> scaled_;      ///< the true values of the integers with a scale
};

}  // namespace metaopt
