#include "host/plugins/registry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <metaopt/text_reader.hpp>
#include <span>

#include "base/services.hpp"
#include "base/suggest.hpp"
#include "host/plugins/loader.hpp"
#include "host/settings/options.hpp"

namespace metaopt::host {
namespace {

std::set<std::filesystem::path> libraries_in(const std::filesystem::path& folder) {
  std::error_code error;
  std::set<std::filesystem::path> libraries;
  for (const auto& file : std::filesystem::directory_iterator(folder, error)) {
    if (file.path().extension() == ".so") libraries.insert(file.path());
  }
  if (error) base::warn(fmt::format("cannot read the plugin folder {}: {}", folder.string(), error.message()));
  return libraries;
}

/// As the XDG Base Directory Specification has it, which ignores a relative path.
std::filesystem::path installed_plugins_folder() {
  for (const auto& [variable, below] : {std::pair("XDG_DATA_HOME", ""), std::pair("HOME", ".local/share")}) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder == '/') return std::filesystem::path(folder) / below / "metaopt" / "plugins";
  }
  return {};
}

bool is_same_component(const abi::Entry& one, const abi::Entry& other) {
  return std::string_view(one.name) == other.name && std::string_view(one.kind) == other.kind &&
         std::string_view(one.encoding) == other.encoding;
}

}  // namespace

bool means_encoding(std::string_view typed, std::string_view encoding) {
  const std::string one = lower_case(typed);
  const std::string other = lower_case(encoding);
  return one == other || one == other + "s" || one + "s" == other;
}

Registry::Registry() {
  const std::filesystem::path folder = built_in_folder();
  for (const std::string& name : split(METAOPT_BUILT_INS, ',')) {
    std::error_code error;
    if (std::filesystem::exists(folder / (name + ".so"), error))
      add_library(folder / (name + ".so"), Origin::built_in, false);
  }
}

Registry::Registry(const std::vector<std::string>& plugins) : Registry() {
  const std::vector<std::string> built_ins = split(METAOPT_BUILT_INS, ',');
  for (const auto& library : libraries_in(built_in_folder())) {
    if (std::ranges::count(built_ins, library.stem().string()) == 0) add_library(library, Origin::given, false);
  }
  if (std::error_code error; std::filesystem::exists(installed_plugins_folder(), error)) {
    for (const auto& library : libraries_in(installed_plugins_folder())) add_library(library, Origin::installed, false);
  }
  const char* search_path = std::getenv("METAOPT_PLUGIN_PATH");
  for (const std::string& path : split(search_path != nullptr ? search_path : "", ':')) {
    if (!path.empty()) add_path(path, false);  // an empty entry must not mean the working directory
  }
  for (const std::string& path : plugins) add_path(path, true);
}

void Registry::add_path(const std::filesystem::path& path, bool required) {
  if (std::error_code error; !std::filesystem::is_directory(path, error))
    return add_library(path, Origin::given, required);
  for (const auto& library : libraries_in(path)) add_library(library, Origin::given, false);
}

void Registry::add_library(const std::filesystem::path& library, Origin origin, bool required) {
  const abi::Descriptor* descriptor = nullptr;
  try {
    descriptor = &load_plugin(library, origin == Origin::built_in);
  } catch (const InputError& error) {
    if (required) throw;
    base::warn(error.what());
    return;
  }
  add(*descriptor, std::filesystem::absolute(library).lexically_normal().string(), origin);
}

void Registry::add(const abi::Descriptor& descriptor, const std::string& library, Origin origin) {
  const bool built_in = origin == Origin::built_in;
  if (!loaded_.insert(&descriptor).second) return;  // one library reached by two paths
  bool used = false;
  for (const abi::Entry& entry : std::span(descriptor.entries, descriptor.count)) {
    const bool is_service = std::string_view(entry.kind) == abi::Service::id;
    if (is_service) base::add_service(entry);
    used = is_service ||
           add_listing(
               {.entry = &entry, .library = library, .built_in = built_in, .is_installed = origin == Origin::installed},
               origin == Origin::saved) ||
           used;
  }
  if (used && !built_in && !library.empty()) user_libraries_.push_back(library);
}

void Registry::add(const ComponentSet& set) {
  for (const auto& item : set.items()) add_listing({.entry = &item->entry, .library = "", .made = item}, false);
}

