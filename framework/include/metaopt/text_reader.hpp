#pragma once

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>
#include <utility>

#include <metaopt/abi/instance.hpp>
#include <metaopt/error.hpp>
#include <metaopt/services.hpp>

// Reading instance files, for problems that have them. Not included by plugin.hpp.

namespace metaopt {

namespace detail {

inline constexpr std::size_t most_text_bytes = std::size_t{1} << 31;

[[noreturn]] inline void refuse(const std::string& place, const std::string& why) {
  throw InputError(place + ": " + why);
}

/// Gathers a file's text, within the limits.
struct FileText final : abi::TextSink {
  FileText(const std::string& file, std::size_t most) : path(file), most_lines(most) {}

  void write(const char* block, std::size_t size) override {
    const std::string_view added(block, size);
    if (text.empty() && (added.starts_with("PK\3\4") || added.starts_with("\xD0\xCF\x11\xE0")))
      refuse("it is a workbook or a zip archive; save the sheet as CSV, or unpack the archive");
    if (added.find('\0') != std::string_view::npos)
      refuse("it is binary, UTF-16, or compressed by another program than gzip; save it as plain UTF-8 text");
    if (text.size() + size > most_text_bytes) refuse("its text is larger than 2 GiB");
    lines += std::ranges::count(added, '\n');
    if (lines > most_lines)
      refuse("it has more than " + std::to_string(most_lines) + " lines, which is beyond this problem's limits");
    if (text.size() + size > text.capacity()) require_memory(2.0 * static_cast<double>(text.capacity()), path);
    text.append(block, size);
  }

  /// For a program that uses this header without a host.
  void read_plain() {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
    if (!file) refuse(std::generic_category().message(errno));
    char block[1 << 14];
    for (std::size_t size = sizeof block; size == sizeof block; write(block, size)) {
      size = std::fread(block, 1, sizeof block, file.get());
      if (std::ferror(file.get()) != 0) refuse(std::generic_category().message(errno));
    }
  }

  [[noreturn]] void refuse(const std::string& cause) const { throw InputError("cannot read " + path + ": " + cause); }

  const std::string& path;
  std::size_t most_lines;
  std::size_t lines = 0;
  std::string text;
};

}  // namespace detail

/// The text of a file or pipe, unzipped if it is gzipped, and without its byte order mark. Refuses what is not text,
/// more than 2 GiB of it, and more than `most_lines`.
inline std::string read_text_file(const std::string& path, std::size_t most_lines = detail::most_text_bytes) {
  detail::FileText file(path, most_lines);
  const abi::Files* files = detail::host_service<abi::Files>();
  files != nullptr ? files->read(path.c_str(), file) : file.read_plain();
  if (file.text.starts_with("\xEF\xBB\xBF")) file.text.erase(0, 3);
  return std::move(file.text);
}

inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n\f\v\x1a";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

inline std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return lowered;
}

/// A piece of a file, fit to show in a message: quoted, short, and without characters that cannot be seen.
inline std::string excerpt(std::string_view text) {
  std::string shown(text.substr(0, 40));
  std::replace_if(shown.begin(), shown.end(), [](unsigned char letter) { return letter < ' ' || letter == 127; }, ' ');
  for (const auto& [hidden, name] :
       {std::pair("\u00A0", "<no-break space>"), std::pair("\u202F", "<no-break space>"),
        std::pair("\u200B", "<zero-width space>"), std::pair("\uFEFF", "<byte order mark>")}) {
    for (std::size_t at = 0; (at = shown.find(hidden, at)) != std::string::npos;) {
      shown.replace(at, std::string_view(hidden).size(), name);
    }
  }
  return "'" + shown + (text.size() > 40 ? "...'" : "'");
}

/// The finite number that is the whole of `word`, if it fits the type.
template <class Number>
std::optional<Number> parse_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  if (word.starts_with("\u2212"))
    return parse_number<Number>(std::string("-").append(word.substr(3)));  // a typeset minus
  Number value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

/// Walks a text by lines, with any line end, or by words. Its errors say "source:line: cause".
class TextReader {
 public:
  /// `text` must outlive the reader. Words end at blanks and at any of `separators`.
  TextReader(std::string_view text, std::string source, std::string_view separators = "")
      : rest_(text), source_(std::move(source)), separators_(" \t" + std::string(separators)) {}

  /// Moves to the next line that is neither blank nor a Markdown fence; false at the end.
  bool next_line() {
    line_ = {};
    while (line_.empty() && !rest_.empty()) {
      const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
      line_ = rest_.starts_with("```") ? "" : trimmed(rest_.substr(0, end));
      rest_.remove_prefix(std::min(end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1), rest_.size()));
      ++line_number_;
    }
    return !line_.empty();
  }

  /// What is unread of the current line, trimmed.
  [[nodiscard]] std::string_view line() const { return trimmed(line_); }
  void skip_line() { line_ = {}; }
  [[nodiscard]] std::size_t line_number() const { return line_number_; }
  /// An upper limit on the words that are left, to check a header's claim before allocating for it.
  [[nodiscard]] std::size_t most_words_left() const { return (line_.size() + rest_.size()) / 2 + 1; }

  /// The next word of the current line; empty at its end.
  std::string_view word_in_line() {
    line_.remove_prefix(std::min(line_.find_first_not_of(separators_), line_.size()));
    const std::string_view found = line_.substr(0, line_.find_first_of(separators_));
    line_.remove_prefix(found.size());
    return found;
  }

  /// The next word, on this line or a later one; empty at the end of the text.
  std::string_view word() {
    std::string_view found = word_in_line();
    while (found.empty() && next_line()) found = word_in_line();
    return found;
  }

  /// `word` as a number. `what` names it in the error: "the capacity".
  template <class Number>
  [[nodiscard]] Number number(std::string_view word, std::string_view what) const {
    if (const std::optional<Number> value = parse_number<Number>(word)) return *value;
    if (word.empty()) fail(std::string(what) + " is missing");
    const char* wanted = std::is_floating_point_v<Number> ? "a finite number" : "a whole number within range";
    fail(std::string(what) + " should be " + wanted + ", not " + excerpt(word));
  }

  [[nodiscard]] std::string where() const {
    return source_ + ":" + std::to_string(std::max<std::size_t>(line_number_, 1));
  }
  [[noreturn]] void fail(const std::string& cause) const { detail::refuse(where(), cause); }

 private:
  std::string_view rest_;
  std::string_view line_;
  std::size_t line_number_ = 0;
  std::string source_;
  std::string separators_;
};

namespace detail {

/// Calls `read`, whose readers have an empty source, and makes their errors ":3: cause" into "line 3: cause". This is
/// for a problem's `read`, since the host knows the file's name and puts it first.
template <class Read>
void with_line_numbers(const Read& read) {
  try {
    read();
  } catch (const InputError& error) {
    if (!std::string_view(error.what()).starts_with(':')) throw;
    throw InputError("line " + std::string(error.what()).substr(1));
  }
}

}  // namespace detail

}  // namespace metaopt
