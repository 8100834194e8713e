#pragma once

#include <memory>

#include "base/files.hpp"
#include "host/run/session.hpp"
#include "host/settings/arguments.hpp"

namespace metaopt::runner {

/// A session as its arguments ask for it, and where its outputs are to go. The registry must outlive it.
struct OpenedRun {
  /// `yielding` tells which output flags give way to a plugin's parameter of their name.
  static OpenedRun start(const host::Registry& registry, host::Arguments arguments, bool (*yielding)(std::string_view));
  /// Goes on from a checkpoint, whose plugins it adds to the registry.
  static OpenedRun resume(host::Registry& registry, const std::string& path, host::Arguments arguments);

  host::OutputOptions outputs;
  host::Options also_read;  ///< as in check_output_paths
  std::unique_ptr<base::FileLock> checkpoint_lock;
  std::unique_ptr<host::Session> session;
};

}  // namespace metaopt::runner
