#include "runner/growing_file.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "base/bytes.hpp"
#include "base/file_descriptor.hpp"
#include "base/files.hpp"

namespace metaopt::runner {
namespace {

std::string bytes_before(const std::string& path, std::uint64_t end) {
  std::string tail(std::min<std::uint64_t>(end, 1000), '\0');
  std::ifstream(path, std::ios::binary)
      .seekg(static_cast<std::streamoff>(end - tail.size()))
      .read(tail.data(), std::ssize(tail));
  return tail;
}

}  // namespace

std::uint64_t size_of_file(const std::string& path) {
  std::error_code absent;
  const std::uintmax_t size = std::filesystem::file_size(path, absent);
  return absent || base::is_stream(path) ? 0 : size;
}

bool FileMark::is_in(const std::string& file) const {
  if (path.empty() || size_of_file(file) < size) return false;
  return size > 0 ? bytes_before(file, size) == tail : base::same_file(file, path);
}

void FileMark::archive(Archive& archive) {
  archive(size, rows);
  base::archive_text(archive, path);
  base::archive_text(archive, tail);
}

std::FILE* GrowingFile::file() {
  if (file_) return file_.get();
  if (size_of_file(path_) > kept_size_) std::filesystem::resize_file(path_, kept_size_);
  file_.reset(std::fopen(path_.c_str(), "abe"));
  base::checked(file_ ? 0 : -1, "cannot write " + path_);
  return file_.get();
}

void GrowingFile::flush() {
  base::checked(std::fflush(file()) == 0 && std::ferror(file()) == 0 ? 0 : -1, "cannot write " + path_);
}

FileMark GrowingFile::mark() {
  if (base::is_stream(path_)) return {};
  if (file_) {
    flush();
    base::checked(fdatasync(fileno(file())), "cannot write " + path_);
  }
  const std::uint64_t size = file_ ? size_of_file(path_) : kept_size_;
  return {std::filesystem::absolute(path_), size, rows, bytes_before(path_, size)};
}

}  // namespace metaopt::runner
