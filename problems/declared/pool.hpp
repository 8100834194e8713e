#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace declared {

/// Workers for any number of threads. Each is large, so they are used again.
template <class Worker>
class Pool {
 public:
  /// Returns use(worker). A new worker is made from `source`.
  template <class Source, class Use>
  auto with(const Source& source, const Use& use) {
    std::unique_ptr<Worker> worker;
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
      worker = std::move(idle_.back());
      idle_.pop_back();
    }
    if (!worker) worker = std::make_unique<Worker>(source);
    auto result = use(*worker);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(worker));
    return result;
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace declared
