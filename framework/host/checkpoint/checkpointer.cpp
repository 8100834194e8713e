#include "host/checkpoint/checkpointer.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/services.hpp"

namespace metaopt::host {

Options input_files(const Session& session) {
  const Component algorithm(session.setup().algorithm);
  Options files = session.settings();
  std::erase_if(files, [&](const Option& option) {
    const PrefixedName name(option.name);
    if (name.owner == PrefixedName::Owner::either) return option.name != "init-file";
    const Component& owner =
        name.owner == PrefixedName::Owner::algorithm ? algorithm : session.setup().problem.component();
    return owner.parameters.find(name.bare)->type != abi::ValueType::file;
  });
  return files;
}

std::unique_ptr<base::FileLock> lock_checkpoint(const std::string& path) {
  base::require_writable(path, "--checkpoint");
  if (base::is_stream(path)) return nullptr;
  if (std::unique_ptr<base::FileLock> lock = base::FileLock::try_to_take(path)) return lock;
  throw InputError(fmt::format(
      "another job is saving to {}; let it end or stop it first, or name another file with --checkpoint", path));
}

Checkpointer::Checkpointer(Session& session, std::string path, double interval)
    : session_(session), path_(std::move(path)), setup_{session.settings(), {}, interval, {}} {
  for (const auto& [option, file] : input_files(session)) {
    // The starting solution is no part of the instance, and may well be overwritten by the run's own --output.
    if (option != "init-file") setup_.files.push_back(Fingerprint::of(option, *file));
  }
  for (const std::string& file : session.inner_files()) setup_.files.push_back(Fingerprint::of(file, file));
  for (const Listing& listing : session.setup().registry.all()) {
    if (listing.hides_built_in) setup_.settings.push_back({hidden_setting, listing.identity()});
  }
  session.keep_resumable();
  if (!session.recorder().policy().expensive) return;
  session.recorder().observe([this](const CallRecord& record, std::uint64_t /*number*/) { add_to_journal(record); });
}

void Checkpointer::add_to_journal(const CallRecord& record) {
  constexpr double worth_a_sync = 1;  // seconds; a kill loses nothing even without one, but a power cut may
  const base::Bytes entry = Checkpoint::journal_entry(record);
  try {
    if (journal_) journal_.write({reinterpret_cast<const char*>(entry.data()), entry.size()}, path_);
    if (journal_ && record.seconds >= worth_a_sync) fdatasync(journal_.number());
  } catch (const std::system_error& error) {
    journal_.close();
    base::warn(fmt::format("evaluations are not saved until the next checkpoint: {}", error.what()));
  }
}

void Checkpointer::save_or_warn() {
  if (!session_.is_mid_step()) return write_or_warn(session_.save());
  if (!has_saved_ || base::is_stream(path_)) return;
  base::Sections state = Checkpoint::read(path_).state;
  session_.amend(state);
  write_or_warn(std::move(state));
}

void Checkpointer::save_if_due() {
  if (base::seconds_since(last_save_) >= setup_.interval) save_or_warn();
}

void Checkpointer::add_best_or_warn(const Assessment& best) {
  if (!has_saved_ || !best.valid || base::is_stream(path_)) return;
  base::Sections state = Checkpoint::read(path_).state;
  if (session_.recorder().has_calls()) session_.amend(state);
  UnfinishedBest kept;
  kept.keep(*best.problem, best.genome, best.score);
  kept.note_failure();
  base::SectionArchive saving = base::SectionArchive::saving_to(state);
  kept.archive(saving);
  write_or_warn(std::move(state));
}

void Checkpointer::write_or_warn(base::Sections state) {
  Checkpoint checkpoint = setup_;
  checkpoint.state = std::move(state);
  up_to_date_ = false;
  try {
    std::move(checkpoint).write(path_);
    has_saved_ = up_to_date_ = true;
    if (session_.recorder().policy().expensive && !base::is_stream(path_)) {
      journal_ = base::FileDescriptor(base::checked(open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), path_));
    }
  } catch (const std::system_error& error) {
    base::warn(fmt::format("the checkpoint was not saved, and the last good one is kept: {}", error.what()));
  }
  last_save_ = base::Clock::now();
}

}  // namespace metaopt::host
