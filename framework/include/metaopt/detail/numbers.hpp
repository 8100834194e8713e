#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include <metaopt/error.hpp>

// Numeric genes as text.

namespace metaopt::detail {

template <class Gene>
using Wide = std::conditional_t<std::is_integral_v<Gene>, std::int64_t, double>;

/// The shortest text that reads back as the same gene, except that a whole number has all its digits and no exponent.
template <class Gene>
void append_number(std::string& text, Gene gene, int shown) {
  char digits[32];
  const Wide<Gene> value = shown == 0 ? Wide<Gene>{gene} : Wide<Gene>{gene} + shown;  // adding 0 would lose -0.0
  if constexpr (!std::is_integral_v<Gene>) {
    if (std::abs(value) < 0x1p63 && value == std::floor(value)) {
      text.append(digits, std::to_chars(digits, digits + sizeof digits, value, std::chars_format::fixed).ptr);
      return;
    }
  }
  text.append(digits, std::to_chars(digits, digits + sizeof digits, value).ptr);
}

template <class Gene>
std::string write_numbers(std::span<const Gene> genes, int shown) {
  std::string text;
  for (const Gene gene : genes) {
    if (!text.empty()) text += ' ';
    append_number(text, gene, shown);
  }
  return text;
}

/// Takes the next word off `text`. Lists are accepted as people type or paste them: with commas, brackets or quotes.
inline std::string_view next_word(std::string_view& text) {
  constexpr std::string_view separators = " \t\r\n,;[]()\"";
  text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(word.size());
  return word;
}

template <class Gene, class BoundsAt>
void read_numbers(std::string_view text, std::span<Gene> genes, int shown, BoundsAt bounds_at) {
  std::size_t count = 0;
  std::string outside;  // told only if the count is right, since a wrong size is the likelier cause
  for (std::string_view word = next_word(text); !word.empty(); word = next_word(text), ++count) {
    Wide<Gene> value{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc{} || end != word.data() + word.size()) {
      throw InputError("'" + std::string(word.substr(0, 40)) + "' is not a " +
                       (std::is_integral_v<Gene> ? "whole number" : "number"));
    }
    if (count >= genes.size()) continue;
    const auto [lower, upper] = bounds_at(count);
    if (value >= Wide<Gene>{lower} + shown && value <= Wide<Gene>{upper} + shown) {
      genes[count] = static_cast<Gene>(value - shown);
    } else if (outside.empty()) {
      outside = "value " + std::to_string(count + 1) + " is " + std::string(word) + ", outside ";
      append_number(outside, lower, shown);
      append_number(outside += " to ", upper, shown);
    }
  }
  if (count != genes.size()) {
    throw InputError("it has " + std::to_string(count) + " values, but the problem's size is " +
                     std::to_string(genes.size()));
  }
  if (!outside.empty()) throw InputError(outside);
}

}  // namespace metaopt::detail
