#include "compare/experiment/entry.hpp"

#include <fmt/format.h>

#include "compare/json.hpp"
#include "runner/checkpoint/checkpoint_file.hpp"

namespace metaopt::compare {
namespace {

std::filesystem::file_time_type time_of_change(const std::string& path) {
  std::error_code absent;
  return std::filesystem::last_write_time(path, absent);
}

}  // namespace

void Entry::identify(const host::Options& given, std::initializer_list<const host::ParameterList*> owners) {
  for (const host::Option& option : given) {
    const std::string name = option.name.substr(option.name.find('.') + 1);
    std::string value = option.value.value_or("true");
    for (const host::ParameterList* owner : owners) {
      const host::Parameter* parameter = owner->named(name);
      if (parameter == nullptr) continue;
      if (parameter->type == abi::ValueType::portfolio || parameter->type == abi::ValueType::subsearch) break;
      parameter->set(option.value, "--" + option.name);
      value = base::to_text(parameter->value());
      if (parameter->type == abi::ValueType::file) {
        files[value] = time_of_change(value);
        value = content_identity(value);
      }
      break;
    }
    std::string& known = identity[name];
    known = storable(name == "swap" && !known.empty() ? fmt::format("{} {}", known, value) : value);
  }
}

void Entry::require_unchanged_files() const {
  for (const auto& [path, time] : files) {
    if (time_of_change(path) == time) continue;
    throw InputError(
        fmt::format("{} has changed during the comparison; with its old content, the same command goes on", path));
  }
}

std::string content_identity(const std::string& path) {
  if (std::error_code ignored; std::filesystem::is_other(path, ignored)) {
    throw InputError(fmt::format("every run reads {} again, so it must be a file, not a pipe or a device", path));
  }
  const runner::Fingerprint file = runner::Fingerprint::of("", path);
  return fmt::format("{} bytes, CRC-64 {:016x}", file.size, file.checksum);
}

}  // namespace metaopt::compare
