#pragma once

#include <filesystem>
#include <string>

#include "compare/statistics/analysis.hpp"

namespace metaopt::compare {

/// What --export asks for.
class Exports {
 public:
  /// Throws an InputError for an unknown word, or if the folder has another's file in the way.
  Exports(const std::string& list, std::filesystem::path folder);

  /// Returns a line for each kind, which says where it is.
  [[nodiscard]] std::string write(const Analysis& analysis) const;

 private:
  std::filesystem::path folder_;
  bool latex_ = false;
  bool svg_ = false;
  bool iohanalyzer_ = false;
};

}  // namespace metaopt::compare
