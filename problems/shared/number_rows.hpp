#pragma once

#include <metaopt/table_reader.hpp>

namespace shared {

/// Walks a text that has counts in place of headings. Passes over comments and lines of words.
class NumberRows : public metaopt::TextReader {
 public:
  NumberRows(std::string_view text, const std::string& source)
      : TextReader(text, source, std::string(1, metaopt::detail::find_separator(text))) {}

  bool next() {
    const auto is_number = [](std::string_view word) { return metaopt::parse_number<double>(word).has_value(); };
    for (follows_words = false; next_line(); follows_words = follows_words || !words.empty()) {
      words.clear();
      for (std::string_view word = word_in_line(); !word.empty() && !word.starts_with('#'); word = word_in_line())
        words.push_back(word);
      // A row with one slip in it is no title.
      if (is_number(at(0)) && 2 * std::ranges::count_if(words, is_number) >= std::ssize(words)) return true;
    }
    words.clear();
    return false;
  }

  /// Two counts may have a line each.
  void join_next_count() {
    NumberRows ahead = *this;
    if (words.size() != 1 || !ahead.next() || ahead.words.size() != 1) return;
    ahead.words.insert(ahead.words.begin(), words[0]);
    *this = ahead;
  }

  /// Empty beyond the row's end.
  [[nodiscard]] std::string_view at(std::size_t column) const { return column < words.size() ? words[column] : ""; }

  std::vector<std::string_view> words;
  bool follows_words = false;
};

}  // namespace shared
