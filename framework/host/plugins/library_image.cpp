#include "host/plugins/library_image.hpp"

#include <link.h>

#include <cstring>
#include <fstream>
#include <metaopt/error.hpp>
#include <sstream>

namespace metaopt::host {
namespace {

void require_within(const std::string& image, std::uint64_t offset, std::uint64_t size) {
  if (offset > image.size() || size > image.size() - offset) throw InputError("it is truncated or damaged");
}

template <class Part>
Part part_at(const std::string& image, std::uint64_t offset) {
  require_within(image, offset, sizeof(Part));
  Part part{};
  std::memcpy(&part, &image[offset], sizeof part);
  return part;
}

/// gcc marks a struct's static members as unique in the process, which would give a new build the old build's values.
void keep_symbols_apart(std::string& image, const ElfW(Shdr) & symbols) {
  for (std::uint64_t at = symbols.sh_offset; at < symbols.sh_offset + symbols.sh_size; at += sizeof(ElfW(Sym))) {
    auto symbol = part_at<ElfW(Sym)>(image, at);
    if (ELF64_ST_BIND(symbol.st_info) != STB_GNU_UNIQUE) continue;
    symbol.st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol.st_info));
    std::memcpy(&image[at], &symbol, sizeof symbol);
  }
}

}  // namespace

std::string read_library(const std::filesystem::path& library) {
  const std::ifstream file(library, std::ios::binary);
  if (!file) throw InputError(std::generic_category().message(errno));
  std::ostringstream contents;
  if (std::filesystem::is_regular_file(library)) contents << file.rdbuf();
  std::string image = std::move(contents).str();
  if (!image.starts_with(ELFMAG)) throw InputError("it is not a shared library");
  const auto header = part_at<ElfW(Ehdr)>(image, 0);
  for (std::uint64_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = part_at<ElfW(Phdr)>(image, header.e_phoff + i * header.e_phentsize);
    require_within(image, segment.p_offset, segment.p_filesz);
  }
  for (std::uint64_t i = 0; i < header.e_shnum; ++i) {
    const auto section = part_at<ElfW(Shdr)>(image, header.e_shoff + i * header.e_shentsize);
    if (section.sh_type == SHT_DYNSYM) keep_symbols_apart(image, section);
  }
  return image;
}

}  // namespace metaopt::host
