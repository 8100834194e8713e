#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <metaopt/text_reader.hpp>

#include "instance.hpp"

// What instance files and tour files have in common.

namespace tsp {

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

/// A city's number, which files count from 1.
inline City read_city(const metaopt::TextReader& reader, std::string_view word, std::size_t size) {
  const auto number = reader.number<std::int64_t>(word, "a city's number");
  if (number < 1 || number > static_cast<std::int64_t>(size)) {
    reader.fail("city " + std::to_string(number) + " is outside 1 to " + std::to_string(size));
  }
  return static_cast<City>(number - 1);
}

}  // namespace tsp
