#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

#include <metaopt/abi/component.hpp>

// Users' own instances: reading their files, and answering in their terms.

namespace metaopt::abi {

/// A service of the host's, which `Services::find` gives.
struct Files : Extensible {
  static constexpr auto id = "files/1";

  /// Writes a file's bytes, unzipped if it is gzipped. Throws an InputError if it cannot.
  virtual void read(const char* path, TextSink& sink) const = 0;

 protected:
  ~Files() = default;
};

/// A view that tells how a problem has understood its file.
struct InstanceDescription : Extensible {
  static constexpr auto id = "instance-description/1";

  /// One line, or nothing.
  virtual void describe(TextSink& sink) const = 0;

 protected:
  ~InstanceDescription() = default;
};

/// A view that gives a result's whole text, in place of a picture and the variables. That may take long.
struct Printout : Extensible {
  static constexpr auto id = "printout/1";

  virtual void print(const void* genome, bool is_feasible, TextSink& sink) const = 0;

 protected:
  ~Printout() = default;
};

/// A number, or a text that it does not own.
struct Cell {
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Cell(Number value) : number(static_cast<double>(value)) {}
  Cell(std::string_view value) : text(value.empty() ? "" : value.data()), size(value.size()) {}
  Cell(const std::string& value) : Cell(std::string_view(value)) {}
  Cell(const char* value) : Cell(std::string_view(value)) {}

  const char* text = nullptr;  ///< null for a number
  std::size_t size = 0;
  double number = 0;
};

/// Takes a table: first its headings, and then each row.
struct Rows : Extensible {
  virtual void add_cells(const Cell* cells, std::size_t count) = 0;
  void add(std::initializer_list<Cell> cells) { add_cells(cells.begin(), cells.size()); }

 protected:
  ~Rows() = default;
};

/// A view that shows a solution as a table. A column with the heading "name" holds the user's names.
struct SolutionTable : Extensible {
  static constexpr auto id = "solution-table/1";

  virtual void tabulate(const void* genome, Rows& rows) const = 0;

 protected:
  ~SolutionTable() = default;
};

}  // namespace metaopt::abi
