#include "check/contracts/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <metaopt/abi/algorithm.hpp>
#include <metaopt/abi/near_misses.hpp>
#include <span>

#include "base/suggest.hpp"
#include "check/sandbox/monitor.hpp"

namespace metaopt::check {
namespace {

/// Each setting of each algorithm at hand, both as "ga.population" and as "population".
std::vector<std::string> algorithm_settings(const Subject& subject) {
  const host::Registry others(subject.request.plugins);
  std::vector<host::Listing> listings = subject.library;
  listings.insert(listings.end(), others.all().begin(), others.all().end());
  std::vector<std::string> names;
  for (const host::Listing& listing : listings) {
    if (std::string_view(listing.entry->kind) != abi::Algorithm::id) continue;
    for (const std::string& name : host::Component(listing).parameters.names()) {
      names.insert(names.end(), {listing.name() + "." + name, name});
    }
  }
  return names;
}

/// Nothing if the algorithms cannot be loaded, which is no fault of the subject's.
std::optional<std::vector<std::string>> known_settings(const Subject& subject) {
  announce("loading the algorithms", 5);
  try {
    return algorithm_settings(subject);
  } catch (const std::exception& error) {
    note(fmt::format("its recommendations are not checked: {}", error.what()));
    return std::nullopt;
  }
}

}  // namespace

void note_near_misses(const Subject& subject) {
  if (subject.listing().entry->create == nullptr) return;
  const std::unique_ptr<host::Component> component = subject.create(subject.listing());
  if (const abi::NearMisses* found = component->object->as<abi::NearMisses>()) {
    for (const auto& [written, meant] : std::span(found->items, found->count)) {
      note(written != nullptr ? fmt::format("metaopt ignores the member `{}`; did you mean `{}`?", written, meant)
                              : fmt::format("its tree has no member `{}`, so backtracking cannot prune by one", meant));
    }
  }
  announce("the destructor", 1);
}

void note_unknown_recommendations(const Subject& subject, const host::Component& prepared) {
  const host::Options recommended = ask("recommend", [&] { return prepared.recommendations(); });
  if (recommended.empty() || !thorough()) return;
  static const std::optional<std::vector<std::string>> known = known_settings(subject);  // a child has one subject
  for (const host::Option& option : recommended) {
    if (!known || std::ranges::count(*known, option.name) > 0) continue;
    note(fmt::format("it recommends '{}', which is no setting of any loaded algorithm{}", option.name,
                     base::did_you_mean(option.name, *known)));
  }
}

}  // namespace metaopt::check
