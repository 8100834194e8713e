#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/text_reader.hpp>
#include "base/model/layout.hpp"

// A model's solution as text: "name = values" for each variable, or bare values in the order of declaration.

namespace metaopt::base {

inline constexpr std::string_view value_separators = " \t\r\n\x1a,;[](){}";

inline std::string quoted_if_needed(const std::string& text) {
  const bool plain = !text.empty() && text.find_first_of(value_separators) == std::string::npos &&
                     text.find_first_of("\"'\\=#:") == std::string::npos;
  if (plain) return text;
  std::string quoted = "\"";
  for (const char letter : text) (quoted += letter == '"' || letter == '\\' ? "\\" : "") += letter;
  return quoted + '"';
}

inline abi::Variables::Value value_of(const PlacedVariable& variable, double gene) {
  using Type = abi::Variables::Value::Type;
  // A result that failed its check may hold any gene.
  if (gene >= 0 && gene < static_cast<double>(variable.alternatives.size())) {
    const Alternative& chosen = variable.alternatives[static_cast<std::size_t>(gene)];
    return {chosen.type, chosen.number, chosen.text.c_str()};
  }
  if (variable.lists > 0 && gene >= static_cast<double>(variable.route_items())) return {Type::text, gene, "|"};
  if (variable.kind == PlacedVariable::Kind::boolean) return {Type::boolean, gene, gene != 0 ? "true" : "false"};
  return {Type::number,
          variable.kind == PlacedVariable::Kind::permutation ? gene + variable.minimum : variable.number_of(gene)};
}

inline std::string value_text(const PlacedVariable& variable, double gene) {
  const abi::Variables::Value value = value_of(variable, gene);
  if (value.text != nullptr) return quoted_if_needed(value.text);
  return variable.kind == PlacedVariable::Kind::real ? detail::number_text(value.number)
                                                     : std::to_string(static_cast<std::int64_t>(value.number));
}

inline void write_bare_values(const ModelLayout& layout, const void* genome, abi::TextSink& sink) {
  const char* separator = "";
  for (const PlacedVariable& variable : layout.variables) {
    for (std::size_t item = 0; item < variable.shape.size(); ++item) {
      detail::put(sink, std::exchange(separator, " "));
      detail::put(sink, value_text(variable, variable.gene(genome, item)));
    }
  }
}

inline void write_named_values(const ModelLayout& layout, const void* genome, abi::TextSink& sink) {
  for (const PlacedVariable& variable : layout.variables) {
    if (!layout.exists(genome, variable)) continue;
    detail::put(sink, variable.name + " =");
    for (std::size_t item = 0; item < variable.shape.size(); ++item) {
      const bool begins_row = variable.shape.dimensions == 2 && item % variable.shape.columns == 0;
      detail::put(sink, begins_row ? "\n  " : " ");
      detail::put(sink, value_text(variable, variable.gene(genome, item)));
    }
    detail::put(sink, "\n");
  }
}

inline std::string text_of(const std::vector<StartValue>& design) {
  std::string text;
  for (const auto& [name, values] : design) {
    text += quoted_if_needed(name) + " =";
    for (const Alternative& value : values) text.append(" ").append(quoted_if_needed(value.text));
    text += "\n";
  }
  return text;
}

/// For a message: the named values on one line, and only the first of many.
inline std::string brief_values(const ModelLayout& layout, const void* genome) {
  constexpr std::size_t most_letters = 400;
  std::string text;
  for (const PlacedVariable& variable : layout.variables) {
    for (std::size_t item = 0; layout.exists(genome, variable) && item < variable.shape.size(); ++item) {
      if (text.size() > most_letters) return text + " ...";
      text += (text.empty() ? "" : " ") + (item == 0 ? variable.name + "=" : "") +
              value_text(variable, variable.gene(genome, item));
    }
  }
  return text;
}

/// Reads what the functions above write, and the same with commas, brackets and quotes, as in JSON.
class SolutionReader {
 public:
  SolutionReader(const ModelLayout& layout, void* genome) : layout_(layout), genome_(genome) {}

  void read(std::string_view text) {
    std::memset(genome_, 0, layout_.length * layout_.gene_size);
    const std::vector<Word> words = split(text);
    std::ranges::any_of(words, &Word::is_name) ? read_named(words) : read_bare(words);
  }

 private:
  using Kind = PlacedVariable::Kind;

  struct Word {
    std::string text;
    bool is_name = false;
    std::size_t lists_before = 0;  ///< that have ended since the word before, as in [[1], [], [2]]
  };

  static std::vector<Word> split(std::string_view text) {
    std::vector<Word> words;
    std::size_t lists = 0;
    for (bool is_closed = false; !text.empty();) {
      if (text.front() == '[' && is_closed) ++lists;
      is_closed = text.front() == ']' ||
                  (is_closed && std::string_view(", \t\r\n").find(text.front()) != std::string_view::npos);
      if (text.front() == '#') {
        text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
      } else if (text.front() == '=' || text.front() == ':') {
        if (!words.empty()) words.back().is_name = true;
        text.remove_prefix(1);
      } else if (value_separators.find(text.front()) != std::string_view::npos) {
        text.remove_prefix(1);
      } else {
        words.push_back({text.front() == '"' || text.front() == '\'' ? take_quoted(text) : take_plain(text), false,
                         std::exchange(lists, 0)});
      }
    }
    return words;
  }

