#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <metaopt/detail/model/declarations.hpp>
#include <metaopt/routes.hpp>

// Reading a model's variables and setting its outputs. Include <metaopt/model.hpp>; docs/models.md is the reference.

namespace metaopt {
namespace detail {

template <class T>
class ModelAdapter;

/// An output begins at 0 when it is first used, so that `+=` works.
inline double& use_output(double& number) {
  if (std::bit_cast<std::uint64_t>(number) == abi::Design::unset_output) number = 0;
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
    Permutations(const std::byte* first, std::size_t row_bytes, const detail::VariableDeclaration& variable)
        : first_(first), row_bytes_(row_bytes), variable_(variable) {}

    Values<std::uint32_t> operator[](std::size_t row) const {
      if (row >= size()) detail::refuse_index(variable_.name, size(), row);
      return {first_ + row * row_bytes_, variable_.shape.columns, variable_.name};
    }
    [[nodiscard]] std::size_t size() const { return variable_.shape.rows; }

   private:
    const std::byte* first_;
    std::size_t row_bytes_;
    const detail::VariableDeclaration& variable_;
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
    return declared(declared_.variables, variable).conditions.empty() ||
           design_.model->exists(design_.genome, variable.index);
  }

  double operator[](RealVariable real) const { return (*this)[RealArray{real.index}][0]; }
  Values<double> operator[](RealArray reals) const {
    const detail::VariableDeclaration& variable = existing(reals);
    return {design_.reals + design_.places[reals.index].first_number, variable.shape.size(), variable.name};
  }

  int operator[](IntegerVariable integer) const { return (*this)[IntegerArray{integer.index}][0]; }
  Values<int> operator[](IntegerArray integers) const {
    const detail::VariableDeclaration& variable = existing(integers);
    if (!variable.scale.step && !variable.scale.log)
      return {first_gene(integers), variable.shape.size(), variable.name};
    return {design_.scaled + design_.places[integers.index].first_number, variable.shape.size(), variable.name};
  }

  bool operator[](BooleanVariable boolean) const { return genes<std::uint8_t>(boolean)[0] != 0; }
  /// Zeros and ones.
  Values<std::uint8_t> operator[](BooleanArray booleans) const { return genes<std::uint8_t>(booleans); }

  const Alternative& operator[](ChoiceVariable choice) const { return (*this)[ChoiceArray{choice.index}][0]; }
  Choices operator[](ChoiceArray choices) const {
    return {genes<std::int32_t>(choices), declared(declared_.variables, choices).alternatives};
  }

  /// The items' indices, from 0, in their order.
  Values<std::uint32_t> operator[](PermutationVariable order) const { return genes<std::uint32_t>(order); }
  Permutations operator[](PermutationArray orders) const {
    const detail::VariableDeclaration& variable = existing(orders);
    return {first_gene(orders), design_.places[orders.index].row_bytes, variable};
  }

  /// Each list's items.
  std::vector<Routes::Items> operator[](RoutesVariable routes) const {
    const detail::VariableDeclaration& variable = existing(routes);
    return Routes(variable.route_items(), variable.lists).split(genes<std::uint32_t>(routes));
  }

  double& operator[](Output output) { return (*this)[OutputArray{output.index}][0]; }
  Outputs operator[](OutputArray array) {
    const detail::OutputDeclaration& output = declared(declared_.outputs, array);
    return {design_.outputs + design_.model->outputs[array.index].first, output};
  }

 private:
  template <class T>
  friend class detail::ModelAdapter;

  Trial(const detail::ModelParts& declared, const abi::Design& design) : declared_(declared), design_(design) {}

  template <class Declaration, class Tag>
  static const Declaration& declared(const std::vector<Declaration>& all, detail::Handle<Tag> handle) {
    if (handle.index >= all.size())
      throw std::logic_error(
          "it uses a variable or output that it has not declared; is a handle left unassigned in `prepare`?");
    return all[handle.index];
  }

  template <class Tag>
  [[nodiscard]] const detail::VariableDeclaration& existing(detail::Handle<Tag> handle) const {
    const detail::VariableDeclaration& variable = declared(declared_.variables, handle);
    if (!has(handle)) [[unlikely]]
      refuse_absent(variable.name);
    return variable;
  }

  [[noreturn, gnu::noinline]] static void refuse_absent(const std::string& name) {
    throw std::logic_error("it reads '" + name + "' where that does not exist; ask trial.has first");
  }

  template <class Tag>
  [[nodiscard]] const std::byte* first_gene(detail::Handle<Tag> handle) const {
    return static_cast<const std::byte*>(design_.genome) + design_.places[handle.index].offset;
  }

  template <class Gene, class Tag>
  [[nodiscard]] Values<Gene> genes(detail::Handle<Tag> handle) const {
    const detail::VariableDeclaration& variable = existing(handle);
    return {first_gene(handle), variable.shape.size(), variable.name};
  }

  detail::ModelParts declared_;
  const abi::Design& design_;
};

}  // namespace metaopt
