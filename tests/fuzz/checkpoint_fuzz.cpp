// Resumes from the bytes as they are, and again with a header that vouches for them, so that all their parts are read.

#include <boost/crc.hpp>
#include <cstdint>
#include <cstring>

#include "through_solver.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const auto resume = [](std::string_view bytes) {
    fuzz::try_run({"resume", fuzz::file_with(bytes), "--checkpoint", "/dev/null", "--threads", "1"}, 0);
  };
  std::string bytes(data, size);
  resume(bytes);

  constexpr std::size_t size_field = 23;
  constexpr std::size_t checksum_field = 31;
  constexpr std::size_t body = 39;
  if (size < body) return 0;
  std::uint64_t body_size = 0;
  std::memcpy(&body_size, &bytes[size_field], sizeof body_size);
  body_size = std::min<std::uint64_t>(body_size, size - body);
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~std::uint64_t{0}, ~std::uint64_t{0}, true, true> crc;
  crc.process_bytes(&bytes[body], body_size);
  const std::uint64_t checksum = crc.checksum();
  std::memcpy(&bytes[size_field], &body_size, sizeof body_size);
  std::memcpy(&bytes[checksum_field], &checksum, sizeof checksum);
  resume(bytes);
  return 0;
}
