#pragma once

#include <string>
#include <vector>

#include "check/cases/subject.hpp"
#include "check/sandbox/child.hpp"

namespace metaopt::check {

struct ComponentName {
  std::size_t index = 0;  ///< in its library
  std::string kind;
  std::string name;
  std::string encoding;

  [[nodiscard]] std::string full_name() const { return kind + "/" + name; }
  [[nodiscard]] std::string title() const {
    return encoding.empty() || kind == "encoding" ? full_name() : full_name() + " (" + encoding + ")";
  }
};

/// `repeat` is the command that shows it again, if there is one.
std::string finding_text(const std::string& title, const Finding& finding, const std::string& repeat);

/// Tests a library's components, without ever loading it into this process.
class LibraryCheck {
 public:
  LibraryCheck(Request request, std::uint64_t seed, double hang_after);

  /// Loads the library and learns its components. Throws an InputError if it is no plugin, or takes no such options.
  Finding load();
  [[nodiscard]] const std::vector<ComponentName>& components() const { return components_; }

  [[nodiscard]] Finding test(const ComponentName& component) const;

 private:
  void refuse_unknown_options() const;
  [[nodiscard]] Finding run(const ComponentName& component, const Pass& pass) const;
  [[nodiscard]] Finding compare_processes(const ComponentName& component) const;

  Request request_;
  std::uint64_t seed_;
  double hang_after_;
  std::vector<ComponentName> components_;
  bool knows_time_ = false;
};

}  // namespace metaopt::check
