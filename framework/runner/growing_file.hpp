#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <metaopt/archive.hpp>
#include <string>

namespace metaopt::runner {

/// How far a file had been written when a checkpoint was saved.
struct FileMark {
  /// Whether the file at this path is that one, with or without more after the mark.
  [[nodiscard]] bool is_in(const std::string& file) const;
  void archive(Archive& archive);

  std::string path;  ///< absolute; empty if there was no file
  std::uint64_t size = 0;
  std::uint64_t rows = 0;
  std::string tail;  ///< its last bytes, by which it is known again
};

/// An output to which a run adds rows as it goes. A resumed run cuts it back to the checkpoint's mark, since it finds
/// all later rows again. So each row is there once, however the earlier job has ended.
class GrowingFile {
 public:
  /// It is opened when it is first written to, and then keeps `size` bytes of what it had, which are so many rows.
  explicit GrowingFile(std::string path, std::uint64_t size = 0, std::uint64_t kept_rows = 0)
      : rows(kept_rows), path_(std::move(path)), kept_size_(size) {}

  /// This and the others throw a std::system_error that names the file.
  std::FILE* file();
  void flush();
  /// Once all that was written is on the disk.
  FileMark mark();
  [[nodiscard]] const std::string& path() const { return path_; }

  std::uint64_t rows;

 private:
  std::string path_;
  std::uint64_t kept_size_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, &std::fclose};
};

/// 0 for anything but a regular file.
std::uint64_t size_of_file(const std::string& path);

}  // namespace metaopt::runner