  static std::string take_quoted(std::string_view& text) {
    std::string word;
    std::size_t at = 1;
    for (; at < text.size() && text[at] != text.front(); ++at) {
      if (text.substr(at).starts_with("\\u")) {
        word += take_escaped_letter(text, at);
        continue;
      }
      if (text[at] == '\\' && at + 1 < text.size()) ++at;
      word += text[at];
    }
    if (at == text.size()) throw InputError("the quote before " + excerpt(word) + " is never closed");
    text.remove_prefix(at + 1);
    return word;
  }

  /// JSON's \uXXXX, or a pair of them, as UTF-8. Leaves `at` on its last digit.
  static std::string take_escaped_letter(std::string_view text, std::size_t& at) {
    const auto unit_at = [&](std::size_t start) {
      const std::string_view digits = text.substr(std::min(start + 2, text.size()), 4);
      std::uint32_t unit = 0;
      if (std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16).ptr != digits.data() + 4) {
        throw InputError(excerpt(text.substr(at, 12)) + " is no letter's code");
      }
      return unit;
    };
    std::uint32_t code = unit_at(at);
    if (code >> 10 == 0xd800 >> 10) {
      code = 0x10000 + ((code & 0x3ff) << 10) + (unit_at(at + 6) & 0x3ff);
      at += 6;
    }
    at += 5;
    const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    std::string bytes(1, static_cast<char>((more > 0 ? 0xff80 >> more : 0) | code >> 6 * more));
    for (int i = more; i-- > 0;) bytes += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
    return bytes;
  }

  static std::string take_plain(std::string_view& text) {
    const auto ends_word = [](char letter) {
      return letter == '=' || letter == ':' || letter == '#' || value_separators.find(letter) != std::string_view::npos;
    };
    std::string word(text.begin(), std::ranges::find_if(text, ends_word));
    text.remove_prefix(word.size());
    return word;
  }

  void read_bare(std::span<const Word> words) {
    if (words.size() != layout_.length) {
      throw InputError("it has " + std::to_string(words.size()) + " values, but the model has " +
                       std::to_string(layout_.length) + "; write each variable as NAME = VALUE, for " + names());
    }
    for (const PlacedVariable& variable : layout_.variables) {
      const bool is_left_out = words[0].text.empty() && !layout_.exists(genome_, variable);
      is_left_out ? variable.reset(genome_) : set(variable, words.first(variable.shape.size()));
      words = words.subspan(variable.shape.size());
    }
  }

  /// Words before the first name are a title. Those for a variable that does not exist are passed over.
  void read_named(std::span<const Word> words) {
    std::vector<std::optional<std::span<const Word>>> given(layout_.variables.size());
    for (auto name = std::ranges::find_if(words, &Word::is_name); name != words.end();) {
      const auto next = std::ranges::find_if(name + 1, words.end(), &Word::is_name);
      const std::size_t index = find(layout_.variables, &PlacedVariable::name, name->text, next_variable_);
      if (index == given.size()) {
        throw InputError("the model has no variable " + excerpt(name->text) + " (it has: " + names() + ")");
      }
      if (given[index]) throw InputError(excerpt(name->text) + " is given twice");
      given[index].emplace(name + 1, next);
      next_variable_ = index + 1;
      name = next;
    }
    for (std::size_t index = 0; index < given.size(); ++index) {
      const PlacedVariable& variable = layout_.variables[index];
      if (!layout_.exists(genome_, variable)) {
        variable.reset(genome_);
      } else if (given[index]) {
        set(variable, *given[index]);
      } else {
        throw InputError(excerpt(variable.name) + " is missing");
      }
    }
  }

  /// The index of the item with this text, in any case and between any blanks unless one matches exactly; else the
  /// number of items.
  template <class Items, class Text>
  static std::size_t find(const Items& items, Text text_of, const std::string& wanted, std::size_t likely = 0) {
    if (likely < items.size() && items[likely].*text_of == wanted) return likely;
    auto found = std::ranges::find(items, wanted, text_of);
    if (found == items.end()) {
      found = std::ranges::find(items, lower_case(trimmed(wanted)),
                                [&](const auto& item) { return lower_case(trimmed(item.*text_of)); });
    }
    return static_cast<std::size_t>(found - items.begin());
  }

  [[nodiscard]] std::string names() const { return listed(layout_.variables, &PlacedVariable::name); }

  template <class Items, class Text>
  static std::string listed(const Items& items, Text text_of) {
    constexpr std::size_t most_listed = 20;
    std::string text;
    for (std::size_t i = 0; i < std::min(items.size(), most_listed); ++i)
      (text += i > 0 ? ", " : "") += items[i].*text_of;
    return items.size() > most_listed ? text + ", ..." : text;
  }

