#pragma once

#include <cstddef>
#include <cstdint>

// Messages between ranks. MPI implements this in a library of its own, which only a run with --mpi loads.

namespace metaopt::cluster {

/// One thread at a time. Messages between two ranks arrive in order.
struct Transport {
  static constexpr auto entry_symbol = "metaopt_transport";

  /// Leaves the job, once what was sent has arrived.
  virtual ~Transport() = default;
  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int ranks() const = 0;
  /// Does not wait for the receiver.
  virtual void send(int to, const std::uint8_t* data, std::size_t size) = 0;
  /// Whether a message is waiting, from whom and how long.
  virtual bool probe(int& from, std::size_t& size) = 0;
  virtual void receive(int from, std::uint8_t* data, std::size_t size) = 0;
};

}  // namespace metaopt::cluster
