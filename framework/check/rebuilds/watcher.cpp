#include "check/rebuilds/watcher.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>

#include <set>

#include "check/rebuilds/trial.hpp"
#include "host/parallel/jobs.hpp"
#include "host/plugins/loader.hpp"

namespace metaopt::check {

std::optional<Watcher::Stamp> Watcher::Stamp::of(const std::string& path) {
  struct stat file{};
  if (stat(path.c_str(), &file) != 0) return std::nullopt;
  return Stamp{file.st_ino, file.st_size, file.st_ctim.tv_sec * 1'000'000'000 + file.st_ctim.tv_nsec};
}

Watcher::Watcher(const runner::OpenedRun& run)
    : registry_(*run.registry), session_(*run.session), is_saved_(run.checkpoint_lock != nullptr) {
  if (!run.outputs.watch) return;
  if (host::has_other_ranks()) throw InputError("--watch cannot reach the other ranks; leave out --mpi");
  if (registry_.user_libraries().empty()) throw InputError("--watch needs a plugin of your own; give it with --plugin");
  const std::int64_t loaded_at = std::chrono::nanoseconds(registry_.made_at().time_since_epoch()).count();
  for (const std::string& library : registry_.user_libraries()) {
    const std::optional<Stamp> now = Stamp::of(library);
    files_.push_back({library, now && now->changed_at < loaded_at ? now : std::nullopt, now});
  }
}

std::vector<std::string> Watcher::look() {
  std::vector<std::string> news;
  if (files_.empty() || base::seconds_since(last_look_) < seconds_between_looks) return news;
  for (File& file : files_) {
    const std::optional<Stamp> now = Stamp::of(file.path);
    const bool is_written =
        now && std::exchange(file.seen, now) == now;  // the linker has left it alone since the last look
    if (!is_written || std::exchange(file.tried, now) == now) continue;
    news.push_back(fmt::format("at iteration {}, {}", session_.progress().iterations, take_up(file.path)));
  }
  last_look_ = base::Clock::now();
  return news;
}

std::string Watcher::take_up(const std::string& library) {
  const auto refusal = [&](std::string_view cause) {
    return fmt::format("the run goes on with the earlier build of {}, since the new one is of no use: {}", library,
                       cause);
  };
  const std::vector<host::Portfolio*> slots = session_.engine().all_slots();
  if (const std::optional<std::string> fault = try_new_build(registry_, library, slots, is_saved_))
    return refusal(*fault);
  std::set<std::string> renewed;
  try {
    registry_.renew(host::load_plugin(library), library);
    for (host::Portfolio* slot : slots) {
      for (std::size_t member = 0; member < slot->size; ++member) {
        const host::Listing& listing = slot->operators()[member].listing();
        if (listing.library != library) continue;
        slot->remake(member);
        renewed.insert(fmt::format("{} '{}'", listing.kind(), listing.name()));
      }
    }
  } catch (const std::exception& error) {  // the file has changed again since its trial
    return refusal(error.what());
  }
  std::string text = renewed.empty()
                         ? fmt::format("{} was rebuilt, but the run uses none of its operators at present", library)
                         : fmt::format("took up the new build of {}: {}", library, fmt::join(renewed, ", "));
  for (const host::Listing* own : {session_.setup().problem.component().listing, session_.setup().algorithm.listing}) {
    if (own->library == library) text += fmt::format("; the {} '{}' stays as it was", own->kind(), own->name());
  }
  return text;
}

}  // namespace metaopt::check
