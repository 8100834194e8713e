#include "cli/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <metaopt/text_reader.hpp>

#include "base/suggest.hpp"
#include "host/settings/arguments.hpp"
#include "report/table.hpp"

namespace metaopt::cli {

std::string help_text(const Command& command) {
  std::string text = fmt::format("Usage: metaopt {}\n\n{}.\n", command.usage, command.summary);
  if (*command.name == '\0') {
    report::Table rows;
    for (const Command* other : commands) {
      if (other != &command) rows.push_back({other->name, other->summary});
    }
    text += "\nOther commands, each with its own --help:\n" + report::table_text(rows, "  ");
  }
  return command.details != nullptr ? text + "\n" + command.details() : text;
}

void refuse_extra_words(const host::Arguments& arguments, std::size_t most_words) {
  if (arguments.words.size() <= most_words) return;
  throw InputError(fmt::format("unexpected {}; options start with --, and a value with spaces needs quotes",
                               excerpt(arguments.words[most_words])));
}

void refuse_other_options(const host::Options& options, const std::vector<std::string>& known) {
  if (options.empty()) return;
  const std::string& name = options.front().name;
  throw InputError(fmt::format("unknown option --{}{}", name, base::did_you_mean(name, known, "--")));
}

}  // namespace metaopt::cli
