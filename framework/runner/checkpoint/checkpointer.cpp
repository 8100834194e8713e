#include "runner/checkpoint/checkpointer.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/services.hpp"
#include "runner/checkpoint/resume.hpp"

namespace metaopt::runner {

std::unique_ptr<base::FileLock> lock_checkpoint(const std::string& path) {
  base::require_writable(path, "--checkpoint");
  if (base::is_stream(path)) return nullptr;
  if (std::unique_ptr<base::FileLock> lock = base::FileLock::try_to_take(path)) return lock;
  throw InputError(fmt::format(
      "another job is saving to {}; let it end or stop it first, or name another file with --checkpoint", path));
}

Checkpointer::Checkpointer(host::Session& session, std::string path, double interval, AddMarks add_marks)
    : session_(session), path_(std::move(path)), add_marks_(std::move(add_marks)), setup_(saved_setup(session)) {
  setup_.interval = interval;
  if (!session.problem().traits().calls.expensive) return;
  session.calls().observe([this](const auto& records, const host::Origin& /*origin*/) { add_to_journal(records); });
}

void Checkpointer::add_to_journal(const std::vector<host::CallRecord>& records) {
  constexpr double worth_a_sync = 1;  // seconds; a kill loses nothing even without one, but a power cut may
  double seconds = 0;
  std::string entries;
  for (const host::CallRecord& record : records) {
    const base::Bytes entry = Checkpoint::journal_entry(record);
    entries.append(entry.begin(), entry.end());
    seconds += record.seconds;
  }
  try {
    if (journal_) journal_.write(entries, path_);
    if (journal_ && (seconds >= worth_a_sync || session_.problem().traits().calls.told)) fdatasync(journal_.number());
  } catch (const std::system_error& error) {
    journal_.close();
    base::warn(fmt::format("evaluations are not saved until the next checkpoint: {}", error.what()));
  }
}

void Checkpointer::save() {
  write([&] {
    base::Sections state = session_.save();
    base::SectionArchive saving = base::SectionArchive::saving_to(state);
    add_marks_(saving);
    return state;
  });
}

void Checkpointer::save_if_due() {
  // A failure may be the first of an outage, from before which a resumed run is to go on.
  if (base::seconds_since(last_save_) >= setup_.interval && !session_.calls().streak().may_be_outage()) save();
}

void Checkpointer::amend(const host::Result& shown) {
  if (!has_saved_ || base::is_stream(path_)) return;
  write([&] {
    base::Sections state = Checkpoint::read(path_).state;
    session_.amend(state, shown);
    return state;
  });
}

void Checkpointer::write(const std::function<base::Sections()>& state) {
  Checkpoint checkpoint = setup_;
  up_to_date_ = false;
  try {
    checkpoint.state = state();
    std::move(checkpoint).write(path_);
    has_saved_ = up_to_date_ = true;
    if (session_.problem().traits().calls.expensive && !base::is_stream(path_)) {
      journal_ = base::FileDescriptor(base::checked(open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), path_));
    }
  } catch (const std::system_error& error) {
    base::warn(fmt::format("the checkpoint was not saved, and the last good one is kept: {}", error.what()));
  }
  last_save_ = base::Clock::now();
}

}  // namespace metaopt::runner