  void set_routes(const PlacedVariable& variable, std::span<const Word> words) {
    std::vector<std::vector<std::uint32_t>> lists(1);
    std::vector<bool> is_given(variable.route_items());
    std::string text;
    for (const Word& word : words) {
      for (const char letter : std::string(word.lists_before, '|') + word.text + ' ')
        text += letter == '|' ? " | " : std::string(1, letter);
    }
    TextReader reader(text, "");
    for (std::string_view word = reader.word(); !word.empty(); word = reader.word()) {
      const std::size_t item = parse_number<std::size_t>(word).value_or(is_given.size());
      if (word == "|") {
        lists.emplace_back();
      } else if (item >= is_given.size() || is_given[item]) {
        refuse(variable, std::string(word),
               "comes twice, or is no item from 0 to " + std::to_string(is_given.size() - 1));
      } else {
        is_given[item] = true;
        lists.back().push_back(static_cast<std::uint32_t>(item));
      }
    }
    if (const auto missing = std::ranges::find(is_given, false); missing != is_given.end())
      refuse(variable, std::to_string(missing - is_given.begin()), "is in no route");
    if (lists.size() > variable.lists)
      throw InputError(excerpt(variable.name) + " has " + std::to_string(lists.size()) + " routes, but takes " +
                       std::to_string(variable.lists));
    auto* genes = reinterpret_cast<std::uint32_t*>(static_cast<std::byte*>(genome_) + variable.offset);
    Routes(is_given.size(), variable.lists).join(lists, {genes, variable.shape.size()});
  }

  void set(const PlacedVariable& variable, std::span<const Word> words) {
    if (variable.lists > 0) return set_routes(variable, words);
    if (words.size() != variable.shape.size()) {
      throw InputError(excerpt(variable.name) + " has " + std::to_string(words.size()) + " values, but takes " +
                       std::to_string(variable.shape.size()));
    }
    std::vector<bool> used;
    for (std::size_t item = 0; item < words.size(); ++item) {
      const double gene = gene_from(variable, item, words[item].text);
      variable.set_gene(genome_, item, gene);
      if (variable.kind != Kind::permutation) continue;
      if (item % variable.permutation_size == 0) used.assign(variable.permutation_size, false);
      if (used[static_cast<std::size_t>(gene)]) refuse(variable, words[item].text, "comes twice in the permutation");
      used[static_cast<std::size_t>(gene)] = true;
    }
  }

  [[noreturn]] static void refuse(const PlacedVariable& variable, const std::string& word, const std::string& cause) {
    throw InputError("the value " + excerpt(word) + " of " + excerpt(variable.name) + " " + cause);
  }

  static double gene_from(const PlacedVariable& variable, std::size_t item, const std::string& word) {
    if (!variable.alternatives.empty()) return alternative_from(variable, word);
    if (variable.kind != Kind::boolean) return number_from(variable, item, word);
    const std::string lowered = lower_case(trimmed(word));
    if (lowered == "true" || lowered == "yes" || lowered == "1") return 1;
    if (lowered == "false" || lowered == "no" || lowered == "0") return 0;
    refuse(variable, word, "is neither true nor false");
  }

  static double alternative_from(const PlacedVariable& variable, const std::string& word) {
    const std::vector<Alternative>& all = variable.alternatives;
    std::size_t index = find(all, &Alternative::text, word);
    if (const std::optional<double> number = parse_number<double>(word); number && index == all.size()) {
      index = static_cast<std::size_t>(std::ranges::find(all, *number, &Alternative::number) - all.begin());
    }
    if (index == all.size()) refuse(variable, word, "is none of " + listed(all, &Alternative::text));
    return static_cast<double>(index);
  }

  static double number_from(const PlacedVariable& variable, std::size_t item, const std::string& word) {
    const std::optional<double> number = parse_number<double>(word);
    if (word.empty())
      throw InputError(excerpt(variable.name) + (variable.shape.dimensions > 0 ? " lacks a value" : " is missing"));
    if (!number) refuse(variable, word, "is not a number");
    if (variable.kind != Kind::real && *number != std::floor(*number)) refuse(variable, word, "is not a whole number");
    const bool counted = variable.kind == Kind::permutation;
    auto [least, greatest] = variable.bounds(item);
    if (counted) greatest = least + static_cast<double>(variable.permutation_size - 1);
    if (*number < least || *number > greatest) {
      refuse(variable, word, "is outside " + detail::number_text(least) + " to " + detail::number_text(greatest));
    }
    if (counted) return *number - least;
    const double gene = variable.gene_of(*number, item);
    if (variable.scale.step && std::abs(variable.number_of(gene) - *number) > 1e-6 * *variable.scale.step) {
      refuse(variable, word, "is between its steps; the nearest is " + value_text(variable, gene));
    }
    return gene;
  }

  const ModelLayout& layout_;
  void* genome_;
  std::size_t next_variable_ = 0;
};

}  // namespace metaopt::base
