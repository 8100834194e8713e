#include "base/unzipped_file.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <metaopt/text_reader.hpp>
#include <system_error>

namespace metaopt::base {

// Not by gzread, which takes a file for whole if it is cut where one of its buffers ends.
void read_unzipped(const char* path, abi::TextSink& sink) {
  const auto refusal = [&](const std::string& cause) {
    return InputError(fmt::format("cannot read {}: {}", path, cause));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path, "rbe"), &std::fclose);
  struct stat status{};
  if (!file || fstat(fileno(file.get()), &status) != 0) throw refusal(std::generic_category().message(errno));
  std::array<Bytef, 1 << 16> block{};
  z_stream stream{};
  const auto refill = [&] {
    stream.next_in = block.data();
    stream.avail_in = static_cast<uInt>(std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) throw refusal(std::generic_category().message(errno));
    return stream.avail_in > 0;
  };
  const auto size = static_cast<double>(status.st_size);
  if (size > detail::most_text_bytes) throw refusal("its text is larger than 2 GiB");
  if (!refill() || block[0] != 0x1f || block[1] != 0x8b) {
    for (bool has_more = true; has_more; has_more = refill())
      sink.write(reinterpret_cast<const char*>(block.data()), stream.avail_in);
    return;
  }

  if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_streamp)> inflation(&stream, &inflateEnd);
  std::array<char, 1 << 16> text{};
  double taken = 0;
  double given = 0;
  for (int state = Z_OK; stream.avail_in > 0 || refill() || state != Z_STREAM_END;) {
    if (state == Z_STREAM_END && *stream.next_in == 0) return;  // padding
    if (state == Z_STREAM_END) inflateReset(&stream);           // another member follows
    stream.next_out = reinterpret_cast<Bytef*>(text.data());
    stream.avail_out = text.size();
    taken += stream.avail_in;
    state = inflate(&stream, Z_NO_FLUSH);
    taken -= stream.avail_in;
    given += static_cast<double>(text.size() - stream.avail_out);
    if (state != Z_OK && state != Z_STREAM_END) throw refusal("it is gzipped, but damaged or cut short");
    sink.write(text.data(), text.size() - stream.avail_out);
    // The start tells how much the whole will grow, so that a huge text need not be unzipped to be refused.
    if (given > 1 << 26 && given / taken * size > 1.05 * detail::most_text_bytes)
      throw refusal("by its start, its text is larger than 2 GiB; if it is not, unzip it first");
  }
}

}  // namespace metaopt::base
