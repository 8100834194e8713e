#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/text_reader.hpp>

#include "places.hpp"

// What instance files and tour files have in common.

namespace shared {

/// A line such as "DIMENSION : 52" or "EOF".
struct Keyword {
  std::string name;  ///< in lower case
  std::string_view as_written;
  std::string_view value;
};

/// Reads the keyword that starts the current line, and leaves the reader before its value. The reader's words must end
/// at colons.
inline Keyword read_keyword(metaopt::TextReader& reader) {
  const std::string_view word = reader.word_in_line();
  std::string_view value = reader.line();
  if (value.starts_with(':')) value = metaopt::trimmed(value.substr(1));
  return {metaopt::lower_case(word), word, value};
}

/// A city's number, in a list that has each city once and counts from 1 or from 0. `seen` has a place for each number
/// from 0 to that of the cities.
inline City read_city_number(const metaopt::TextReader& reader, std::string_view word, std::vector<bool>& seen) {
  const auto number = reader.number<std::int64_t>(word, "a city's number");
  const auto size = static_cast<std::int64_t>(seen.size() - 1);
  const std::int64_t first = seen.front() || (number == 0 && !seen.back()) ? 0 : 1;
  if (number < first || number >= first + size) {
    reader.fail("city " + std::to_string(number) + " is outside " + std::to_string(first) + " to " +
                std::to_string(first + size - 1));
  }
  if (seen[number]) reader.fail("city " + std::to_string(number) + " comes twice");
  seen[number] = true;
  return static_cast<City>(number);
}

}  // namespace shared
