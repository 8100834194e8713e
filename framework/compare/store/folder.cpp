#include "compare/store/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <metaopt/text_reader.hpp>
#include <random>
#include <set>

#include "base/files.hpp"
#include "base/services.hpp"
#include "compare/experiment/hypervolumes.hpp"
#include "compare/store/manifest.hpp"
#include "report/table.hpp"

namespace metaopt::compare {
namespace {

constexpr std::uint64_t default_runs = 30;
constexpr std::uint64_t most_runs = 1'000'000;

bool is_there(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

void check_size(const Experiment& experiment) {
  if (experiment.runs > most_runs || experiment.total_runs() > most_runs) {
    throw InputError(fmt::format("a comparison has at most {} runs in all", report::grouped(most_runs)));
  }
  if (experiment.seed + experiment.runs - 1 > std::uint64_t{1} << 53) {
    throw InputError("the runs' seeds count up from --seed, and must stay within 2^53");
  }
}

}  // namespace

Folder::Folder(std::filesystem::path path, Experiment& experiment, std::optional<std::uint64_t> seed,
               std::optional<std::uint64_t> runs)
    : path_(std::move(path)), command_(experiment.command()) {
  if (is_there(journal_path())) lock_journal(0);
  std::uint64_t stored_runs = 0;
  std::size_t journal_length = 0;
  const bool goes_on = is_there(manifest_path());
  const Json defaults = goes_on ? adopt_manifest(manifest_path(), experiment, seed) : defaults_json(experiment);
  // What a tuning does next must not depend on runs that it has yet to ask for.
  if (!experiment.is_tuning) success_rule_.emplace(experiment);
  if (goes_on) {
    stored_runs = experiment.runs;
    journal_length = read_journal(experiment);
    read_table();
    if (runs && *runs < stored_runs) base::warn(fmt::format("the experiment keeps its --runs {}", stored_runs));
    experiment.runs = std::max(stored_runs, runs.value_or(0));
  } else {
    refuse_foreign_files();
    // A spreadsheet would round a longer seed.
    experiment.seed = seed ? *seed : std::random_device()() % 1'000'000'000;
    experiment.runs = runs.value_or(default_runs);
  }
  check_size(experiment);
  const bool adds_runs = !runs_.empty() && runs_.size() < experiment.total_runs();
  if (adds_runs && experiment.has_unchecked_plugins && !experiment.allows_changes) {
    throw detail::Refusal(
        detail::Refusal::Cause::other_answers, "allow-changes",
        "the stored runs were made with your plugins as built for an earlier metaopt, so a change in them would go "
        "unnoticed; if you have only rebuilt them, add the missing runs with --allow-changes");
  }
  if (adds_runs) warn_of_other_defaults(defaults, experiment);

  if (std::error_code error; !std::filesystem::create_directories(path_, error) && error) {
    throw InputError(fmt::format("--out: cannot make the folder {}: {}", path_.string(), error.message()));
  }
  for (const std::string& file : {table_path(), report_path()}) base::require_writable(file, "--out");
  if (!journal_) lock_journal(O_CREAT | O_EXCL);
  base::checked(ftruncate(journal_.number(), static_cast<off_t>(journal_length)), "cannot write " + journal_path());
  if (runs_.size() < experiment.total_runs()) write_manifest(manifest_path(), experiment, defaults);
  if (listed_.as_written || listed_.keys.size() < runs_.size()) open_table();
}

void Folder::lock_journal(int flags) {
  journal_ = base::FileDescriptor(open(journal_path().c_str(), O_RDWR | O_APPEND | O_CLOEXEC | flags, 0666));
  if (!journal_ && errno != EEXIST) {
    throw InputError(fmt::format("--out: cannot write {}: {}", journal_path(), std::generic_category().message(errno)));
  }
  // Some clusters' file systems have no locks, which is no reason to refuse them.
  if (!journal_ || (flock(journal_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)) {
    throw InputError(fmt::format("another `metaopt {}` is at work in {}", command_, path_.string()));
  }
}

void Folder::refuse_foreign_files() const {
  for (const std::string& file : {table_path(), report_path(), players_path(), journal_path()}) {
    if (std::error_code ignored; !is_there(file) || std::filesystem::file_size(file, ignored) == 0) continue;
    throw InputError(fmt::format(
        "{} is there already, but no experiment.json says that it is of this experiment; choose another --out", file));
  }
}

std::size_t Folder::read_journal(const Experiment& experiment) {
  const auto has = [](const std::vector<Entry>& entries, const std::string& label) {
    return std::ranges::find(entries, label, &Entry::label) != entries.end();
  };
  std::ifstream file(journal_path(), std::ios::binary);
  std::size_t length = 0;
  std::size_t number = 1;
  // A last line without its end was torn by a kill.
  for (std::string line; std::getline(file, line) && !file.eof(); length += line.size() + 1, ++number) {
    if (trimmed(line).empty()) continue;
    try {
      Run run = Run::from(Json::parse(line));
      if (!has(experiment.instances, run.instance) ||
          !(experiment.is_tuning || has(experiment.contenders, run.algorithm)) ||
          run.seed - experiment.seed >= experiment.runs) {
        throw InputError(fmt::format("{}:{}: this run is of another experiment", journal_path(), number));
      }
      Run& place = runs_[run.key()];
      place = std::move(run);
    } catch (const Json::exception&) {
      throw InputError(fmt::format("{}:{}: this line is damaged; delete it and runs.csv to have its run done again",
                                   journal_path(), number));
    }
  }
  for (auto& [key, run] : runs_) {
    if (success_rule_) success_rule_->settle(run, runs_);
  }
  return length;
}

void Folder::read_table() {
  if (is_there(table_path())) listed_ = read_runs_csv(read_text_file(table_path()), table_path(), runs_);
  // Deleting a failed run's row is how one asks for another try.
  const std::set listed(listed_.keys.begin(), listed_.keys.end());
  std::erase_if(runs_, [&](const auto& entry) { return entry.second.failed() && !listed.contains(entry.first); });
}

void Folder::rewrite_table() {
  for (int number = 1; !listed_.as_written; ++number) {
    const std::string copy = path_ / fmt::format("runs-edited-{}.csv", number);
    if (is_there(copy)) continue;
    std::filesystem::copy_file(table_path(), copy);
    base::warn(fmt::format("another program has saved {}; that version is kept as {}", table_path(), copy));
    break;
  }
  const std::set listed(listed_.keys.begin(), listed_.keys.end());
  for (const auto& [key, run] : runs_) {
    if (!listed.contains(key)) listed_.keys.push_back(key);
  }
  base::write_file(table_path(), [&](std::FILE* file) {
    base::put(file, csv_header());
    for (const Run::Key& key : listed_.keys) base::put(file, csv_row(runs_.at(key)));
  });
  listed_.as_written = listed_.whole = true;
}

void Folder::open_table() {
  if (!listed_.whole || listed_.keys.size() < runs_.size()) rewrite_table();
  table_ = base::FileDescriptor(
      base::checked(open(table_path().c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), "cannot write " + table_path()));
}

void Folder::measure(Experiment& experiment) {
  if (!measure_fronts(experiment, runs_) || !table_) return;
  listed_.whole = false;
  open_table();
}

void Folder::add(Run run) {
  if (!table_) open_table();
  // The journal first: a row can be written again from it.
  journal_.write(dumped(run.json()) + "\n", journal_path());
  base::checked(fdatasync(journal_.number()), "cannot write " + journal_path());
  Run& place = runs_[run.key()];
  place = std::move(run);
  listed_.keys.push_back(place.key());
  if (success_rule_ && success_rule_->settle(place, runs_)) {
    listed_.whole = false;  // earlier rows have become successes
    open_table();
  } else {
    table_.write(csv_row(place), table_path());
  }
}

}  // namespace metaopt::compare
