#pragma once

#include <memory>
#include <vector>

#include "cluster/transport.hpp"
#include "host/parallel/jobs.hpp"

namespace metaopt::cluster {

/// This process's part in an MPI job. Rank 0 runs the command as a lone process would; the others only do its jobs.
class Ranks final : private host::OtherRanks {
 public:
  Ranks();
  /// On rank 0, dismisses the others.
  ~Ranks();
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;

  [[nodiscard]] bool leads() const { return transport_->rank() == 0; }
  /// On rank 0: every rank uses so many threads, instead of its own cores.
  void use_threads(std::size_t threads) { threads_.assign(threads_.size(), threads); }
  /// On the other ranks: works until dismissed.
  void serve();

 private:
  void deal(const host::Work& work, const host::NextJob& next, StopFlag& stop) override;
  [[nodiscard]] std::size_t count() const override { return threads_.size() - 1; }

  std::unique_ptr<Transport> transport_;
  std::vector<std::size_t> threads_;  ///< by rank; only rank 0 knows them
};

}  // namespace metaopt::cluster
