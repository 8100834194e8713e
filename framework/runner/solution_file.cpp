#include "runner/solution_file.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <metaopt/text_reader.hpp>
#include <system_error>

#include "base/files.hpp"
#include "base/services.hpp"
#include "report/front_text.hpp"
#include "report/named_values.hpp"
#include "report/solution_table.hpp"
#include "report/text.hpp"
#include "runner/output_paths.hpp"

namespace metaopt::runner {

void write_solution_line(std::FILE* file, const abi::Problem& problem, const void* genome) {
  if (const auto names = report::NamedValues::of(problem)) {
    base::put(file, names->line(genome));
  } else {
    report::FileSink sink(file);
    problem.encoding().write(genome, sink);
  }
  base::put(file, "\n");
}

SolutionFile::SolutionFile(std::string path, const host::Session& session)
    : path_(std::move(path)),
      problem_(session.problem()),
      as_table_(lower_case(path_).ends_with(".csv") && report::has_solution_table(problem_)) {
  if (path_.empty() || !session.emits_solutions()) return;
  list_.reset(std::tmpfile());
  if (!list_) throw std::system_error(errno, std::generic_category(), "cannot make a temporary file for --output");
  if (session.progress().evaluations > 0) keep_earlier_list();
}

// A resumed run lists only what it finds after the save.
void SolutionFile::keep_earlier_list() {
  base::warn(fmt::format("a resumed list has only the solutions found after the save; they are added to {}", path_));
  if (base::is_stream(path_)) return;
  std::ifstream earlier(path_);
  for (std::string line; std::getline(earlier, line);) {
    base::put(list_.get(), line + "\n");
    listed_ = as_table_ ? parse_number<std::uint64_t>(line.substr(0, line.find(','))).value_or(0) : listed_ + 1;
  }
}

void SolutionFile::add(const void* genome) {
  ++listed_;
  if (!list_) return;
  if (!as_table_) return write_solution_line(list_.get(), problem_, genome);
  report::write_solution_csv(list_.get(), problem_, genome, listed_);
}

void SolutionFile::write(const host::Result& result) {
  if (path_.empty()) return;
  if (list_ ? listed_ == 0 : result.front ? result.front->points.empty() : !result.best) {
    base::warn(fmt::format("there is no solution to write, so {} is left as it was", path_));
    return;
  }
  refuse_to_replace_checkpoint("output", path_);
  if (list_) return write_list();
  if (!result.front) return write_best(*result.best);
  base::write_file(path_, [&](std::FILE* file) { report::write_front_csv(file, *result.front); });
  if (!result.front->is_verified()) base::warn(fmt::format("some points in {} are unverified", path_));
}

void SolutionFile::write_list() {
  base::flush(list_.get());
  if (std::fseek(list_.get(), 0, SEEK_SET) != 0) throw std::system_error(errno, std::generic_category());
  base::write_file(path_, [&](std::FILE* file) {
    std::array<char, 1 << 16> block{};
    while (std::feof(list_.get()) == 0) {
      const std::size_t size = std::fread(block.data(), 1, block.size(), list_.get());
      if (std::ferror(list_.get()) != 0) throw std::system_error(errno, std::generic_category());
      base::put(file, {block.data(), size});
    }
  });
}

// In the problem's own format, or as bare genes if the problem cannot write it.
void SolutionFile::write_best(const host::Assessment& best) const {
  const auto write_as = [&](bool bare) {
    base::write_file(path_, [&](std::FILE* file) {
      report::FileSink sink(file);
      if (!bare && as_table_) return report::write_solution_csv(file, problem_, best.genome);
      if (!bare) return problem_.write_solution(best.genome, sink);
      problem_.encoding().write(best.genome, sink);
      base::put(file, "\n");
    });
  };
  try {
    write_as(!best.valid);
  } catch (const PluginError&) {
    write_as(true);
    throw;
  }
  if (!best.verified) base::warn(fmt::format("the solution in {} is unverified", path_));
}

}  // namespace metaopt::runner
