#pragma once

#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include <metaopt/abi/pruning.hpp>
#include <metaopt/detail/component_adapter.hpp>
#include <metaopt/encodings.hpp>

namespace metaopt::detail {

template <class E>
concept SdkEncoding =
    std::same_as<E, Permutation> || std::same_as<E, Integers> || std::same_as<E, Bits> || std::same_as<E, Reals>;

/// Every valid genome, position by position, from the encoding's `choices` and `choice`.
template <class E>
class Enumeration final : public abi::Tree, private abi::ListsAll {
 public:
  explicit Enumeration(const E& encoding) : encoding_(encoding) {}

  void* find(const char* wanted) override {
    return names<abi::ListsAll>(wanted) ? static_cast<abi::ListsAll*>(this) : nullptr;
  }

  std::size_t branch() override { return encoding_.choices(prefix()); }

  Choice choice(std::size_t index) override {
    next_ = encoding_.choice(prefix(), index);
    const auto position = static_cast<std::uint32_t>(genes_.size());
    if constexpr (std::is_integral_v<Gene>) {
      return {position, static_cast<std::int32_t>(next_)};
    } else {
      return {position, static_cast<std::int32_t>(index)};
    }
  }

  bool allows(Choice /*choice*/) override { return true; }
  std::int64_t blame(Choice /*choice*/) override { return -1; }
  void push(Choice /*choice*/) override { genes_.push_back(next_); }
  void pop(Choice /*choice*/) override { genes_.pop_back(); }
  bool complete() override { return genes_.size() == encoding_.length(); }
  double bound() override { return -infinity; }
  void write(void* genome) override { std::memcpy(genome, genes_.data(), genes_.size() * sizeof(Gene)); }

 private:
  using Gene = typename E::Gene;
  [[nodiscard]] std::span<const Gene> prefix() const { return genes_; }

  const E& encoding_;
  std::vector<Gene> genes_;
  Gene next_{};  ///< a Choice cannot hold every kind of gene; `push` always follows its `choice`
};

template <class E>
class EncodingAdapter final : public abi::Encoding {
 public:
  using Gene = typename E::Gene;

  explicit EncodingAdapter(E encoding) : encoding_(std::move(encoding)), length_(encoding_.length()) {}

  [[nodiscard]] std::span<Gene> genes(void* genome) const { return {static_cast<Gene*>(genome), length_}; }
  [[nodiscard]] std::span<const Gene> genes(const void* genome) const {
    return {static_cast<const Gene*>(genome), length_};
  }

  [[nodiscard]] const char* name() const override { return E::name; }
  [[nodiscard]] std::size_t length() const override { return length_; }
  [[nodiscard]] std::size_t gene_size() const override { return sizeof(Gene); }
  [[nodiscard]] const void* typed() const override { return &encoding_; }

  void randomize(void* genome, Rng& rng) const override {
    guarded<E>([&] { encoding_.randomize(genes(genome), rng); });
  }
  [[nodiscard]] bool valid(const void* genome) const override {
    return guarded<E>([&] { return encoding_.valid(genes(genome)); });
  }
  [[nodiscard]] double distance(const void* one, const void* other) const override {
    if constexpr (requires { double{encoding_.distance(genes(one), genes(other))}; }) {
      return guarded<E>([&] { return encoding_.distance(genes(one), genes(other)); });
    } else {
      double sum = 0;
      for (std::size_t i = 0; i < length_; ++i) sum += difference(genes(one)[i], genes(other)[i], i);
      return sum / static_cast<double>(length_);
    }
  }
  void write(const void* genome, abi::TextSink& sink) const override {
    // The SDK's own encodings write gene by gene, so a huge genome never has to be held as text.
    const std::size_t piece = SdkEncoding<E> ? 4096 : length_;
    for (std::size_t begin = 0; begin < length_; begin += piece) {
      if (begin > 0) put(sink, " ");
      const auto part = genes(genome).subspan(begin, std::min(piece, length_ - begin));
      put(sink, guarded<E>([&] { return encoding_.write(part); }));
    }
  }
  void read(const char* text, std::size_t size, void* genome) const override {
    guarded<E>([&] { encoding_.read(std::string_view(text, size), genes(genome)); });
  }

  [[nodiscard]] abi::Tree* enumerate() const override {
    if constexpr (requires(std::span<const Gene> prefix) { encoding_.choice(prefix, encoding_.choices(prefix)); }) {
      return new Enumeration<E>(encoding_);
    } else {
      return nullptr;
    }
  }

  static abi::Encoding* sample([[maybe_unused]] std::size_t length, [[maybe_unused]] Rng& rng) {
    if constexpr (requires { E::sample(length, rng); }) {
      return new EncodingAdapter(E::sample(length, rng));
    } else if constexpr (requires { E{length}; }) {
      return new EncodingAdapter(E{length});
    } else if constexpr (std::is_default_constructible_v<E>) {
      return new EncodingAdapter(E{});
    } else {
      return nullptr;
    }
  }

 private:
  [[nodiscard]] double difference(const Gene& one, const Gene& other, [[maybe_unused]] std::size_t position) const {
    if constexpr (std::same_as<E, Integers> || std::same_as<E, Reals>) {
      const double range = static_cast<double>(encoding_.upper(position)) - encoding_.lower(position);
      return range > 0 ? std::abs(static_cast<double>(one) - other) / range : 0;
    } else if constexpr (std::is_scalar_v<Gene> || requires { one.operator==(other); }) {
      return one == other ? 0 : 1;
    } else {
      return std::ranges::equal(std::as_bytes(std::span(&one, 1)), std::as_bytes(std::span(&other, 1))) ? 0 : 1;
    }
  }

  E encoding_;
  std::size_t length_;
};

}  // namespace metaopt::detail
