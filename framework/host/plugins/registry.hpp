#pragma once

#include <chrono>
#include <deque>
#include <filesystem>
#include <metaopt/abi/component.hpp>
#include <metaopt/component_set.hpp>
#include <metaopt/segments.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "host/settings/parameter.hpp"

namespace metaopt::host {

/// Whether a word that the user typed means this encoding: in any case, singular or plural.
bool means_encoding(std::string_view typed, std::string_view encoding);

/// A component that can be created.
struct Listing {
  const abi::Entry* entry = nullptr;
  std::string library;    ///< empty if it is part of the program
  bool built_in = false;  ///< it comes with metaopt
  bool hides_built_in = false;
  bool is_installed = false;  ///< in the user's data folder, so it gives way to any other of its name
  std::shared_ptr<const ComponentSet::Item> made = {};  ///< if the program has made it, with data of its own

  [[nodiscard]] std::string kind() const { return kind_name(entry->kind); }
  [[nodiscard]] std::string name() const { return entry->name; }
  [[nodiscard]] bool is_operator() const {
    return kind() != "problem" && kind() != "algorithm" && kind() != "encoding";
  }
  /// "mutation/swap/permutation"
  [[nodiscard]] std::string identity() const { return kind() + "/" + name() + "/" + entry->encoding; }
  /// Of a problem's or an algorithm's flags.
  [[nodiscard]] std::string flag_prefix() const { return kind() == "problem" ? problem_prefix : algorithm_prefix; }
  [[nodiscard]] bool fits(std::string_view encoding) const {
    if (*entry->encoding == '\0' || entry->encoding == encoding) return true;
    return kind() != "algorithm" && kind() != "problem" && detail::is_kind_of(encoding, entry->encoding);
  }
};

/// Every component that a run may use.
class Registry {
 public:
  /// Only the built-ins.
  Registry();
  /// The built-ins, then what is installed beside them, then what is in the user's data folder, then
  /// METAOPT_PLUGIN_PATH, then `plugins`: libraries or folders.
  explicit Registry(const std::vector<std::string>& plugins);

  /// Adds the user's components, from a library or, with an empty name, from the program itself.
  void add(const abi::Descriptor& descriptor, const std::string& library) { add(descriptor, library, Origin::given); }
  void add(const ComponentSet& set);
  /// As `add`, but leaves out the components that the user already has from elsewhere.
  void add_unless_replaced(const abi::Descriptor& descriptor, const std::string& library) {
    add(descriptor, library, Origin::saved);
  }
  /// A new build of a library takes over those of its operators that it still has. Returns the others.
  std::vector<const Listing*> renew(const abi::Descriptor& descriptor, const std::string& library);
  /// Why a library that was expected is not here, to be told if a component turns out to be unknown.
  void note_missing(const std::string& cause) { missing_ += "; " + cause; }
  /// Removes the built-in of this identity, so that it cannot silently stand in for a user's component that is gone.
  void withhold(const std::string& identity);

  [[nodiscard]] const std::deque<Listing>& all() const { return listings_; }
  /// No library was read before this.
  [[nodiscard]] std::chrono::system_clock::time_point made_at() const { return made_at_; }
  /// The user's libraries, by absolute path.
  [[nodiscard]] const std::vector<std::string>& user_libraries() const { return user_libraries_; }

  /// One per encoding. `kind` is an interface id.
  [[nodiscard]] std::vector<const Listing*> named(std::string_view kind, std::string_view name) const;
  /// As `named`, but throws an InputError with a suggestion if there is none.
  [[nodiscard]] std::vector<const Listing*> require(std::string_view kind, std::string_view name) const;
  /// Of those, the one for this encoding, or else the first.
  [[nodiscard]] const Listing& nearest_fit(std::string_view kind, std::string_view name,
                                           std::string_view encoding) const;
  /// Throws an InputError that lists the operators that do fit.
  [[nodiscard]] const Listing& require_fitting(std::string_view kind, std::string_view name,
                                               std::string_view encoding) const;
  /// One that declares itself the default, the user's before a built-in; else the first that fits, else null.
  [[nodiscard]] const Listing* default_for(std::string_view kind, std::string_view encoding) const;
  /// With an encoding, only those that fit it.
  [[nodiscard]] std::vector<std::string> names(std::string_view kind, std::string_view encoding = {}) const;

 private:
  enum class Origin { built_in, installed, given, saved };

  void add(const abi::Descriptor& descriptor, const std::string& library, Origin origin);
  /// Returns whether it was taken.
  bool add_listing(Listing added, bool yields);
  void add_library(const std::filesystem::path& library, Origin origin, bool required);
  void add_path(const std::filesystem::path& path, bool required);

  std::deque<Listing> listings_;
  std::set<const abi::Descriptor*> loaded_;
  std::vector<std::string> user_libraries_;
  std::string missing_;
  std::chrono::system_clock::time_point made_at_ = std::chrono::system_clock::now();
};

}  // namespace metaopt::host
