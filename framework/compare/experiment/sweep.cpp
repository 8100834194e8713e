#include "compare/experiment/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <metaopt/abi/algorithm.hpp>
#include <metaopt/text_reader.hpp>
#include <set>

#include "host/plugins/component.hpp"

namespace metaopt::compare {
namespace {

constexpr std::string_view word_ends = " \t=:\"'";

struct Word {
  std::size_t begin;
  std::string text;
};

std::vector<Word> words_of(const std::string& spec) {
  std::vector<Word> words;
  for (std::size_t begin = 0; (begin = spec.find_first_not_of(word_ends, begin)) != std::string::npos;) {
    words.push_back({begin, spec.substr(begin, spec.find_first_of(word_ends, begin) - begin)});
    begin += words.back().text.size();
  }
  return words;
}

/// The flags to which "1,2,3" is one value: those that take a text or a file, of any algorithm that is named.
std::set<std::string> text_flags(const host::Registry& registry, const std::vector<Word>& words) {
  std::set<std::string> flags;
  for (const Word& word : words) {
    for (const host::Listing* listing : registry.named(abi::Algorithm::id, word.text)) {
      const host::Component algorithm(*listing);
      for (const host::Parameter& parameter : algorithm.parameters.all) {
        if (parameter.type == abi::ValueType::text || parameter.type == abi::ValueType::file)
          flags.insert(parameter.name);
      }
    }
  }
  return flags;
}

/// The numbers with which a word begins; the names of more operators may follow. "1,000" is one number, badly written.
std::vector<std::string> leading_numbers(const std::string& word) {
  std::vector<std::string> numbers = host::split(word, ',');
  numbers.erase(std::ranges::find_if(numbers, [](const std::string& piece) { return !parse_number<double>(piece); }),
                numbers.end());
  const auto is_thousands = [](const std::string& piece) {
    return piece.size() == 3 && piece[0] == '0' && piece[1] != '.';
  };
  return std::ranges::any_of(numbers, is_thousands) ? std::vector<std::string>() : numbers;
}

void expand(const host::Registry& registry, const std::string& spec, std::vector<std::string>& all) {
  const std::vector<Word> words = words_of(spec);
  const std::set<std::string> exempt = text_flags(registry, words);
  std::string flag;
  for (const auto& [begin, text] : words) {
    if (text.starts_with("--")) flag = host::PrefixedName(text.substr(2)).bare;
    const std::vector<std::string> numbers = leading_numbers(text);
    if (numbers.size() < 2 || flag.empty() || exempt.contains(flag)) continue;
    std::size_t length = numbers.size() - 1;
    for (const std::string& number : numbers) length += number.size();
    for (const std::string& number : numbers) expand(registry, std::string(spec).replace(begin, length, number), all);
    return;
  }
  if (all.size() == most_contenders)
    throw InputError(fmt::format("a comparison has at most {} contenders", most_contenders));
  all.push_back(spec);
}

}  // namespace

std::vector<std::string> swept(const host::Registry& registry, const std::vector<std::string>& specs) {
  std::vector<std::string> all;
  for (const std::string& spec : specs) expand(registry, spec, all);
  return all;
}

}  // namespace metaopt::compare
