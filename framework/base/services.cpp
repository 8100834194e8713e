#include "base/services.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <metaopt/abi/instance.hpp>
#include <metaopt/error.hpp>
#include <metaopt/services.hpp>
#include <metaopt/shown_text.hpp>
#include <mutex>
#include <set>
#include <vector>

#include "base/memory_limit.hpp"
#include "base/model/maker.hpp"
#include "base/piped_process.hpp"
#include "base/unzipped_file.hpp"

namespace metaopt::base {
namespace {

struct ProcessServices final : abi::Services, abi::Files, abi::Programs {
  void* find(const char* wanted) override {
    if (std::string_view(wanted) == abi::Programs::id) return static_cast<abi::Programs*>(this);
    if (std::string_view(wanted) == abi::ModelMaker::id) return static_cast<abi::ModelMaker*>(&model_maker);
    if (std::string_view(wanted) == abi::Files::id) return static_cast<abi::Files*>(this);
    const std::scoped_lock lock(mutex);
    for (const auto& [entry, component] : offered) {
      if (void* service = component->find(wanted)) return service;
    }
    return nullptr;
  }

  void read(const char* path, abi::TextSink& sink) const override { read_unzipped(path, sink); }

  [[nodiscard]] abi::Process* start(const char* const* arguments, const char* folder,
                                    Printing printing) const override {
    Program program{*arguments, {}, folder};
    for (; *arguments != nullptr; ++arguments) program.arguments.emplace_back(*arguments);
    return new PipedProcess(std::move(program), printing);
  }

  void warn(const char* message) override {
    const std::scoped_lock lock(mutex);
    if (silent || !warned.insert(message).second) return;
    if (holder == getpid()) return held.push_back(printable(message, "\n"));
    std::fputs(fmt::format("{}{}\n", warning_prefix, printable(message, "\n")).c_str(), stderr);
  }

  void require_memory(double bytes, const char* what) override {
    if (bytes < 1e7) return;
    static const double limit = memory_limit();
    if (bytes <= 0.9 * limit) return;
    throw InputError(fmt::format("{} needs {:.1f} GB of memory, but {:.1f} GB is all there is; choose a smaller size",
                                 what, bytes / 1e9, 0.9 * limit / 1e9));
  }

  base::ModelMaker model_maker{*this};
  std::mutex mutex;
  std::set<std::string> warned;
  bool silent = false;
  pid_t holder = 0;  ///< the process that holds warnings back; its copies print theirs
  std::vector<std::string> held;
  std::vector<std::pair<const abi::Entry*, std::unique_ptr<abi::Component>>> offered;
};

ProcessServices& process_services() {
  static ProcessServices instance;
  return instance;
}

/// The host reads its own files through the SDK too, before any component has been created.
[[maybe_unused]] const abi::Services* const offered_to_sdk = detail::services = &process_services();

}  // namespace

abi::Services& services() { return process_services(); }

void add_service(const abi::Entry& entry) {
  ProcessServices& all = process_services();
  std::unique_ptr<abi::Component> component(entry.create(&all));
  const std::scoped_lock lock(all.mutex);
  const auto is_it = [&](const auto& offer) { return offer.first == &entry; };
  if (std::ranges::none_of(all.offered, is_it)) all.offered.emplace_back(&entry, std::move(component));
}

void warn(const std::string& message) { services().warn(message.c_str()); }

void hold_warnings() {
  const std::scoped_lock lock(process_services().mutex);
  process_services().holder = getpid();
  process_services().warned.clear();
}

std::vector<std::string> take_warnings() {
  const std::scoped_lock lock(process_services().mutex);
  return std::exchange(process_services().held, {});
}

void silence_warnings() { process_services().silent = true; }

}  // namespace metaopt::base
