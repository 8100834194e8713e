#include "replay/pictures.hpp"

#include <algorithm>

namespace metaopt::replay {
namespace {

/// It is cut before each <.
std::vector<std::string_view> tags_of(std::string_view picture) {
  std::vector<std::string_view> tags;
  for (; !picture.empty(); picture.remove_prefix(tags.back().size()))
    tags.push_back(picture.substr(0, picture.find('<', 1)));
  return tags;
}

}  // namespace

void Pictures::add(const std::string& picture, const char* member, Json& json) {
  if (picture.empty()) return;
  if (picture.size() > most_bytes_each_) {
    has_dropped_any_ = true;
    return;
  }
  const auto [entry, is_new] = numbers_.try_emplace(picture, numbers_.size());
  json[member] = entry->second;
  if (!is_new) return;
  const std::vector<std::string_view> tags = tags_of(picture);
  const auto own_begin = std::ranges::mismatch(tags, first_tags_).in1;
  const auto own_end =
      std::mismatch(tags.rbegin(), std::make_reverse_iterator(own_begin), first_tags_.rbegin(), first_tags_.rend())
          .first.base();
  std::string own;
  for (auto tag = own_begin; tag != own_end; ++tag) own += *tag;
  text_ += (text_.empty() ? "" : ",") + compact(Json::array({own_begin - tags.begin(), own, tags.end() - own_end}));
  if (first_.empty()) first_tags_ = tags_of(first_ = picture);
}

}  // namespace metaopt::replay
