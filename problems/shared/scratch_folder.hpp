#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>
#include <system_error>

namespace shared {

/// A new, empty folder.
class ScratchFolder {
 public:
  ScratchFolder(const std::filesystem::path& parent, const std::string& name, bool keeps)
      : keeps_(keeps), path_(parent / (name + "-XXXXXX")) {
    std::filesystem::create_directories(parent);
    if (mkdtemp(path_.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), "cannot make " + path_);
  }
  ~ScratchFolder() {
    std::error_code ignored;
    if (!keeps_) std::filesystem::remove_all(path_, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  bool keeps_;
  std::string path_;
};

}  // namespace shared