bool Registry::add_listing(Listing added, bool yields) {
  const abi::Entry& entry = *added.entry;
  const auto same =
      std::ranges::find_if(listings_, [&](const Listing& listing) { return is_same_component(*listing.entry, entry); });
  const auto origin = [](const Listing& listing) { return listing.library.empty() ? "this program" : listing.library; };
  if (same == listings_.end()) {
    listings_.push_back(added);
  } else if (same->built_in) {
    base::warn(fmt::format("the {} '{}' in {} hides the built-in one", added.kind(), entry.name, origin(added)));
    *same = added;
    same->hides_built_in = true;
  } else if (same->is_installed && added.is_installed) {  // an error would stop every command
    base::warn(fmt::format("the {} '{}' is installed in both {} and {}; the first counts", added.kind(), entry.name,
                           origin(*same), origin(added)));
    return false;
  } else if (same->is_installed) {
    added.hides_built_in = same->hides_built_in;
    *same = added;
  } else if (yields) {
    return false;
  } else {
    throw InputError(fmt::format("the {} '{}' is in both {} and {}; load only one, or rename it", added.kind(),
                                 entry.name, origin(*same), origin(added)));
  }
  return true;
}

std::vector<const Listing*> Registry::renew(const abi::Descriptor& descriptor, const std::string& library) {
  std::vector<const Listing*> left;
  const std::span entries(descriptor.entries, descriptor.count);
  for (Listing& listing : listings_) {
    if (listing.library != library || !listing.is_operator()) continue;
    const auto found = std::ranges::find_if(
        entries, [&](const abi::Entry& entry) { return is_same_component(entry, *listing.entry); });
    if (found == entries.end()) {
      left.push_back(&listing);
    } else {
      listing.entry = &*found;
    }
  }
  return left;
}

void Registry::withhold(const std::string& identity) {
  const auto stands_in = [&](const Listing& listing) { return listing.built_in && listing.identity() == identity; };
  if (std::erase_if(listings_, stands_in) > 0) note_missing(fmt::format("the run had its own {}", identity));
}

std::vector<const Listing*> Registry::named(std::string_view kind, std::string_view name) const {
  std::vector<const Listing*> found;
  for (const bool exactly : {true, false}) {
    for (const Listing& listing : listings_) {
      if (listing.entry->kind != kind) continue;
      if (exactly ? listing.name() == name : lower_case(listing.name()) == lower_case(name)) found.push_back(&listing);
    }
    if (!found.empty()) break;
  }
  return found;
}

std::vector<const Listing*> Registry::require(std::string_view kind, std::string_view name) const {
  std::vector<const Listing*> found = named(kind, name);
  if (!found.empty()) return found;
  if (!missing_.empty()) {
    throw InputError(fmt::format("the {} '{}' is missing{}; give it with --plugin", kind_name(kind), name, missing_));
  }
  const std::vector<std::string> known = names(kind);
  const std::string suggestion = base::did_you_mean(name, known);
  throw detail::Refusal(detail::Refusal::Cause::unknown_component, std::string(name),
                        fmt::format("unknown {} {}{}", kind_name(kind), excerpt(name),
                                    suggestion.empty() ? "; there are: " + base::listed(known) : suggestion));
}

const Listing& Registry::nearest_fit(std::string_view kind, std::string_view name, std::string_view encoding) const {
  const std::vector<const Listing*> listings = require(kind, name);
  const auto how_well = [&](const Listing* listing) {
    const bool is_exact = listing->entry->encoding == encoding && *listings.front()->entry->encoding != '\0';
    return is_exact ? 2 : listing->fits(encoding) ? 1 : 0;
  };
  return **std::ranges::max_element(listings, {}, how_well);
}

const Listing& Registry::require_fitting(std::string_view kind, std::string_view name,
                                         std::string_view encoding) const {
  if (const Listing& nearest = nearest_fit(kind, name, encoding); nearest.fits(encoding)) return nearest;
  std::vector<std::string> encodings;
  for (const Listing* listing : named(kind, name)) encodings.emplace_back(listing->entry->encoding);
  throw detail::Refusal(
      detail::Refusal::Cause::other_encoding, std::string(encoding),
      fmt::format("the {} '{}' does not fit the {} encoding (it is for: {}); those that fit: {}{}", kind_name(kind),
                  name, encoding, base::listed(encodings), base::listed(names(kind, encoding)), missing_));
}

const Listing* Registry::default_for(std::string_view kind, std::string_view encoding) const {
  const Listing* found = nullptr;
  for (const Listing& listing : listings_) {
    if (listing.entry->kind != kind || !listing.fits(encoding)) continue;
    const auto claim = [&](const Listing& one) {
      if (!one.entry->is_default) return 0;
      return !one.built_in ? 3 : one.entry->encoding == encoding ? 2 : 1;
    };
    if (found == nullptr || claim(listing) > claim(*found)) found = &listing;
  }
  return found;
}

std::vector<std::string> Registry::names(std::string_view kind, std::string_view encoding) const {
  std::vector<std::string> found;
  for (const Listing& listing : listings_) {
    if (listing.entry->kind == kind && (encoding.empty() || listing.fits(encoding))) found.push_back(listing.name());
  }
  return found;
}

}  // namespace metaopt::host
