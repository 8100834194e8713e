#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <metaopt/detail/standard.hpp>

// Users' text, made fit to show. Not included by plugin.hpp.

namespace metaopt {
namespace detail {

/// The bytes of the character that starts `text`; 0 if it is a control character, or not UTF-8 that XML allows.
inline std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return lead >= ' ' && lead != 0x7F ? 1 : 0;
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead > 0xF4 || text.size() < length) return 0;
  char32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3F);
  }
  constexpr char32_t least[] = {0xA0, 0x800, 0x10000};
  const bool reserved = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF || code > 0x10FFFF;
  const bool overrides_direction = code == 0x202D || code == 0x202E;
  return code >= least[length - 2] && !reserved && !overrides_direction ? length : 0;
}

}  // namespace detail

/// Valid UTF-8 that cannot command a terminal. Line ends and tabs become spaces unless they are among `kept`; other
/// control characters, and bytes that are not UTF-8, become U+FFFD.
inline std::string printable(std::string_view text, std::string_view kept = "") {
  std::string shown;
  while (!text.empty()) {
    const bool is_kept = kept.find(text.front()) != std::string_view::npos;
    const std::size_t length = is_kept ? 1 : detail::printable_length(text);
    if (length > 0) {
      shown += text.substr(0, length);
    } else {
      shown += text.front() == '\n' || text.front() == '\r' || text.front() == '\t' ? " " : "\uFFFD";
    }
    text.remove_prefix(length > 0 ? length : 1);
  }
  return shown;
}

/// As the content of an element or of a quoted attribute, in SVG or HTML.
inline std::string markup_text(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text, "\n\t")) {
    if (std::string_view("&<>\"'").find(letter) == std::string_view::npos) {
      escaped += letter;
    } else {
      escaped.append("&#").append(std::to_string(int{letter})).append(";");
    }
  }
  return escaped;
}

namespace detail {

/// Appends a name to a list in `text`, after the separator and a space, or on a new line where that one is full.
inline void append_wrapped(std::string& text, std::string_view separator, std::string_view name) {
  constexpr std::size_t line_width = 80;
  text += separator;
  text += text.size() - text.rfind('\n') + name.size() > line_width ? '\n' : ' ';
  text += printable(name);
}

}  // namespace detail

}  // namespace metaopt
