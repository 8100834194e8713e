#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <metaopt/encodings.hpp>
#include <metaopt/score.hpp>

namespace metaopt {

/// Items shared among several ordered lists, such as customers among vehicles. A list may be empty.
///
/// The genes are a permutation of the items and of one separator between each two lists, so every operator for
/// permutations works on routes too. The fields are part of the binary boundary.
class Routes : public Permutation {
 public:
  static constexpr auto name = "route-lists";
  static constexpr auto summary = "Items shared among several ordered lists, such as customers among vehicles";
  using Items = std::span<const Gene>;

  /// Whether two lists could be exchanged without changing the score.
  enum class Fleet : std::uint32_t { alike, distinct };

  Routes(std::size_t items, std::size_t lists, Fleet fleet = Fleet::alike)
      : Permutation(items + lists - 1), items_(items), fleet_(fleet) {
    if (items == 0 || lists == 0) throw InputError("routes need at least one item and one list");
  }
  static Routes sample(std::size_t length, Rng& rng) {
    const std::size_t lists = 1 + rng.below(length / 3 + 1);
    return {length + 1 - lists, lists, rng.chance(0.5) ? Fleet::alike : Fleet::distinct};
  }

  /// Null if the encoding is another.
  template <class AnyEncoding>
  static const Routes* of(const AnyEncoding& encoding) {
    return std::string_view(encoding.name()) == name ? static_cast<const Routes*>(encoding.typed()) : nullptr;
  }

  [[nodiscard]] std::size_t items() const { return items_; }
  [[nodiscard]] std::size_t lists() const { return length() + 1 - items_; }
  [[nodiscard]] Fleet fleet() const { return fleet_; }
  [[nodiscard]] bool is_separator(Gene gene) const { return gene >= items_; }

  /// Each list's items, which are numbered from 0.
  [[nodiscard]] std::vector<Items> split(Items genes) const {
    std::vector<Items> all;
    all.reserve(lists());
    std::size_t begin = 0;
    for (std::size_t end = 0; end <= genes.size(); ++end) {
      if (end < genes.size() && !is_separator(genes[end])) continue;
      all.push_back(genes.subspan(begin, end - begin));
      begin = end + 1;
    }
    return all;
  }

  /// Adds up score(number, items), which is a Change, over the lists.
  template <class ScoreOfList>
  [[nodiscard]] Change sum(Items genes, const ScoreOfList& score) const {
    Change total;
    std::size_t number = 0;
    for (const Items items : split(genes)) {
      const Change part = score(number++, items);
      total = {total.violation + part.violation, total.objective + part.objective};
    }
    return total;
  }

  /// The reverse of `split`. `all` has each item once, and may leave out empty lists at its end.
  template <class Lists>
  void join(const Lists& all, std::span<Gene> genes) const {
    auto next = genes.begin();
    for (std::size_t list = 0; list < lists(); ++list) {
      if (list > 0) *next++ = static_cast<Gene>(items_ + list - 1);
      if (list < std::size(all)) next = std::ranges::copy(all[list], next).out;
    }
  }

  /// People see the items counted from 1, and a 0 between two lists.
  [[nodiscard]] std::string write(Items genes) const {
    std::vector<Gene> shown(genes.size());
    std::ranges::transform(genes, shown.begin(), [&](Gene gene) { return is_separator(gene) ? 0 : gene + 1; });
    return detail::write_numbers(Items(shown), 0);
  }

  /// Zeros at the end may be left out.
  void read(std::string_view text, std::span<Gene> genes) const {
    std::vector<std::vector<Gene>> all(1);
    constexpr std::string_view blanks = " \t\r\n,;[]";
    for (std::size_t at = 0; (at = text.find_first_not_of(blanks, at)) != std::string_view::npos;) {
      const std::string_view word = text.substr(at, text.find_first_of(blanks, at) - at);
      at += word.size();
      Gene number = 0;
      detail::read_numbers(word, std::span(&number, 1), 0,
                           [&](std::size_t) { return std::pair<Gene, Gene>(0, items_); });
      number == 0 ? static_cast<void>(all.emplace_back()) : all.back().push_back(number - 1);
    }
    read_lists(std::move(all), genes);
  }

  /// As `join`, for lists from a file. Throws an InputError unless they fit.
  void read_lists(std::vector<std::vector<Gene>> all, std::span<Gene> genes) const {
    if (fleet_ == Fleet::alike && all.size() > lists())
      std::erase_if(all, [](const auto& list) { return list.empty(); });
    if (all.size() > lists()) {
      throw InputError("there are " + std::to_string(all.size()) + " routes, but room for " + std::to_string(lists()));
    }
    std::vector<bool> seen(items_);
    for (const std::vector<Gene>& list : all) {
      for (const Gene item : list) {
        if (item >= items_) throw InputError(std::to_string(item + 1) + " is outside 1 to " + std::to_string(items_));
        if (seen[item]) throw InputError(std::to_string(item + 1) + " comes twice");
        seen[item] = true;
      }
    }
    const auto missing = std::find(seen.begin(), seen.end(), false);
    if (missing != seen.end()) throw InputError(std::to_string(missing - seen.begin() + 1) + " is in no route");
    join(all, genes);
  }

  /// Separators come in order, since they are all the same.
  [[nodiscard]] std::size_t choices(Items prefix) const {
    const auto separators =
        static_cast<std::size_t>(std::ranges::count_if(prefix, [&](Gene gene) { return is_separator(gene); }));
    return items_ - (prefix.size() - separators) + (separators + 1 < lists() ? 1 : 0);
  }

 private:
  std::size_t items_;
  Fleet fleet_;
};

}  // namespace metaopt
