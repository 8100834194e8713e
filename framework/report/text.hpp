#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "host/run/result.hpp"
#include "host/settings/parameter.hpp"
#include "report/table.hpp"

// Results for people.

namespace metaopt::report {

/// A paragraph per parameter: its flag, help, range and default. `prefix` goes before each name.
std::string parameters_text(const host::ParameterList& parameters, const std::string& prefix);

/// The problem's picture, and a model's variables and outputs. Empty if it has neither.
std::string picture_text(const host::Assessment& assessment);
/// The picture, if there is one, and the figures.
std::string assessment_text(const host::Assessment& assessment);
/// The balanced point in full, and a table of it and the extremes.
std::string front_text(const host::FrontResult& front);
/// Without the picture or that table.
std::string result_text(const host::Result& result, bool colour);

/// Passes what a plugin writes on to a file.
struct FileSink final : abi::TextSink {
  explicit FileSink(std::FILE* to) : file(to) {}
  void write(const char* text, std::size_t size) override;
  std::FILE* file;
};

/// Whether the stream is a terminal that can redraw a line.
bool is_terminal(std::FILE* stream);
bool wants_colour(std::FILE* stream);

}  // namespace metaopt::report
