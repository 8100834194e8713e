#include "runner/history_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "base/files.hpp"

namespace metaopt::runner {
namespace {

std::string first_bytes(const std::string& path, std::size_t count) {
  std::string text(std::min<std::uint64_t>(count, size_of_file(path)), '\0');
  std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text));
  return text;
}

}  // namespace

void HistoryMark::archive(Archive& archive) {
  std::vector<std::pair<std::uint64_t, Iteration>> listed(latest.begin(), latest.end());
  archive(file);
  base::archive_each(archive, listed, [&](auto& run) { archive(run.first, run.second.number, run.second.rows); });
  latest = {listed.begin(), listed.end()};
}

HistoryFile::HistoryFile(const std::string& path, host::Session& session, const std::optional<HistoryMark>& saved,
                         bool overwrite)
    : problem_(session.problem()), solution_(problem_) {
  open(path, session.calls(), saved, overwrite);
  file_->file();
  if (size_of_file(path) == 0) write(headings());
  const auto& records = session.calls().store().records();
  while (file_->rows < records.size()) {
    const host::CallRecord& record = records[file_->rows++];
    write(row(record, file_->rows));
  }
}

void HistoryFile::open(const std::string& path, const host::Calls& calls, const std::optional<HistoryMark>& saved,
                       bool overwrite) {
  const std::uint64_t size = size_of_file(path);
  const bool is_expensive = problem_.traits().calls.expensive;
  if (saved && saved->file.is_in(path)) {
    file_.emplace(path, saved->file.size, saved->file.rows);
    mark_ = *saved;
    written_before_ = saved->latest;
    for (auto& [run, iteration] : written_before_) std::ranges::sort(iteration.rows);
    return;
  }
  file_.emplace(path, 0, saved && !is_expensive ? saved->file.rows : 0);
  if (size == 0 || overwrite) return;
  // The checkpoint has no mark for this file. It can still be written on if that loses nothing.
  std::string known = headings();
  for (std::uint64_t number = 0; const host::CallRecord& record : calls.store().records())
    known += row(record, ++number);
  if (saved && is_expensive && size <= known.size() && known.starts_with(first_bytes(path, size))) return;
  if (saved && saved->file.path.empty() && !is_expensive && first_bytes(path, known.size()) == known) {
    std::ifstream earlier(path, std::ios::binary);
    file_.emplace(path, size, std::count(std::istreambuf_iterator<char>(earlier), {}, '\n') - 1);
    return;
  }
  throw detail::Refusal(detail::Refusal::Cause::file_exists, "history",
                        fmt::format("--history: {} already exists{}; name another file, or replace it with --overwrite",
                                    path, saved ? ", and has other rows than this run's" : ""));
}

bool HistoryFile::is_at(const std::string& path) {
  const std::string start = first_bytes(path, 1 << 20);
  const std::string_view first_line = std::string_view(start).substr(0, start.find_first_of("\r\n"));
  return (first_line.starts_with("evaluation,") || first_line.starts_with("call evaluation,")) &&
         first_line.ends_with("error");
}

void HistoryFile::follow(host::Calls& calls) {
  calls.observe([this](const std::vector<host::CallRecord>& records, const host::Origin& origin) {
    for (const host::CallRecord& record : records) {
      if (!is_written(record, origin)) write(row(record, ++file_->rows));
    }
  });
}

/// An expensive call is never made again, and another is known by its place in the run.
bool HistoryFile::is_written(const host::CallRecord& record, const host::Origin& origin) {
  if (problem_.traits().calls.expensive) return false;
  const std::string_view genes(reinterpret_cast<const char*>(record.genome.data()), record.genome.size());
  const std::uint64_t digest =
      Rng(std::hash<std::string_view>()(genes)).fork(record.seed).fork(origin.evaluations).bits();
  if (HistoryMark::Iteration& before = written_before_[origin.run]; before.number == origin.iteration) {
    if (const auto found = std::ranges::equal_range(before.rows, digest); !found.empty()) {
      before.rows.erase(found.begin());
      return true;
    }
  }
  HistoryMark::Iteration& latest = mark_.latest[origin.run];
  if (std::exchange(latest.number, origin.iteration) != origin.iteration) latest.rows.clear();
  latest.rows.push_back(digest);
  return false;
}

HistoryMark HistoryFile::mark() {
  try {
    if (!failure_) mark_.file = file_->mark();
  } catch (const std::system_error&) {
    failure_ = std::current_exception();
  }
  return mark_;
}

std::string HistoryFile::headings() const {
  std::vector<std::string> named = solution_.headings();
  const abi::Objectives* several = problem_.view<abi::Objectives>();
  if (const std::optional<report::NamedValues> names = report::NamedValues::of(problem_)) {
    for (const auto& [name, role, shape, first] : names->outputs()) {
      for (std::size_t index = 0; index < shape.size(); ++index) named.push_back(host::item_name(name, shape, index));
    }
  } else {
    std::ranges::move(several != nullptr ? host::objective_names(*several) : std::vector<std::string>{"objective"},
                      std::back_inserter(named));
    named.emplace_back("violation");
  }
  // The model's own names go first.
  const auto own = [&](const std::string& name) { return std::ranges::count(named, name) > 0 ? "call " + name : name; };
  std::vector<std::string> cells{own("evaluation")};
  for (const std::string& name : named) cells.push_back(report::text_cell(name));
  cells.insert(cells.end(), {own("status"), own("seconds"), own("error")});
  return report::csv_line(cells);
}

std::string HistoryFile::row(const host::CallRecord& record, std::uint64_t number) const {
  std::vector<std::string> cells{std::to_string(number)};
  std::vector<double> outputs = record.outputs;
  solution_.append(record.genome.data(), cells);
  if (const std::optional<report::NamedValues> names = report::NamedValues::of(problem_)) {
    outputs.clear();  // only those with names
    for (const auto& [name, role, shape, first] : names->outputs())
      std::copy_n(record.outputs.data() + first, shape.size(), std::back_inserter(outputs));
  } else {
    const abi::Objectives* several = problem_.view<abi::Objectives>();
    outputs.resize(several != nullptr ? several->objective_count : 1, problem_.objective(record.score.cost));
    outputs.push_back(record.score.violation);
  }
  for (const double output : outputs)
    cells.push_back(record.failed() ? "" : report::value_cell(base::number_datum(output)));
  cells.insert(cells.end(), {record.failed() ? "failed" : "ok", fmt::format("{:.6f}", record.seconds),
                             report::value_cell(record.failure.substr(0, record.failure.find('\n')))});
  return report::csv_line(cells);
}

void HistoryFile::write(const std::string& line) {
  try {
    if (!failure_) base::put(file_->file(), line);
    if (!failure_) file_->flush();
  } catch (const std::system_error&) {
    failure_ = std::current_exception();
  }
}

void HistoryFile::require_whole() const {
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace metaopt::runner
