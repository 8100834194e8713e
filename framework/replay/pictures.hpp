#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "replay/json.hpp"

namespace metaopt::replay {

/// A page's pictures, each once. Most of them begin and end as the first does, so each is a list of three: how many
/// tags it shares with the first at its start, its own text, and how many at its end.
class Pictures {
 public:
  explicit Pictures(std::size_t most_bytes_each) : most_bytes_each_(most_bytes_each) {}

  /// Sets json[member] to the picture's number, unless it is empty or too large.
  void add(const std::string& picture, const char* member, Json& json);

  /// The items of a JSON list.
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool has_dropped_any() const { return has_dropped_any_; }

 private:
  std::size_t most_bytes_each_;
  std::string first_;
  std::vector<std::string_view> first_tags_;
  std::unordered_map<std::string, std::size_t> numbers_;
  std::string text_;
  bool has_dropped_any_ = false;
};

}  // namespace metaopt::replay
