#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <thread>

#include "base/bytes.hpp"
#include "cluster/transport.hpp"
#include "host/settings/options.hpp"

namespace metaopt::cluster {

/// What rank 0 and a helping rank say to each other.
struct Message {
  enum class Type : std::uint32_t {
    hello,    ///< helper: `number` is its cores
    context,  ///< rank 0: the next jobs are of kind `text`, with `options`, on `number` threads
    job,      ///< rank 0: `number`, `bytes`
    stop,     ///< rank 0: give up the jobs under way, and still reply
    quit,     ///< rank 0
    reply,    ///< helper: `number`, `bytes`
    refusal,  ///< helper: job `number` threw an InputError, `text`
    failure,  ///< helper: job `number` threw something else, `text`
  };

  void archive(Archive& archive) {
    archive(type, number, bytes);
    base::archive_text(archive, text);
    host::archive_options(archive, options);
  }

  void send(Transport& transport, int to) {
    const base::Bytes packed = base::saved(*this);
    transport.send(to, packed.data(), packed.size());
  }

  /// Naps if there is none, since a waiting MPI call would spin on a core that has jobs to do.
  static std::optional<Message> receive(Transport& transport, int& from) {
    std::size_t size = 0;
    if (!transport.probe(from, size)) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      return std::nullopt;
    }
    base::Bytes packed(size);
    transport.receive(from, packed.data(), size);
    Message message;
    base::load(packed, message);
    return message;
  }

  Type type = Type::hello;
  std::uint64_t number = 0;
  base::Bytes bytes = {};
  std::string text = {};
  host::Options options = {};
};

}  // namespace metaopt::cluster
