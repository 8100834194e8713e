#include "report/history_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/files.hpp"
#include "host/settings/front_options.hpp"

namespace metaopt::report {

HistoryFile::HistoryFile(std::string path, const abi::Problem& problem, host::CallRecorder& recorder, bool is_resumed)
    : path_(std::move(path)), problem_(problem), solution_(problem) {
  const bool adds = base::is_stream(path_) || (is_resumed && !recorder.policy().expensive);
  const int flags = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | (adds ? 0 : O_TRUNC);
  file_ = base::FileDescriptor(base::checked(open(path_.c_str(), flags, 0666), "cannot write " + path_));
  if (base::is_stream(path_) || lseek(file_.number(), 0, SEEK_END) == 0) write(headings());
  for (std::uint64_t number = 0; const host::CallRecord& record : recorder.records()) write(row(record, ++number));
  recorder.observe([this](const host::CallRecord& record, std::uint64_t number) { write(row(record, number)); });
}

std::string HistoryFile::headings() const {
  std::vector<std::string> named = solution_.headings();
  const abi::Objectives* several = problem_.view<abi::Objectives>();
  if (const std::optional<NamedValues> names = NamedValues::of(problem_)) {
    for (const auto& [name, role, shape, first] : names->outputs()) {
      for (std::size_t index = 0; index < shape.size(); ++index) named.push_back(item_name(name, shape, index));
    }
  } else {
    std::ranges::move(several != nullptr ? host::objective_names(*several) : std::vector<std::string>{"objective"},
                      std::back_inserter(named));
    named.emplace_back("violation");
  }
  // The model's own names go first.
  const auto own = [&](const std::string& name) { return std::ranges::count(named, name) > 0 ? "call " + name : name; };
  std::vector<std::string> cells{own("evaluation")};
  for (const std::string& name : named) cells.push_back(text_cell(name));
  cells.insert(cells.end(), {own("status"), own("seconds"), own("error")});
  return csv_line(cells);
}

std::string HistoryFile::row(const host::CallRecord& record, std::uint64_t number) const {
  std::vector<std::string> cells{std::to_string(number)};
  std::vector<double> outputs = record.outputs;
  solution_.append(record.genome.data(), cells);
  if (problem_.view<abi::Variables>() == nullptr) {
    const abi::Objectives* several = problem_.view<abi::Objectives>();
    outputs.resize(several != nullptr ? several->objective_count : 1, problem_.objective(record.score.cost));
    outputs.push_back(record.score.violation);
  }
  for (const double output : outputs) cells.push_back(record.failed() ? "" : value_cell(base::number_datum(output)));
  cells.insert(cells.end(), {record.failed() ? "failed" : "ok", fmt::format("{:.6f}", record.seconds),
                             value_cell(record.failure.substr(0, record.failure.find('\n')))});
  return csv_line(cells);
}

void HistoryFile::write(const std::string& line) {
  try {
    if (!failure_) file_.write(line, path_);
  } catch (const std::system_error&) {
    failure_ = std::current_exception();
  }
}

void HistoryFile::require_whole() const {
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace metaopt::report
