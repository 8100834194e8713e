#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <metaopt/abi/variables.hpp>

namespace metaopt {
namespace detail {

/// Whether what is written for the `wanted` encoding works on this one.
inline bool is_kind_of(std::string_view encoding, std::string_view wanted) {
  return encoding == wanted || (encoding == "route-lists" && wanted == "permutation");
}

}  // namespace detail

/// A stretch of a genome whose genes are all of one encoding.
struct Segment : abi::Segments::Segment {
  [[nodiscard]] std::size_t length() const { return encoding->length(); }

  /// Null if it has another encoding. Routes are a permutation too.
  template <class Encoding>
  [[nodiscard]] const Encoding* as() const {
    const bool same = detail::is_kind_of(encoding->name(), Encoding::name);
    return same ? static_cast<const Encoding*>(encoding->typed()) : nullptr;
  }

  [[nodiscard]] void* in(void* genome) const { return static_cast<std::byte*>(genome) + offset; }
  [[nodiscard]] const void* in(const void* genome) const { return static_cast<const std::byte*>(genome) + offset; }
};

inline bool is_mixed(const abi::Encoding& encoding) { return std::string_view(encoding.name()) == abi::Segments::name; }

/// A genome that is not mixed is one segment.
inline std::vector<Segment> segments_of(const abi::Encoding& encoding) {
  if (!is_mixed(encoding)) return {Segment{{.encoding = &encoding}}};
  const auto& mixed = *static_cast<const abi::Segments*>(encoding.typed());
  std::vector<Segment> segments(mixed.count);
  for (std::size_t i = 0; i < mixed.count; ++i) segments[i] = {mixed.items[i]};
  return segments;
}

}  // namespace metaopt
