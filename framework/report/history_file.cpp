#include "report/history_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <metaopt/shown_text.hpp>

#include "base/files.hpp"
#include "base/services.hpp"
#include "report/csv.hpp"

namespace metaopt::report {
namespace {

std::string history_cell(const base::Datum& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? text_cell(printable(*text)) : base::to_text(value);
}

std::string history_line(const std::vector<std::string>& cells) { return fmt::format("{}\n", fmt::join(cells, ",")); }

}  // namespace

HistoryFile::HistoryFile(std::string path, const abi::Problem& problem, host::CallRecorder& recorder, bool is_resumed)
    : path_(std::move(path)), problem_(problem), names_(NamedValues::of(problem)) {
  if (names_) items_ = names_->items(problem.encoding().length());
  const bool adds = base::is_stream(path_) || (is_resumed && !recorder.policy().expensive);
  const int flags = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | (adds ? 0 : O_TRUNC);
  file_ = base::FileDescriptor(base::checked(open(path_.c_str(), flags, 0666), "cannot write " + path_));
  if (base::is_stream(path_) || lseek(file_.number(), 0, SEEK_END) == 0) write(headings());
  for (std::uint64_t number = 0; const host::CallRecord& record : recorder.records()) write(row(record, ++number));
  recorder.observe([this](const host::CallRecord& record, std::uint64_t number) { write(row(record, number)); });
}

std::string HistoryFile::headings() const {
  std::vector<std::string> named;
  if (names_) {
    for (const NamedValues::Item item : items_) named.push_back(names_->name(item));
    for (const auto& [name, role, shape, first] : names_->outputs()) {
      for (std::size_t index = 0; index < shape.size(); ++index) named.push_back(item_name(name, shape, index));
    }
  } else {
    named = {"solution", "objective", "violation"};
  }
  // The model's own names go first.
  const auto own = [&](const std::string& name) { return std::ranges::count(named, name) > 0 ? "call " + name : name; };
  std::vector<std::string> cells{own("evaluation")};
  for (const std::string& name : named) cells.push_back(text_cell(name));
  cells.insert(cells.end(), {own("status"), own("seconds"), own("error")});
  return history_line(cells);
}

std::string HistoryFile::row(const host::CallRecord& record, std::uint64_t number) const {
  std::vector<std::string> cells{std::to_string(number)};
  std::vector<double> outputs = record.outputs;
  if (names_) {
    for (const NamedValues::Item item : items_)
      cells.push_back(history_cell(names_->value(record.genome.data(), item)));
  } else {
    base::StringSink genes;
    problem_.encoding().write(record.genome.data(), genes);
    cells.push_back(history_cell(genes.text));
    outputs = {problem_.objective(record.score.cost), record.score.violation};
  }
  for (const double output : outputs) cells.push_back(record.failed() ? "" : history_cell(base::number_datum(output)));
  cells.insert(cells.end(), {record.failed() ? "failed" : "ok", fmt::format("{:.6f}", record.seconds),
                             history_cell(record.failure.substr(0, record.failure.find('\n')))});
  return history_line(cells);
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
