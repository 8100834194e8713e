#include "cluster/transport.hpp"

#include <mpi.h>

#include <limits>
#include <list>
#include <stdexcept>
#include <vector>

namespace {

// MPI's default error handler ends the whole job, so no call's status needs a check.
class MpiTransport final : public metaopt::cluster::Transport {
 public:
  MpiTransport() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    if (provided < MPI_THREAD_SERIALIZED) throw std::runtime_error("this MPI library does not support threads");
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  }

  ~MpiTransport() override {
    for (Outgoing& message : outgoing_) MPI_Wait(&message.request, MPI_STATUS_IGNORE);
    MPI_Finalize();
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int ranks() const override { return ranks_; }

  void send(int to, const std::uint8_t* data, std::size_t size) override {
    if (size > std::numeric_limits<int>::max()) throw std::runtime_error("a message between ranks is over 2 GiB");
    Outgoing& message = outgoing_.emplace_back(Outgoing{{data, data + size}, MPI_REQUEST_NULL});
    MPI_Isend(message.bytes.data(), static_cast<int>(size), MPI_BYTE, to, 0, MPI_COMM_WORLD, &message.request);
  }

  bool probe(int& from, std::size_t& size) override {
    outgoing_.remove_if([](Outgoing& message) {
      int sent = 0;
      MPI_Test(&message.request, &sent, MPI_STATUS_IGNORE);
      return sent != 0;
    });
    int waiting = 0;
    MPI_Status status;
    // Open MPI takes in messages only after looking, so one probe can miss what has long arrived.
    for (int look = 0; look < 2 && waiting == 0; ++look)
      MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting, &status);
    if (waiting == 0) return false;
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    from = status.MPI_SOURCE;
    size = static_cast<std::size_t>(count);
    return true;
  }

  void receive(int from, std::uint8_t* data, std::size_t size) override {
    MPI_Recv(data, static_cast<int>(size), MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }

 private:
  struct Outgoing {
    std::vector<std::uint8_t> bytes;
    MPI_Request request;
  };

  int rank_ = 0;
  int ranks_ = 1;
  std::list<Outgoing> outgoing_;
};

}  // namespace

extern "C" __attribute__((visibility("default"))) metaopt::cluster::Transport* metaopt_transport() {
  return new MpiTransport;
}
