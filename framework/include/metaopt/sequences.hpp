#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include <metaopt/detail/padded_rows.hpp>
#include <metaopt/plugin.hpp>

namespace metaopt {

/// A list of whole numbers, of any length between two bounds. The first gene holds the length, the items follow, and
/// the rest is 0, so that equal lists are equal genomes. Its fields are part of the binary boundary.
class Sequences {
 public:
  using Gene = std::int32_t;
  static constexpr auto name = "sequence";
  static constexpr auto summary = "A list of whole numbers whose length varies";

  /// All four bounds are included.
  Sequences(std::size_t shortest, std::size_t longest, Gene lower, Gene upper)
      : shortest_(shortest), longest_(longest), lower_(lower), upper_(upper) {
    if (shortest > longest || longest > 1'000'000'000 || lower > upper)
      throw std::invalid_argument("a sequence needs shortest <= longest <= 10^9, and lower <= upper");
  }

  [[nodiscard]] std::size_t shortest() const { return shortest_; }
  [[nodiscard]] std::size_t longest() const { return longest_; }
  [[nodiscard]] Gene lower() const { return lower_; }
  [[nodiscard]] Gene upper() const { return upper_; }
  [[nodiscard]] Gene random_item(Rng& rng) const { return static_cast<Gene>(rng.between(lower_, upper_)); }

  static auto items(auto&& genes) { return std::span(genes).subspan(1, size_of(genes)); }

  /// Puts `added` in place of the items from `begin` up to, but without, `end`. False,
  /// with nothing changed, if the list would be too short or too long.
  bool splice(std::span<Gene> genes, std::size_t begin, std::size_t end, std::span<const Gene> added) const {
    const std::size_t before = size_of(genes);
    const std::size_t after = before - (end - begin) + added.size();
    if (after < shortest_ || after > longest_) return false;
    detail::splice(genes.subspan(1), before, begin, end, added);
    genes[0] = static_cast<Gene>(after);
    return true;
  }

  // What every encoding has.

  [[nodiscard]] std::size_t length() const { return longest_ + 1; }

  void randomize(std::span<Gene> genes, Rng& rng) const {
    std::ranges::fill(genes, 0);
    genes[0] = static_cast<Gene>(shortest_ + rng.below(longest_ - shortest_ + 1));
    for (Gene& item : items(genes)) item = random_item(rng);
  }

  [[nodiscard]] bool valid(std::span<const Gene> genes) const {
    if (genes[0] < 0 || size_of(genes) < shortest_ || size_of(genes) > longest_) return false;
    return std::ranges::all_of(items(genes), [&](Gene item) { return item >= lower_ && item <= upper_; }) &&
           std::ranges::all_of(genes.subspan(1 + size_of(genes)), [](Gene unused) { return unused == 0; });
  }

  [[nodiscard]] double distance(std::span<const Gene> one, std::span<const Gene> other) const {
    return detail::share_unequal(items(one), items(other));
  }

  [[nodiscard]] std::string write(std::span<const Gene> genes) const {
    return genes[0] == 0 ? std::string(empty_word) : detail::write_numbers(items(genes), 0);
  }

  void read(std::string_view text, std::span<Gene> genes) const {
    if (std::string_view rest = text; detail::next_word(rest) == empty_word) text = rest;
    std::size_t count = 0;
    for (std::string_view rest = text; !detail::next_word(rest).empty();) ++count;
    if (count < shortest_ || count > longest_) {
      throw InputError("it has " + std::to_string(count) + " values, but a sequence has from " +
                       std::to_string(shortest_) + " to " + std::to_string(longest_));
    }
    std::ranges::fill(genes, 0);
    genes[0] = static_cast<Gene>(count);
    detail::read_numbers(text, items(genes), 0, [&](std::size_t /*position*/) { return std::pair(lower_, upper_); });
  }

  static Sequences sample(std::size_t length, Rng& rng) {
    const std::size_t shortest = rng.chance(0.5) ? 0 : rng.below(length);
    const auto lower = static_cast<Gene>(rng.between(-9, 9));
    return {shortest, length - 1, lower, lower + static_cast<Gene>(rng.below(12))};
  }

 private:
  static constexpr std::string_view empty_word = "empty";

  static std::size_t size_of(std::span<const Gene> genes) { return static_cast<std::size_t>(genes[0]); }

  std::size_t shortest_;
  std::size_t longest_;
  Gene lower_;
  Gene upper_;
};

}  // namespace metaopt
