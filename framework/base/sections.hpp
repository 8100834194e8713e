#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "base/bytes.hpp"

namespace metaopt::base {

struct Section {
  std::uint32_t version = 1;
  Bytes bytes;
};

/// Saved state as named parts, each with its own version and length, so that one can change or be added alone.
struct Sections {
  void archive(Archive& archive);

  std::map<std::string, Section> by_name;
};

/// Saves or loads sections. As with an Archive, an object lists its sections once, for both directions.
class SectionArchive {
 public:
  /// Gets the version that is being saved or loaded.
  using Content = std::function<void(Archive& archive, std::uint32_t version)>;

  static SectionArchive saving_to(Sections& sections);
  static SectionArchive loading_from(const Sections& sections);
  /// Reads what checkpoint format 1 holds: the contents alone, one after the other, each at version 1.
  static SectionArchive loading_unnamed(const Bytes& contents);

  [[nodiscard]] bool loading() const { return target_ == nullptr; }

  /// Saves at version `newest`. Loading throws an InputError if the section is missing, newer or of another length.
  void section(const std::string& name, std::uint32_t newest, const Content& content);

  /// A section of version 1 that holds these fields.
  template <class... Fields>
  void fields(const std::string& name, Fields&... values) {
    section(name, 1, [&](Archive& archive, std::uint32_t /*version*/) { archive(values...); });
  }
  /// The same for a section that a save may lack. Loading then leaves the fields as they are.
  template <class... Fields>
  void optional_fields(const std::string& name, Fields&... values) {
    if (!lacks(name)) fields(name, values...);
  }
  /// Whether it is loading, and has no section of this name.
  [[nodiscard]] bool lacks(const std::string& name) const {
    return loading() && (source_ == nullptr || !source_->by_name.contains(name));
  }

  /// After loading: throws an InputError if anything was left unread, since that would be lost.
  void require_all_read() const;

 private:
  SectionArchive() = default;

  Sections* target_ = nullptr;
  const Sections* source_ = nullptr;
  std::size_t sections_read_ = 0;
  std::optional<Restorer> unnamed_;
};

/// For an object with `void archive(SectionArchive&)`.
template <class Object>
Sections saved_sections(Object& object) {
  Sections sections;
  SectionArchive archive = SectionArchive::saving_to(sections);
  object.archive(archive);
  return sections;
}

template <class Object>
void load_sections(SectionArchive archive, Object& object) {
  object.archive(archive);
  archive.require_all_read();
}

}  // namespace metaopt::base
