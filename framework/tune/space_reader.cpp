#include "tune/space_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <metaopt/abi/algorithm.hpp>
#include <metaopt/text_reader.hpp>

#include "base/suggest.hpp"
#include "host/configure/routing.hpp"
#include "host/settings/arguments.hpp"
#include "host/settings/flags.hpp"

namespace metaopt::tune {
namespace {

/// A piece of a SPEC.
struct Pattern {
  static Pattern fixed(const std::string& text) {
    return {[text](const Point& /*wanted*/, Point& /*used*/) { return text; }, text};
  }

  Space::Writer write;
  std::optional<std::string> untuned;  ///< none if it is a range or a choice
};

/// A flag or an operator's parameter. A switch has no value.
struct NamedPattern {
  std::string name;
  std::optional<Pattern> value;
};

/// A name with its options, as `join` writes them.
Pattern with_options(const std::string& name, const std::vector<NamedPattern>& options,
                     std::string (*join)(const host::Spec&)) {
  host::Spec untuned{name, {}};
  for (const auto& [option, value] : options) {
    if (!value || value->untuned) untuned.options.push_back({option, value ? value->untuned : std::nullopt});
  }
  const auto write = [=](const Point& wanted, Point& used) {
    host::Spec spec{name, {}};
    for (const auto& [option, value] : options)
      spec.options.push_back({option, value ? std::optional(value->write(wanted, used)) : std::nullopt});
    return join(spec);
  };
  return {write, join(untuned)};
}

std::string operator_spec_text(const host::Spec& spec) {
  std::string text = spec.name;
  for (const auto& [name, value] : spec.options)
    text += fmt::format(":{}{}{}", name, value ? "=" : "", value.value_or(""));
  return text;
}

Pattern with_commas(const std::vector<Pattern>& members) {
  std::string untuned;
  for (const Pattern& member : members) untuned += member.untuned.value_or("") + ",";
  const auto write = [members](const Point& wanted, Point& used) {
    std::string text;
    for (const Pattern& member : members) text += member.write(wanted, used) + ",";
    return text.substr(0, text.size() - 1);
  };
  return {write, untuned.substr(0, untuned.size() - 1)};
}

class SpaceReader {
 public:
  explicit SpaceReader(const host::Registry& registry) : registry_(registry) {}

  Space read(const std::vector<std::string>& specs) {
    std::vector<std::string> alternatives;
    for (std::string text : specs) {
      for (const std::string sign : {"|", ".."}) {
        boost::algorithm::replace_all(text, fmt::format(" {} ", sign), sign);
      }
      const host::Spec spec = host::parse_spec(text);
      for (const std::string& name : host::split(spec.name, '|'))
        alternatives.push_back(host::spec_text({name, spec.options}));
    }
    std::optional<std::string> defaults;
    const Pattern whole = choice("--algo", alternatives, [&](const std::string& text) {
      Pattern pattern = algorithm(text, alternatives.size() > 1 ? host::parse_spec(text).name + " " : "", false);
      if (!defaults) defaults = pattern.untuned;
      return pattern;
    });
    if (dimensions_.empty())
      throw InputError("--algo has nothing to tune; give a flag a range, as in 4..400, or a choice, as in order|pmx");
    return {dimensions_, whole.write, *defaults};
  }

 private:
  Pattern choice(const std::string& name, const std::vector<std::string>& texts,
                 const std::function<Pattern(const std::string&)>& read_one) {
    if (texts.size() == 1) return read_one(texts.front());
    if (texts.empty() || std::ranges::count(texts, "") > 0)
      throw InputError(name + " needs a value on each side of a |");
    const std::size_t index = add({name, texts});
    std::vector<Pattern> patterns;
    std::ranges::transform(texts, std::back_inserter(patterns), read_one);
    const auto write = [index, patterns](const Point& wanted, Point& used) {
      used[index] = wanted[index];
      return patterns[static_cast<std::size_t>(wanted[index])].write(wanted, used);
    };
    return {write, std::nullopt};
  }

  std::size_t add(Dimension dimension) {
    constexpr std::size_t most = 200;
    if (dimensions_.size() == most) throw InputError(fmt::format("at most {} ranges and choices can be tuned", most));
    dimensions_.push_back(std::move(dimension));
    return dimensions_.size() - 1;
  }

  Pattern number_or_range(const host::Parameter& parameter, const std::string& text, const std::string& name) {
    const bool is_whole = parameter.type == abi::ValueType::integer;
    const std::size_t dots = is_whole || parameter.type == abi::ValueType::real ? text.find("..") : std::string::npos;
    if (dots == std::string::npos) {
      const bool is_number = is_whole || parameter.type == abi::ValueType::real;
      if (is_number && !parse_number<double>(text) && text.find_first_of(",-", 1) != std::string::npos)
        throw InputError(fmt::format("{} has {}; write a range as 4..40, and a choice as 4|40", name, excerpt(text)));
      parameter.set(text, name);
      return Pattern::fixed(text);
    }
    const std::optional<double> low = parse_number<double>(text.substr(0, dots));
    const std::optional<double> high = parse_number<double>(text.substr(dots + 2));
    if (!low || !high || !(*low < *high) || !std::isfinite(*high - *low) || text.find("...") != std::string::npos)
      throw InputError(
          fmt::format("{} has the range {}; write a number, two dots and a larger number", name, excerpt(text)));
    parameter.set(text.substr(0, dots), name);
    parameter.set(text.substr(dots + 2), name);
    const Dimension range = Dimension::range(name, *low, *high, is_whole);
    const auto write = [range, index = add(range)](const Point& wanted, Point& used) {
      used[index] = wanted[index];
      return range.text_at(wanted[index]);
    };
    return {write, std::nullopt};
  }

