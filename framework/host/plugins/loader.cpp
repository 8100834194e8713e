#include "host/plugins/loader.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <boost/core/demangle.hpp>
#include <boost/dll/shared_library.hpp>
#include <list>
#include <map>
#include <metaopt/error.hpp>
#include <mutex>

#include "base/file_descriptor.hpp"
#include "host/plugins/library_image.hpp"

namespace metaopt::host {
namespace {

/// Why loading has just failed on `path`, without that path, and with a C++ symbol as its author spells it.
std::string load_failure(const std::string& path, const std::error_code& error) {
  const char* told = dlerror();
  std::string reason = told != nullptr ? told : error.message();
  if (reason.starts_with(path + ": ")) reason.erase(0, path.size() + 2);
  constexpr std::string_view label = "undefined symbol: ";
  const std::size_t found = reason.find(label);
  if (found == std::string::npos) return reason;
  const std::size_t begin = found + label.size();
  const std::string symbol = reason.substr(begin, reason.find(',', begin) - begin);
  if (symbol.starts_with("_Z")) reason.replace(begin, symbol.size(), boost::core::demangle(symbol.c_str()));
  return reason + "; build it with the source file or library that defines this";
}

/// The program or shared library that holds this code.
std::filesystem::path own_file() {
  Dl_info symbol{};
  link_map* module = nullptr;
  dladdr1(reinterpret_cast<void*>(&own_file), &symbol, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP);
  const bool is_program = *module->l_name == '\0';
  return is_program ? std::filesystem::read_symlink("/proc/self/exe") : std::filesystem::canonical(module->l_name);
}

/// The copy is a file in memory, which stays open so that a debugger can read it. A library that looks for others
/// relative to itself is copied to its own folder instead, for a moment, or else loaded where it is.
void* load_symbol_from_copy(const std::filesystem::path& library, const std::string& image) {
  if (image.find("$ORIGIN") == std::string::npos) {
    static std::list<base::FileDescriptor> copies;
    const int copy = base::checked(memfd_create(library.filename().c_str(), MFD_CLOEXEC), "cannot copy a plugin");
    copies.emplace_back(copy).write(image, library);
    return load_symbol(std::filesystem::canonical("/proc/self/fd") / std::to_string(copy), abi::entry_symbol);
  }
  std::string beside = std::filesystem::absolute(library).parent_path() / ".metaopt-copy-XXXXXX";
  const base::FileDescriptor copy(mkostemp(beside.data(), O_CLOEXEC));
  if (!copy) return load_symbol(library, abi::entry_symbol);
  const std::unique_ptr<const char, int (*)(const char*)> until_loaded(beside.c_str(), unlink);
  copy.write(image, beside);
  return load_symbol(beside, abi::entry_symbol);
}

/// One file is loaded once for each content, by whichever path it is reached.
void* users_entry(const std::filesystem::path& library) {
  static std::mutex mutex;
  static std::map<std::tuple<dev_t, ino_t, std::size_t>, void*> entries;
  const std::string image = read_library(library);
  struct stat file{};
  stat(library.c_str(), &file);
  const std::scoped_lock lock(mutex);
  void*& entry = entries[{file.st_dev, file.st_ino, std::hash<std::string>()(image)}];
  if (entry == nullptr) entry = load_symbol_from_copy(library, image);
  return entry;
}

}  // namespace

std::filesystem::path built_in_folder() { return own_file().parent_path().parent_path() / "lib" / "metaopt"; }

void* load_symbol(const std::filesystem::path& library, const char* symbol) {
  const std::filesystem::path path = std::filesystem::absolute(library);
  std::error_code error;
  // Never unloaded, since objects and exceptions may outlive any owner.
  constexpr auto for_good = static_cast<boost::dll::load_mode::type>(RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  const boost::dll::shared_library loaded(path, error, for_good);
  if (error) throw InputError(load_failure(path, error));
  if (!loaded.has(symbol)) throw InputError(fmt::format("it does not export {}; is METAOPT_PLUGIN missing?", symbol));
  return &loaded.get<char>(symbol);
}

const abi::Descriptor& load_plugin(const std::filesystem::path& library, bool is_built_in) {
  try {
    void* const entry = is_built_in ? load_symbol(library, abi::entry_symbol) : users_entry(library);
    const abi::Descriptor* descriptor = reinterpret_cast<const abi::Descriptor* (*)()>(entry)();
    if (descriptor == nullptr) throw InputError("it describes no components");
    if (descriptor->abi_version != abi::version) {
      throw InputError(fmt::format("it has ABI version {}, but this metaopt has {}; rebuild it with these headers",
                                   descriptor->abi_version, abi::version));
    }
    return *descriptor;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot load the plugin {}: {}", library.string(), error.what()));
  }
}

}  // namespace metaopt::host
