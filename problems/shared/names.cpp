#include "names.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace shared {
namespace {

/// With each accent joined to its letter. What is not UTF-8 stays as it is.
std::string composed(std::string_view name, bool folds_case) {
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &result,
                   folds_case ? static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                                               UTF8PROC_CASEFOLD)  // NOLINT(*EnumCast*): they are flags
                              : UTF8PROC_COMPOSE);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(result, &std::free);
  return size < 0 ? std::string(name) : std::string(reinterpret_cast<const char*>(result), size);
}

}  // namespace

std::string loose_spelling(std::string_view name) {
  return composed(name.substr(0, name.find_last_not_of('.') + 1), true);
}

std::uint32_t NameNumbers::number_of(const metaopt::TableReader& table, std::string_view role) {
  const auto [written, is_new_spelling] = as_written_.try_emplace(table.text(role));
  if (!is_new_spelling) return written->second;
  const std::string& name = written->first;
  const auto [meant, is_new] = as_meant_.try_emplace(
      letter_case_ == LetterCase::keep ? composed(name, false) : loose_spelling(name), names.size());
  if (is_new) {
    if (names.size() == most_) table.fail("there are more than " + std::to_string(most_) + " different names");
    names.push_back(name);
  } else if (letter_case_ == LetterCase::automatic && composed(name, false) != composed(names[meant->second], false)) {
    table.fail(
        metaopt::excerpt(names[meant->second]) + " and " + metaopt::excerpt(name) +
        " are spelt nearly alike; give --letter-case ignore if they are one, and --letter-case keep if they are two");
  }
  return written->second = meant->second;
}

}  // namespace shared
