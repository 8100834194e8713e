#include "runner/solution_file.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <metaopt/text_reader.hpp>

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

SolutionFile::SolutionFile(std::string path, const host::Session& session, const std::optional<FileMark>& saved,
                           bool overwrite)
    : path_(std::move(path)),
      problem_(session.problem()),
      as_table_(lower_case(path_).ends_with(".csv") && report::has_solution_table(problem_)) {
  if (path_.empty() || !session.emits_solutions()) return;
  list_.emplace(path_);
  if (saved && (session.progress().evaluations > 0 || saved->rows > 0)) go_on_from(*saved, overwrite);
}

void SolutionFile::go_on_from(const FileMark& saved, bool overwrite) {
  if (!saved.is_in(path_) && saved.is_in(saved.path) && !base::is_stream(path_) && saved.size > 0) {
    if (lower_case(saved.path).ends_with(".csv") != lower_case(path_).ends_with(".csv"))
      throw InputError(
          fmt::format("the list so far is in {}, so --output needs a name with the same ending", saved.path));
    std::filesystem::copy_file(saved.path, path_, std::filesystem::copy_options::overwrite_existing);
  }
  if (saved.is_in(path_) || (!saved.path.empty() && saved.size == 0)) {
    list_.emplace(path_, saved.size, saved.rows);
    return;
  }
  if (!saved.path.empty() && !overwrite) {
    throw InputError(
        fmt::format("the list so far, {}, is gone or has changed; give its new place with --output, or write only the "
                    "rest with --overwrite",
                    saved.path));
  }
  base::warn(fmt::format(
      "the checkpoint does not say where the solutions before it are; the later ones are added to {}", path_));
  if (overwrite || base::is_stream(path_)) return;
  list_.emplace(path_, size_of_file(path_));
  std::ifstream earlier(path_);
  for (std::string line; std::getline(earlier, line);)
    list_->rows = as_table_ ? parse_number<std::uint64_t>(line.substr(0, line.find(','))).value_or(0) : list_->rows + 1;
}

void SolutionFile::add(const void* genome) {
  if (++listed_ == 1 && list_) refuse_to_replace_checkpoint("output", path_);
  if (!list_) return;
  ++list_->rows;
  if (!as_table_) return write_solution_line(list_->file(), problem_, genome);
  report::write_solution_csv(list_->file(), problem_, genome, list_->rows);
}

void SolutionFile::write(const host::Result& result) {
  if (path_.empty()) return;
  if (list_ ? list_->rows == 0 : result.front ? result.front->points.empty() : !result.best) {
    base::warn(fmt::format("there is no solution to write, so {} is left as it was", path_));
    return;
  }
  if (list_) return list_->flush();
  refuse_to_replace_checkpoint("output", path_);
  if (!result.front) return write_best(*result.best);
  base::write_file(path_, [&](std::FILE* file) { report::write_front_csv(file, *result.front); });
  if (!result.front->is_verified()) base::warn(fmt::format("some points in {} are unverified", path_));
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
