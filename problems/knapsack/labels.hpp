#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/text_reader.hpp>

namespace knapsack {

/// What a heading or a row's name says: its words before any unit in brackets, in lower case and in the singular.
class Label {
 public:
  using Words = std::initializer_list<std::string_view>;

  explicit Label(std::string_view cell) {
    const std::string_view text = cell.substr(0, cell.find_first_of("([:"));
    metaopt::TextReader reader(text, "", "_-.");
    for (std::string_view word = reader.word(); !word.empty(); word = reader.word()) {
      words_.push_back(metaopt::lower_case(word.substr(0, word.size() - (word.size() > 1 && is_plural(word)))));
    }
  }

  [[nodiscard]] std::size_t size() const { return words_.size(); }
  [[nodiscard]] bool has(Words wanted) const { return count(wanted) > 0; }
  [[nodiscard]] bool has_only(Words wanted) const { return size() > 0 && count(wanted) == size(); }

 private:
  static bool is_plural(std::string_view word) { return word.back() == 's' || word.back() == 'S'; }

  [[nodiscard]] std::size_t count(Words wanted) const {
    return std::ranges::count_if(words_, [&](const std::string& word) { return std::ranges::count(wanted, word) > 0; });
  }

  std::vector<std::string> words_;
};

}  // namespace knapsack
