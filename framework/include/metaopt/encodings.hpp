#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <metaopt/detail/numbers.hpp>
#include <metaopt/error.hpp>
#include <metaopt/rng.hpp>

// The encodings that come with the SDK. Problems and operators in different libraries share these objects, matched by
// `name`, so their fields are part of the binary boundary.

namespace metaopt {

/// Each of 0 to length - 1 once. People see the genes counted from 1.
class Permutation {
 public:
  using Gene = std::uint32_t;
  static constexpr auto name = "permutation";

  explicit Permutation(std::size_t length) : length_(length) {}

  [[nodiscard]] std::size_t length() const { return length_; }

  void randomize(std::span<Gene> genes, Rng& rng) const {
    for (std::size_t i = 0; i < length_; ++i) genes[i] = static_cast<Gene>(i);
    rng.shuffle(genes);
  }

  [[nodiscard]] bool valid(std::span<const Gene> genes) const { return first_misfit(genes) == length_; }

  [[nodiscard]] std::string write(std::span<const Gene> genes) const { return detail::write_numbers(genes, 1); }

  void read(std::string_view text, std::span<Gene> genes) const {
    detail::read_numbers(text, genes, 1, [&](std::size_t) { return std::pair<Gene, Gene>(0, length_ - 1); });
    if (const std::size_t at = first_misfit(genes); at < length_) {
      throw InputError("the value " + std::to_string(genes[at] + 1) + " comes twice, so this is no permutation");
    }
  }

  [[nodiscard]] std::size_t choices(std::span<const Gene> prefix) const { return length_ - prefix.size(); }

  [[nodiscard]] Gene choice(std::span<const Gene> prefix, std::size_t index) const {
    std::vector<bool> used(length_);
    for (const Gene gene : prefix) used[gene] = true;
    Gene gene = 0;
    while (used[gene] || index-- > 0) ++gene;
    return gene;
  }

 private:
  [[nodiscard]] std::size_t first_misfit(std::span<const Gene> genes) const {
    std::vector<bool> seen(length_);
    for (std::size_t i = 0; i < length_; ++i) {
      if (genes[i] >= length_ || seen[genes[i]]) return i;
      seen[genes[i]] = true;
    }
    return length_;
  }

  std::size_t length_;
};

namespace detail {

/// Genes with a closed range per position.
template <class GeneType>
class Bounded {
 public:
  using Gene = GeneType;

  /// The same bounds, both included, at every position.
  Bounded(std::size_t length, Gene lower, Gene upper) : length_(length), bounds_{{lower, upper}} { check(); }

  /// A (lower, upper) pair per position.
  explicit Bounded(std::vector<std::pair<Gene, Gene>> bounds) : length_(bounds.size()), bounds_(std::move(bounds)) {
    check();
  }

  [[nodiscard]] std::size_t length() const { return length_; }
  [[nodiscard]] Gene lower(std::size_t position) const { return bounds(position).first; }
  [[nodiscard]] Gene upper(std::size_t position) const { return bounds(position).second; }

  [[nodiscard]] Gene random_gene(std::size_t position, Rng& rng) const {
    const auto [low, high] = bounds(position);
    if constexpr (std::is_integral_v<Gene>) {
      return static_cast<Gene>(rng.between(low, high));
    } else {
      return std::min(rng.uniform(low, high), high);
    }
  }

  void randomize(std::span<Gene> genes, Rng& rng) const {
    for (std::size_t i = 0; i < length_; ++i) genes[i] = random_gene(i, rng);
  }

  [[nodiscard]] bool valid(std::span<const Gene> genes) const {
    for (std::size_t i = 0; i < length_; ++i) {
      const bool inside = genes[i] >= lower(i) && genes[i] <= upper(i);  // false for NaN
      if (!inside) return false;
    }
    return true;
  }

  [[nodiscard]] std::string write(std::span<const Gene> genes) const { return write_numbers(genes, shown_for_zero_); }

  void read(std::string_view text, std::span<Gene> genes) const {
    read_numbers(text, genes, shown_for_zero_, [&](std::size_t position) { return bounds(position); });
  }

  [[nodiscard]] std::size_t choices(std::span<const Gene> prefix) const
    requires std::is_integral_v<Gene>
  {
    return static_cast<std::size_t>(std::int64_t{upper(prefix.size())} - lower(prefix.size()) + 1);
  }

  [[nodiscard]] Gene choice(std::span<const Gene> prefix, std::size_t index) const
    requires std::is_integral_v<Gene>
  {
    return static_cast<Gene>(lower(prefix.size()) + static_cast<std::int64_t>(index));
  }

 protected:
  /// Bounds that differ by position, some negative and some only one value wide.
  static std::vector<std::pair<Gene, Gene>> sample_bounds(std::size_t length, Rng& rng) {
    std::vector<std::pair<Gene, Gene>> bounds(length);
    for (auto& [low, high] : bounds) {
      low = static_cast<Gene>(rng.between(-9, 9));
      high = low + static_cast<Gene>(rng.below(12));
    }
    return bounds;
  }

  int shown_for_zero_ = 0;

 private:
  [[nodiscard]] std::pair<Gene, Gene> bounds(std::size_t position) const {
    return bounds_[bounds_.size() == 1 ? 0 : position];
  }

  void check() const {
    for (const auto& [low, high] : bounds_) {
      const double width = static_cast<double>(high) - static_cast<double>(low);
      if (!std::isfinite(width) || width < 0) throw std::invalid_argument("bounds must be finite, the lower first");
    }
  }

  std::size_t length_;
  std::vector<std::pair<Gene, Gene>> bounds_;
};

}  // namespace detail

/// Whole numbers between bounds.
struct Integers : detail::Bounded<std::int32_t> {
  static constexpr auto name = "integer";
  using Bounded::Bounded;
  /// The same, but people read and write each gene one higher. That suits genes that number things, such as rows.
  [[nodiscard]] Integers counted_from_one() const {
    Integers raised = *this;
    raised.shown_for_zero_ = 1;
    return raised;
  }
  /// What people see for the gene 0.
  [[nodiscard]] int shown_for_zero() const { return shown_for_zero_; }

  static Integers sample(std::size_t length, Rng& rng) { return Integers(sample_bounds(length, rng)); }
};

/// Zeros and ones.
struct Bits : detail::Bounded<std::uint8_t> {
  static constexpr auto name = "bits";
  explicit Bits(std::size_t length) : Bounded(length, 0, 1) {}
};

/// Real numbers between finite bounds.
struct Reals : detail::Bounded<double> {
  static constexpr auto name = "real";
  using Bounded::Bounded;
  static Reals sample(std::size_t length, Rng& rng) { return Reals(sample_bounds(length, rng)); }
};

}  // namespace metaopt
