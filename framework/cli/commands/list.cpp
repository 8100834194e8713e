#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "base/files.hpp"
#include "cli/command.hpp"
#include "host/plugins/registry.hpp"
#include "report/json_text.hpp"
#include "report/table.hpp"

namespace metaopt::cli {
namespace {

std::string listings_json(const std::vector<host::Listing>& listings) {
  std::vector<std::string> objects;
  for (const host::Listing& listing : listings) {
    const std::string encoding = listing.entry->encoding;
    objects.push_back(report::json_object({{"kind", listing.kind()},
                                           {"name", listing.name()},
                                           {"encoding", encoding.empty() ? "any" : encoding},
                                           {"summary", std::string(listing.entry->summary)},
                                           {"library", listing.library}}));
  }
  return fmt::format("[{}]\n", fmt::join(objects, ",\n "));
}

/// One row for all the encodings of a component.
std::string listings_text(const std::vector<host::Listing>& listings) {
  report::Table rows{{"kind", "name", "encoding", "library", "summary"}};
  for (const host::Listing& listing : listings) {
    const std::string encoding = *listing.entry->encoding == '\0' ? "any" : listing.entry->encoding;
    const std::string library =
        listing.built_in ? std::filesystem::path(listing.library).filename().string() : listing.library;
    const std::vector<std::string> row{listing.kind(), listing.name(), encoding, library, listing.entry->summary};
    std::vector<std::string> merged = row;
    merged[2] = rows.back()[2];
    if (merged == rows.back()) {
      rows.back()[2] += "," + encoding;
    } else {
      rows.push_back(row);
    }
  }
  return report::table_text(rows);
}

int list(host::Arguments arguments) {
  refuse_extra_words(arguments, 0);
  const bool json = host::take_flag(arguments.options, "json");
  const std::vector<std::string> plugins = host::take_all(arguments.options, "plugin");
  refuse_other_options(arguments.options, {"json", "plugin"});
  const host::Registry registry(plugins);
  std::vector<host::Listing> listings(registry.all().begin(), registry.all().end());
  std::ranges::sort(listings, {}, [](const host::Listing& listing) {
    return std::tuple(listing.kind() != "problem", listing.kind(), listing.name(), listing.entry);
  });
  base::put(stdout, json ? listings_json(listings) : listings_text(listings));
  return finished;
}

}  // namespace

const Command list_command{"list", "list [--json] [--plugin PATH]", "Lists every problem, algorithm and operator",
                           list};

}  // namespace metaopt::cli
