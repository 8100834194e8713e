#include "runner/checkpoint/checkpoint_file.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <boost/crc.hpp>
#include <filesystem>
#include <fstream>

#include "base/files.hpp"
#include "host/run/session.hpp"

namespace metaopt::runner {
namespace {

static_assert(std::endian::native == std::endian::little, "checkpoints are little-endian");

using Crc64 = boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~std::uint64_t{0}, ~std::uint64_t{0}, true, true>;  // as xz

constexpr std::string_view checkpoint_magic = "metaopt checkpoint\n";
constexpr std::uint32_t checkpoint_version = 3;

std::uint64_t checksum_of(const base::Bytes& bytes) {
  Crc64 crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

std::ifstream open_input(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const int cause = file ? EISDIR : errno;
  if (!file || std::filesystem::is_directory(path)) {
    throw InputError(fmt::format("cannot read {}: {}", path, std::generic_category().message(cause)));
  }
  return file;
}

template <class Number>
Number read_number(std::istream& file) {
  Number value{};
  file.read(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

bool reads_magic(std::istream& file) {
  std::string magic(checkpoint_magic.size(), '\0');
  file.read(magic.data(), static_cast<std::streamsize>(magic.size()));
  return magic == checkpoint_magic;
}

constexpr auto setup_section = "setup";

/// All of a checkpoint but the run's state.
struct SavedSetup {
  void archive(Archive& archive) const {
    host::archive_options(archive, of.settings);
    base::archive_each(archive, of.files, [&](Fingerprint& file) {
      base::archive_text(archive, file.option);
      archive(file.size, file.checksum);
    });
    archive(of.interval);
  }

  Checkpoint& of;
};

Checkpoint from_body(const base::Bytes& body, std::uint32_t version) {
  Checkpoint checkpoint;
  SavedSetup setup{checkpoint};
  if (version == 1) {
    base::load(body, setup, checkpoint.format_1_state.emplace());
    return checkpoint;
  }
  base::load(body, checkpoint.state);
  base::SectionArchive::loading_from(checkpoint.state).fields(setup_section, setup);
  checkpoint.state.by_name.erase(setup_section);
  return checkpoint;
}

[[noreturn]] void refuse_size(const std::string& path) {
  throw InputError(fmt::format("{} is damaged: it is truncated, or its header is wrong", path));
}

/// A kill may have cut the last entry short.
std::vector<host::CallRecord> journal_from(const base::Bytes& entries) {
  std::vector<host::CallRecord> records;
  base::Restorer rest(entries);
  try {
    while (rest.remaining() > 0) {
      base::Bytes entry;
      std::uint64_t checksum = 0;
      rest(entry, checksum);
      if (entry.empty() || checksum != checksum_of(entry)) break;
      base::load(entry, records.emplace_back());
    }
  } catch (const InputError&) {
    return records;
  }
  return records;
}

}  // namespace

base::Bytes Checkpoint::journal_entry(host::CallRecord record) {
  base::Bytes entry = base::saved(record);
  std::uint64_t checksum = checksum_of(entry);
  return base::saved(entry, checksum);
}

Fingerprint Fingerprint::of(const std::string& option, const std::string& path) {
  std::ifstream file = open_input(path);
  if (!std::filesystem::is_regular_file(path)) {
    throw InputError(fmt::format("a checkpoint needs {} to be a file that can be read again, not a pipe", path));
  }
  Crc64 crc;
  std::uint64_t size = 0;
  for (std::array<char, 1 << 14> block{}; file.read(block.data(), block.size()).gcount() > 0; size += file.gcount()) {
    crc.process_bytes(block.data(), file.gcount());
  }
  return {option, size, crc.checksum()};
}

base::SectionArchive Checkpoint::state_reader() const {
  return format_1_state ? base::SectionArchive::loading_unnamed(*format_1_state)
                        : base::SectionArchive::loading_from(state);
}

bool Checkpoint::is_at(const std::string& path) {
  if (base::is_stream(path)) return false;
  std::ifstream file(path, std::ios::binary);
  return reads_magic(file);
}

void Checkpoint::write(const std::string& path) && {
  SavedSetup setup{*this};
  base::SectionArchive::saving_to(state).fields(setup_section, setup);
  const base::Bytes body = base::saved(state);
  state = {};
  std::uint32_t version = checkpoint_version;
  std::uint64_t size = body.size();
  std::uint64_t checksum = checksum_of(body);
  const base::Bytes header = base::saved(version, size, checksum);
  base::write_file(path, [&](std::FILE* file) {
    base::put(file, checkpoint_magic);
    for (const base::Bytes* part : {&header, &body})
      base::put(file, {reinterpret_cast<const char*>(part->data()), part->size()});
  });
}

Checkpoint Checkpoint::read(const std::string& path) {
  std::ifstream file = open_input(path);
  if (!reads_magic(file)) throw InputError(fmt::format("{} is not a metaopt checkpoint", path));
  const auto version = read_number<std::uint32_t>(file);
  const auto size = read_number<std::uint64_t>(file);
  const auto checksum = read_number<std::uint64_t>(file);
  if (file && version > checkpoint_version) {
    throw InputError(fmt::format("{} has format version {}, newer than this metaopt's {}; use a newer metaopt", path,
                                 version, checkpoint_version));
  }
  // Measured on the open file, since a job that is still running may have put another at the path.
  const std::streampos body_start = file.tellg();
  const std::streamoff body_size = file.seekg(0, std::ios::end).tellg() - body_start;
  if (!file.seekg(body_start) || version == 0 || size > static_cast<std::uint64_t>(body_size)) refuse_size(path);
  base::Bytes body(size);
  file.read(reinterpret_cast<char*>(body.data()), static_cast<std::streamsize>(size));
  if (checksum_of(body) != checksum) throw InputError(fmt::format("{} is damaged: its checksum does not match", path));
  Checkpoint checkpoint = from_body(body, version);
  base::Bytes rest(body_size - size);
  if (!rest.empty() && !checkpoint.state.by_name.contains(host::calls_section)) refuse_size(path);
  file.read(reinterpret_cast<char*>(rest.data()), std::ssize(rest));
  checkpoint.journal = journal_from(rest);
  return checkpoint;
}

}  // namespace metaopt::runner
