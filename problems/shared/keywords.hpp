#pragma once

#include "matrix.hpp"

namespace shared {

/// The keywords of a TSPLIB file, such as "DIMENSION : 52", in any order.
class Keywords {
 public:
  using Reader = metaopt::TextReader;

  Keywords(std::string_view text, const std::string& source) : end(text, source, ":") {
    while (end.next_line()) {
      const std::string_view word = end.word_in_line();
      const std::string name = metaopt::lower_case(word);
      if (name == "eof") break;
      if (is_entry(word) || name == "comment" || name.find_first_of("#%") == 0) continue;
      if (left.size() == 1000) end.fail("there are more than 1000 keywords");
      left.emplace_back(word, end);
    }
    if (Reader rest = end; !rest.word().empty()) rest.fail("the file goes on after EOF");
  }

  static bool ends_section(std::string_view word) {
    const std::string name = metaopt::lower_case(word);
    return name.empty() || name == "eof" || name.ends_with("_section");
  }

  /// A reader that stands behind the keyword, if the file has it.
  std::optional<Reader> take(const std::string& name) {
    std::optional<Reader> found;
    std::erase_if(left, [&](const auto& keyword) {
      if (metaopt::lower_case(keyword.first) != metaopt::lower_case(name)) return false;
      if (found && (ends_section(name) || Reader(*found).word_in_line() != Reader(keyword.second).word_in_line()))
        keyword.second.fail(name + " comes twice");
      found = keyword.second;
      return true;
    });
    return found;
  }

  /// The keyword's value as `allowed` spells it, or nothing without the keyword. Remarks may follow the value.
  std::string_view choose(const std::string& name, const std::vector<std::string_view>& allowed) {
    std::optional<Reader> reader = take(name);
    if (!reader) return "";
    const std::string_view value = reader->word_in_line();
    std::string list;
    for (const std::string_view one : allowed) {
      if (metaopt::lower_case(one) == metaopt::lower_case(value)) return one;
      list.append(list.empty() ? "" : ", ").append(one);
    }
    reader->fail(name + " " + metaopt::excerpt(value) + " is not supported; it can be " + list);
  }

  Reader end;
  std::vector<std::pair<std::string_view, Reader>> left;  ///< those that nobody has taken
};

}  // namespace shared
