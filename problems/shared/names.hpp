#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <metaopt/table_reader.hpp>

namespace shared {

enum class LetterCase { automatic, ignore, keep };

inline void declare(metaopt::Parameters& parameters, LetterCase& letter_case) {
  parameters.choice("letter-case", letter_case, {"auto", "ignore", "keep"},
                    "Whether names in a list that differ only in letter case are one, or two");
}

/// The same for all spellings that differ only in letter case, in the form of an accent, or in a closing full stop.
std::string loose_spelling(std::string_view name);

/// Numbers the names of a list from 0, as they come.
class NameNumbers {
 public:
  NameNumbers(LetterCase letter_case, std::size_t most) : letter_case_(letter_case), most_(most) {}

  /// Of the name that the table's row has in this role.
  std::uint32_t number_of(const metaopt::TableReader& table, std::string_view role);

  std::vector<std::string> names;

 private:
  LetterCase letter_case_;
  std::size_t most_;
  std::unordered_map<std::string, std::uint32_t> as_written_;
  std::unordered_map<std::string, std::uint32_t> as_meant_;
};

}  // namespace shared
