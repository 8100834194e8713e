#pragma once

#include <algorithm>
#include <initializer_list>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/text_reader.hpp>

namespace metaopt {

/// What a heading or a row's name says: its words before any unit in brackets, in lower case and in the singular.
class Label {
 public:
  using Words = std::initializer_list<std::string_view>;

  explicit Label(std::string_view cell) {
    const std::string_view text = cell.substr(0, cell.find_first_of("([:"));
    TextReader reader(text, "", "_-.#");
    for (std::string_view word = reader.word(); !word.empty(); word = reader.word()) {
      words_.push_back(singular(word));
    }
  }

  [[nodiscard]] std::size_t size() const { return words_.size(); }
  /// "Due date" is "due_date", and "duedate" too.
  [[nodiscard]] bool is(std::string_view other) const { return joined() == Label(other).joined(); }
  [[nodiscard]] bool has(Words wanted) const { return count(wanted) > 0; }
  [[nodiscard]] bool has_only(Words wanted) const { return size() > 0 && count(wanted) == size(); }

 private:
  static std::string singular(std::string_view word) {
    std::string lowered = lower_case(word);
    if (lowered.size() > 1 && lowered.back() == 's') lowered.pop_back();
    return lowered;
  }

  [[nodiscard]] std::string joined() const { return std::accumulate(words_.begin(), words_.end(), std::string()); }

  [[nodiscard]] std::size_t count(Words wanted) const {
    return std::ranges::count_if(
        words_, [&](const std::string& word) { return std::ranges::find(wanted, word, singular) != wanted.end(); });
  }

  std::vector<std::string> words_;
};

}  // namespace metaopt
