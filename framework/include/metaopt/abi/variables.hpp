#pragma once

#include <cstddef>
#include <cstdint>

#include <metaopt/abi/problem.hpp>

// What a problem with named variables shows of them. Every function may be called as an evaluation may.

namespace metaopt::abi {

/// The `typed()` object of a genome that is a row of segments, each in one of the SDK's encodings.
struct Segments {
  static constexpr auto name = "mixed-variables";

  struct Segment {
    const Encoding* encoding = nullptr;
    std::size_t first = 0;   ///< the position of its first gene
    std::size_t offset = 0;  ///< of its genes, in bytes from the genome's start
  };

  const Segment* items = nullptr;
  std::size_t count = 0;
};

/// A view that gives a genome's genes their names and true values, and a score its named parts.
struct Variables : Extensible {
  static constexpr auto id = "variables/1";

  /// One value, a list, or a table.
  struct Shape {
    std::uint32_t dimensions = 0;
    std::size_t rows = 1;
    std::size_t columns = 1;

    [[nodiscard]] std::size_t size() const { return rows * columns; }
  };

  struct Variable {
    enum class Kind : std::uint32_t { real, integer, boolean, choice, permutation };

    const char* name = nullptr;
    Kind kind = Kind::real;
    Shape shape;
    std::size_t first = 0;  ///< the position of its first gene; the others follow it, row by row
    std::size_t lists = 0;  ///< if it is a permutation that stands for so many Routes. A separator's value is a text
  };

  struct Output {
    enum class Role : std::uint32_t { minimize, maximize, constraint };

    const char* name = nullptr;
    Role role = Role::minimize;
    Shape shape;
    std::size_t first = 0;  ///< its place among an evaluation's outputs. A constraint holds at 0 or less
  };

  struct Value {
    enum class Type : std::uint32_t { number, boolean, text };

    Type type = Type::number;
    double number = 0;
    const char* text = nullptr;  ///< lives as long as the problem
  };

  /// In the order of their declaration.
  const Variable* variables = nullptr;
  std::size_t variable_count = 0;
  const Output* outputs = nullptr;
  std::size_t output_count = 0;
  /// Designs to begin with, each as a solution file has it.
  const char* const* starts = nullptr;
  std::size_t start_count = 0;

  [[nodiscard]] virtual double gene(const void* genome, std::size_t variable, std::size_t item) const = 0;
  /// What people are shown for a valid gene of this variable.
  [[nodiscard]] virtual Value value(std::size_t variable, double gene) const = 0;
  /// A variable may exist only for some values of others. It has genes all the same.
  [[nodiscard]] virtual bool exists(const void* genome, std::size_t variable) const = 0;
  /// Of the genomes that differ only in variables that do not exist, or in the unrounded genes of integers, makes this
  /// the one that stands for all.
  virtual void settle(void* genome) const = 0;

 protected:
  ~Variables() = default;
};

/// A view of a model with equalities, for a search for its front. Their numbers among the named outputs have lost their
/// signs, so an evaluation gives them again, as they were set.
struct Equalities {
  static constexpr auto id = "equalities/1";

  std::size_t first = 0;  ///< among an evaluation's outputs
  std::size_t count = 0;
  const double* tolerances = nullptr;
};

}  // namespace metaopt::abi
