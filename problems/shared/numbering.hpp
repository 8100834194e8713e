#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <metaopt/text_reader.hpp>

namespace shared {

/// A file's numbers for its cities or vertices. They count from 1, or from 0 if that is among them.
struct Numbering {
  /// `reader` has `fail`, and `what` is "city" or the like.
  template <class Reader>
  std::uint32_t take(const Reader& reader, std::int64_t number, const char* what) {
    if (number == 0 && std::cmp_less(greatest, size)) first = 0;
    if (number < first || std::cmp_greater_equal(number - first, size)) {
      reader.fail(what + (" " + std::to_string(number)) + " is outside " + std::to_string(first) + " to " +
                  std::to_string(first + size - 1));
    }
    greatest = std::max(greatest, static_cast<std::uint32_t>(number));
    return static_cast<std::uint32_t>(number);
  }

  std::uint32_t take_once(const metaopt::TextReader& reader, std::string_view word, const char* what) {
    const std::uint32_t number = take(reader, reader.number<std::int64_t>(word, what), what);
    seen.resize(size + 1);
    if (seen[number]) reader.fail(what + (" " + std::to_string(number)) + " comes twice");
    seen[number] = true;
    return number;
  }

  std::size_t size = 0;
  std::uint32_t first = 1;
  std::uint32_t greatest = 0;
  std::vector<bool> seen = {};
};

/// The rest of a text, which has each number once. The first may come again, and -1 or EOF may follow.
inline void read_order(metaopt::TextReader reader, std::span<std::uint32_t> order, const char* what) {
  const auto is_end = [](std::string_view word) { return word == "-1" || metaopt::lower_case(word) == "eof"; };
  Numbering numbering{order.size()};
  for (std::size_t count = 0; count < order.size(); ++count) {
    const std::string_view word = reader.word();
    if (word.empty() || is_end(word))
      reader.fail("it has " + std::to_string(count) + " values, but the problem's size is " +
                  std::to_string(order.size()));
    order[count] = numbering.take_once(reader, word, what);
  }
  std::string_view word = reader.word();
  if (metaopt::parse_number<std::uint32_t>(word) == order.front()) word = reader.word();
  while (is_end(word)) word = reader.word();
  if (!word.empty()) reader.fail("it has more values than the problem's size, " + std::to_string(order.size()));
  for (std::uint32_t& number : order) number -= numbering.first;
}

}  // namespace shared
