#pragma once

#include <cstddef>
#include <string>

#include <metaopt/abi/component.hpp>

namespace metaopt {

/// Collects what is written to it from the other side of the binary boundary.
struct StringSink final : abi::TextSink {
  void write(const char* piece, std::size_t size) override { text.append(piece, size); }
  std::string text;
};

}  // namespace metaopt
