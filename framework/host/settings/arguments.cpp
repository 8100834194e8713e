#include "host/settings/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/token_functions.hpp>
#include <metaopt/text_reader.hpp>
#include <set>
#include <sstream>

#include "host/settings/flags.hpp"

namespace metaopt::host {
namespace {

namespace program_options = boost::program_options;

/// What a line has in quotes as its whole value. The parser would end it at a #.
std::optional<std::string> quoted_value(std::string_view line) {
  const std::string_view value = trimmed(line.substr(line.find('=') + 1));
  if (value.find_first_of("\"'") != 0) return std::nullopt;
  for (std::size_t close = 0; (close = value.find(value.front(), close + 1)) != std::string_view::npos;) {
    const std::string_view rest = trimmed(value.substr(close + 1));
    if (rest.empty() || rest.starts_with('#')) return std::string(value.substr(1, close - 1));
  }
  return std::nullopt;
}

/// One line of an INI file at a time, so that an error can name its line.
Options read_config(const std::string& path) {
  const std::string text = read_text_file(path);
  TextReader reader(text, path);
  Options options;
  std::string section;
  while (reader.next_line()) {
    const std::string line(reader.line());
    if (line.starts_with(';')) continue;
    if (line.starts_with('[')) section = line;
    std::istringstream lines(section + "\n" + line);
    try {
      const program_options::options_description any;
      for (const auto& entry : program_options::parse_config_file(lines, any, true).options) {
        std::string name = lower_case(entry.string_key);
        if (name.starts_with("metaopt.")) name.erase(0, name.find('.') + 1);
        name.erase(0, name.find_first_not_of('-'));
        options.push_back({name, quoted_value(line).value_or(entry.value.front())});
      }
    } catch (const program_options::error&) {
      reader.fail(fmt::format("expected 'name = value', a [section] or a # comment, not {}", excerpt(line)));
    }
  }
  return options;
}

}  // namespace

Arguments parse_arguments(const std::vector<std::string>& arguments) {
  // Plugins bring flags of their own, so every name that appears is accepted here and judged later.
  const std::string bare(1, '\0');
  program_options::options_description description;
  std::set<std::string> names;
  for (const std::string& argument : arguments) {
    if (!argument.starts_with("--") || argument.size() == 2) continue;
    const std::string name = argument.substr(2, argument.find('=') - 2);
    if (name.empty() || name.find_first_of(",*") != std::string::npos) throw InputError("unknown option " + argument);
    if (argument.ends_with('=') && argument.size() == name.size() + 3) throw InputError("--" + name + " needs a value");
    if (!names.insert(name).second) continue;
    auto* value = program_options::value<std::string>()->implicit_value(bare);
    if (is_host_switch(name)) value->zero_tokens();
    description.add_options()(name.c_str(), value);
  }
  namespace style = program_options::command_line_style;
  Arguments parsed;
  try {
    program_options::command_line_parser parser(arguments);
    parser.options(description).style(style::allow_long | style::long_allow_adjacent | style::long_allow_next);
    for (const auto& entry : parser.run().options) {
      const auto value = entry.value.empty() ? std::nullopt : std::optional(entry.value.front());
      if (entry.position_key >= 0) {
        parsed.words.push_back(*value);
      } else {
        parsed.options.push_back({entry.string_key, value});
      }
    }
  } catch (const program_options::error& error) {
    throw InputError(error.what());
  }
  return parsed;
}

Options with_config(Options options) {
  Options merged;
  for (const std::string& path : take_all(options, "config")) {
    for (Option& option : read_config(path)) {
      const bool overridden = option.name != "plugin" && std::ranges::count(options, option.name, &Option::name) > 0;
      if (!overridden) merged.push_back(std::move(option));
    }
  }
  merged.insert(merged.end(), options.begin(), options.end());
  return merged;
}

void merge_configs(Arguments& arguments) {
  for (const Option& option : arguments.options) {
    if (option.name == "config") arguments.configs.push_back(option);
  }
  arguments.options = with_config(std::move(arguments.options));
}

Spec parse_spec(const std::string& text) {
  std::vector<std::string> words;
  try {
    words = program_options::split_unix(text);
  } catch (const boost::escaped_list_error& error) {
    throw InputError(fmt::format("cannot read '{}': {}", text, error.what()));
  }
  Arguments arguments = parse_arguments(words);
  if (arguments.words.size() != 1) {
    throw InputError(fmt::format("'{}' should be an algorithm's name and its flags, like \"NAME --flag value\"", text));
  }
  return {arguments.words.front(), std::move(arguments.options)};
}

std::string spec_text(const Spec& spec) {
  std::string text = spec.name;
  for (const auto& [name, value] : spec.options) {
    text += " --" + name + (value ? " " : "");
    // The splitter has an escape for quotes and for itself, but takes a space only inside quotes.
    const char* quote = value.value_or("").find(' ') != std::string::npos ? "\"" : "";
    text += quote;
    for (const char letter : value.value_or("")) {
      if (std::string_view("\"'\\").find(letter) != std::string_view::npos) text += '\\';
      text += letter;
    }
    text += quote;
  }
  return text;
}

}  // namespace metaopt::host
