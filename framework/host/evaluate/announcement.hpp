#pragma once

#include <metaopt/abi/announcements.hpp>
#include <metaopt/abi/problem.hpp>
#include <vector>

namespace metaopt::host {

/// While it lives, a problem that takes batches knows which evaluations come next.
class Announcement {
 public:
  /// `batches` may be null. call_at(i) gives the genome and the seed of each call below `count`.
  template <class CallAt>
  Announcement(const abi::Announcements* batches, std::size_t count, const CallAt& call_at)
      : batches_(count > 0 ? batches : nullptr) {
    if (batches_ == nullptr) return;
    std::vector<const void*> genomes(count);
    std::vector<std::uint64_t> seeds(count);
    for (std::size_t i = 0; i < count; ++i) std::tie(genomes[i], seeds[i]) = call_at(i);
    batches_->announce(genomes.data(), seeds.data(), count);
  }
  ~Announcement() {
    if (batches_ != nullptr) batches_->announce(nullptr, nullptr, 0);
  }
  Announcement(const Announcement&) = delete;
  Announcement& operator=(const Announcement&) = delete;

 private:
  const abi::Announcements* batches_;
};

}  // namespace metaopt::host