  Pattern value(const host::Parameter& parameter, const std::string& text, const std::string& name) {
    if (parameter.type == abi::ValueType::portfolio) return operators(parameter.kind, text, name);
    if (parameter.type != abi::ValueType::subsearch)
      return choice(name, host::split(text, '|'),
                    [&](const std::string& one) { return number_or_range(parameter, one, name); });
    return choice(name, components_in(text, abi::Algorithm::id), [&](const std::string& one) {
      return is_nothing(one) ? Pattern::fixed(one)
                             : algorithm(one, fmt::format("{} {} ", name, host::parse_spec(one).name), true);
    });
  }

  static bool is_nothing(const std::string& name) { return lower_case(name) == "none" || lower_case(name) == "auto"; }

  /// A | before a component's name begins another alternative. Any other belongs to a parameter of the one before it.
  [[nodiscard]] std::vector<std::string> components_in(const std::string& text, std::string_view kind) const {
    std::vector<std::string> alternatives;
    for (const std::string& piece : host::split(text, '|')) {
      const std::string name = piece.substr(0, piece.find_first_of(":, "));
      if (alternatives.empty() || is_nothing(name) || !registry_.named(kind, name).empty() ||
          alternatives.back().find_first_of("= ") == std::string::npos) {
        alternatives.push_back(piece);
      } else {
        alternatives.back() += fmt::format("|{}", piece);
      }
    }
    return alternatives;
  }

  Pattern operators(const std::string& kind, const std::string& text, const std::string& name) {
    return choice(name, components_in(text, kind), [&](const std::string& list) {
      if (is_nothing(list) || list.empty()) return Pattern::fixed(list);
      std::vector<Pattern> members;
      for (const std::string& member : host::split(list, ','))
        members.push_back(one_operator(kind, host::OperatorSpec(member), name));
      return with_commas(members);
    });
  }

  /// An operator may have other parameters for each encoding.
  Pattern one_operator(const std::string& kind, const host::OperatorSpec& spec, const std::string& slot) {
    std::vector<host::Component> forms;
    std::vector<std::string> known;
    for (const host::Listing* listing : registry_.require(kind, spec.name))
      std::ranges::copy(forms.emplace_back(*listing).parameters.names(), std::back_inserter(known));
    std::vector<NamedPattern> options;
    for (const host::Option& option : spec.parameters) {
      const auto form =
          std::ranges::find_if(forms, [&](const host::Component& own) { return own.parameters.named(option.name); });
      if (form == forms.end()) {
        throw InputError(fmt::format("the {} '{}' has no parameter {} (it has: {})", host::kind_name(kind), spec.name,
                                     excerpt(option.name), base::listed(known)));
      }
      options.push_back({option.name, std::nullopt});
      if (option.value)
        options.back().value = value(*form->parameters.named(option.name), *option.value,
                                     fmt::format("{} {}:{}", slot, spec.name, option.name));
    }
    return with_options(spec.name, options, operator_spec_text);
  }

  Pattern algorithm(const std::string& text, const std::string& prefix, bool is_nested) {
    const host::Spec spec = host::parse_spec(text);
    const host::Component component(*registry_.require(abi::Algorithm::id, spec.name).front());
    std::vector<NamedPattern> options;
    for (const host::Option& option : host::canonical(spec.options)) {
      const std::string name = fmt::format("{}--{}", prefix, option.name);
      if (option.name != "swap" && std::ranges::count(options, option.name, &NamedPattern::name) > 0)
        throw InputError(name + " is given twice; for a choice, write a|b");
      const host::Parameter* own = component.parameters.named(host::PrefixedName(option.name).bare);
      if (own == nullptr && !host::host_flag_role(option.name))
        host::route(registry_, {option}, nullptr, &component, {});
      options.push_back({option.name, std::nullopt});
      if (own == nullptr) options.back().value = host_value(option, name, is_nested);
      if (own != nullptr && option.value) options.back().value = value(*own, *option.value, name);
    }
    return with_options(spec.name, options, host::spec_text);
  }

  /// Of one of metaopt's own flags.
  Pattern host_value(const host::Option& option, const std::string& name, bool is_nested) {
    const std::string text = option.value.value_or("");
    if (option.name == "init") return operators(abi::Initializer::id, text, name);
    if (option.name == "repair") return operators(abi::Repair::id, text, name);
    if (option.name == "encoding" || option.name == "swap") return choice(name, host::split(text, '|'), Pattern::fixed);
    if (option.name != "portfolio" && !(is_nested && host::host_flag_role(option.name) == host::FlagRole::count_limit))
      throw InputError(fmt::format("--{} holds for all settings; put it outside --algo", option.name));
    host::RunOptions run;
    return value(*run.parameters().named(option.name), text, name);
  }

  const host::Registry& registry_;
  std::vector<Dimension> dimensions_;
};

}  // namespace

Space read_space(const host::Registry& registry, const std::vector<std::string>& specs) {
  if (specs.empty())
    throw InputError("--algo is missing; it has the ranges and choices, as in \"ga --population 4..400\"");
  return SpaceReader(registry).read(specs);
}

}  // namespace metaopt::tune
