#pragma once

#include <algorithm>
#include <charconv>
#include <string>
#include <string_view>

#include <metaopt/text_reader.hpp>

#include "flat_model.hpp"

namespace minizinc {

/// FlatZinc's words, one at a time.
class Scanner {
 public:
  enum class Kind : std::uint8_t { end, name, integer, real, text, symbol };

  /// The model only names the source in errors.
  Scanner(std::string_view text, const FlatModel& model) : rest_(text), model_(model) { advance(); }

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] std::string_view word() const { return word_; }
  [[nodiscard]] Index line() const { return line_; }

  [[noreturn]] void fail(const std::string& cause) const { model_.refuse(line_, cause); }
  [[noreturn]] void fail_for_lack_of(const std::string& wanted) const {
    fail("there should be " + wanted + ", not " + (kind_ == Kind::end ? "the file's end" : metaopt::excerpt(word_)));
  }

  std::string_view take() {
    const std::string_view taken = word_;
    advance();
    return taken;
  }
  bool accept(std::string_view wanted) {
    if (word_ != wanted) return false;
    advance();
    return true;
  }
  void expect(std::string_view wanted) {
    if (!accept(wanted)) fail_for_lack_of(metaopt::excerpt(wanted));
  }
  std::string_view name() {
    if (kind_ != Kind::name) fail_for_lack_of("a name");
    return take();
  }

  std::int64_t integer() {
    constexpr std::uint64_t most = 1ULL << 53;
    if (kind_ != Kind::integer) fail_for_lack_of("a whole number");
    std::string_view digits = word_.substr(word_[0] == '-' || word_[0] == '+' ? 1 : 0);
    const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0o") ? 8 : 10;
    digits.remove_prefix(base == 10 ? 0 : 2);
    std::uint64_t size = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), size, base);
    if (error != std::errc() || end != digits.data() + digits.size() || size > most)
      fail(metaopt::excerpt(word_) + " is no whole number within 2^53 of 0");
    return static_cast<std::int64_t>(size) * (take()[0] == '-' ? -1 : 1);
  }

 private:
  static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
  static bool is_in_name(char letter) {
    return is_digit(letter) || letter == '_' || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
  }
  [[nodiscard]] char at(std::size_t place) const { return place < rest_.size() ? rest_[place] : '\0'; }

  void skip_blanks() {
    for (bool is_in_comment = false; !rest_.empty(); rest_.remove_prefix(1)) {
      const char letter = rest_[0];
      const bool ends_line = letter == '\n' || (letter == '\r' && at(1) != '\n');
      line_ += ends_line ? 1 : 0;
      is_in_comment = !ends_line && (is_in_comment || letter == '%');
      if (!is_in_comment && !ends_line && letter != ' ' && letter != '\t' && letter != '\r') return;
    }
  }

  std::size_t size_of_number() {
    kind_ = Kind::integer;
    std::size_t size = 1;
    const bool is_decimal = at(1) != 'x' && at(2) != 'x';
    for (; is_in_name(at(size)) || (at(size) == '.' && is_digit(at(size + 1))); ++size) {
      const bool has_exponent = is_decimal && (at(size) | 0x20) == 'e';
      if (at(size) == '.' || has_exponent) kind_ = Kind::real;
      if (has_exponent && (at(size + 1) == '-' || at(size + 1) == '+')) ++size;
    }
    return size;
  }

  void advance() {
    skip_blanks();
    const char first = at(0);
    std::size_t size = 1;
    if (is_digit(first) || ((first == '-' || first == '+') && is_digit(at(1)))) {
      size = size_of_number();
    } else if (is_in_name(first)) {
      kind_ = Kind::name;
      while (is_in_name(at(size))) ++size;
    } else if (first == '"' || first == '\'') {
      kind_ = first == '"' ? Kind::text : Kind::name;
      for (; at(size) != first; size += at(size) == '\\' ? 2 : 1) {
        if (size >= rest_.size() || at(size) == '\n') fail("a quote is never closed");
      }
      ++size;
    } else {
      kind_ = rest_.empty() ? Kind::end : Kind::symbol;
      if ((first == ':' || first == '.') && at(1) == first) size = 2;
    }
    word_ = rest_.substr(0, size);
    rest_.remove_prefix(word_.size());
  }

  std::string_view rest_;
  const FlatModel& model_;
  Kind kind_ = Kind::end;
  std::string_view word_;
  Index line_ = 1;
};

}  // namespace minizinc
