#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "host/settings/parameter.hpp"

namespace metaopt::compare {

/// Settings in a form that does not depend on how they were typed, with files given by their content.
using Identity = std::map<std::string, std::string>;

/// An instance or a contender.
struct Entry {
  /// Adds to the identity and the files. The first of `owners` that has an option decides what its value means.
  void identify(const host::Options& given, std::initializer_list<const host::ParameterList*> owners);
  /// Every run reads its files anew, so throws an InputError if one has been written to since it was identified.
  void require_unchanged_files() const;

  std::string label;
  host::Options options = {};
  Identity identity = {};
  std::map<std::string, std::filesystem::file_time_type> files = {};  ///< that it reads, and when they last changed
};

/// A file's size and checksum.
std::string content_identity(const std::string& path);

}  // namespace metaopt::compare
