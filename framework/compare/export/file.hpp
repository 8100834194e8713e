#pragma once

#include <string>
#include <vector>

namespace metaopt::compare {

struct ExportedFile {
  std::string path;  ///< within the experiment's folder
  std::string content;
};

/// A short piece of a file's name, in plain letters, digits and dashes. Two texts may give the same.
inline std::string name_piece(const std::string& text) {
  constexpr std::size_t longest = 48;
  std::string piece;
  for (const char letter : text.substr(0, longest)) {
    const char lower = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    const bool is_plain = (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9');
    if (is_plain || !(piece.empty() || piece.ends_with('-'))) piece += is_plain ? lower : '-';
  }
  return piece.substr(0, piece.find_last_not_of('-') + 1);
}

}  // namespace metaopt::compare
