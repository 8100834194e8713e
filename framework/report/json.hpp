#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "host/run/result.hpp"
#include "report/json_text.hpp"

namespace metaopt::report {

/// Writes one object member by member, so that a genome or a list of solutions of any length needs no memory.
class JsonWriter {
 public:
  explicit JsonWriter(std::FILE* file) : file_(file) {}

  void field(std::string_view name, const base::Datum& value) { raw(name, json_text(value)); }
  void fields(const base::Record& record);
  /// `json` is valid JSON already.
  void raw(std::string_view name, std::string_view json);
  void genome(std::string_view name, const abi::Problem& problem, const void* genes);

  /// Starts a list, which the next member or `finish` ends.
  void open_list(std::string_view name);
  void add_to_list(std::string_view json);
  void add_to_list(const abi::Problem& problem, const void* genes);

  /// Each gives the writer of an object inside this one, which needs a member and then `finish_inner`.
  [[nodiscard]] JsonWriter inner_object(std::string_view name);
  [[nodiscard]] JsonWriter object_in_list();
  void finish_inner();

  void finish();

 private:
  void write_genes(const abi::Problem& problem, const void* genes);

  std::FILE* file_;
  std::string_view before_member_ = "{";
  std::string_view before_item_;
};

/// objective, feasible, violation and the problem's own measures, which give way to the fields in `taken`.
void write_assessment(JsonWriter& writer, const host::Assessment& assessment, base::Record& taken);
/// Everything but `format`, which goes before any streamed solutions.
void write_result(JsonWriter& writer, const host::Result& result);

}  // namespace metaopt::report
