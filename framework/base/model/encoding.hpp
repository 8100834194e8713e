#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <vector>

#include "base/model/text.hpp"

namespace metaopt::base {

/// Every genome of a model that has no continuous variable, in the order of declaration.
class ModelEnumeration final : public abi::Tree, private abi::ListsAll {
 public:
  explicit ModelEnumeration(const ModelLayout& layout) : layout_(layout), genome_(layout.length * layout.gene_size) {
    for (const PlacedVariable& variable : layout.variables) {
      for (std::size_t item = 0; item < variable.shape.size(); ++item) places_.push_back({&variable, item});
    }
  }

  void* find(const char* wanted) override {
    return detail::names<abi::ListsAll>(wanted) ? static_cast<abi::ListsAll*>(this) : nullptr;
  }

  std::size_t branch() override {
    const auto [variable, item] = places_[depth_];
    if (!layout_.exists(genome_.data(), *variable)) return 1;
    if (variable->lists > 0) {
      // The separators are all the same, so they come in order.
      std::size_t separators = 0;
      for (std::size_t earlier = 0; earlier < item; ++earlier)
        separators += variable->gene(genome_.data(), earlier) >= static_cast<double>(variable->route_items()) ? 1 : 0;
      return variable->route_items() - (item - separators) + (separators + 1 < variable->lists ? 1 : 0);
    }
    const auto [lowest, highest] = variable->gene_bounds(item);
    const std::size_t taken = is_ordering() ? item % variable->permutation_size : 0;
    return static_cast<std::size_t>(highest - lowest) + 1 - taken;
  }

  Choice choice(std::size_t index) override {
    const auto [variable, item] = places_[depth_];
    const double gene =
        is_ordering() ? unused_item(index) : variable->gene_bounds(item).first + static_cast<double>(index);
    return {static_cast<std::uint32_t>(variable->first + item), static_cast<std::int32_t>(gene)};
  }

  bool allows(Choice /*choice*/) override { return true; }
  std::int64_t blame(Choice /*choice*/) override { return -1; }
  void push(Choice choice) override {
    const auto [variable, item] = places_[depth_++];
    variable->set_gene(genome_.data(), item, choice.value);
  }
  void pop(Choice /*choice*/) override { --depth_; }
  bool complete() override { return depth_ == layout_.length; }
  double bound() override { return -infinity; }
  void write(void* genome) override { std::memcpy(genome, genome_.data(), genome_.size()); }

 private:
  struct Place {
    const PlacedVariable* variable;
    std::size_t item;
  };

  [[nodiscard]] bool is_ordering() const { return places_[depth_].variable->kind == PlacedVariable::Kind::permutation; }

  double unused_item(std::size_t index) {
    const auto [variable, item] = places_[depth_];
    used_.assign(variable->permutation_size, false);
    for (std::size_t earlier = item - item % variable->permutation_size; earlier < item; ++earlier) {
      used_[static_cast<std::size_t>(variable->gene(genome_.data(), earlier))] = true;
    }
    std::size_t found = 0;
    while (used_[found] || index-- > 0) ++found;
    return static_cast<double>(found);
  }

  const ModelLayout& layout_;
  std::vector<Place> places_;
  std::vector<std::byte> genome_;
  std::size_t depth_ = 0;
  std::vector<bool> used_;
};

/// To operators, the encoding of the model's one segment, or else a mixed one. To people, the variables' true values.
class ModelEncoding final : public abi::Encoding {
 public:
  explicit ModelEncoding(const ModelLayout& layout)
      : layout_(layout), segments_{layout.segments.data(), layout.segments.size()} {}

  [[nodiscard]] const char* name() const override { return mixed() ? abi::Segments::name : only().name(); }
  [[nodiscard]] std::size_t length() const override { return layout_.length; }
  [[nodiscard]] std::size_t gene_size() const override { return layout_.gene_size; }
  [[nodiscard]] const void* typed() const override { return mixed() ? &segments_ : only().typed(); }

  void randomize(void* genome, Rng& rng) const override {
    if (mixed()) std::memset(genome, 0, genome_size());
    for (const abi::Segments::Segment& segment : layout_.segments) {
      segment.encoding->randomize(static_cast<std::byte*>(genome) + segment.offset, rng);
    }
  }

  [[nodiscard]] bool valid(const void* genome) const override {
    return std::ranges::all_of(layout_.segments, [&](const abi::Segments::Segment& segment) {
      return segment.encoding->valid(static_cast<const std::byte*>(genome) + segment.offset);
    });
  }

  [[nodiscard]] double distance(const void* one, const void* other) const override {
    double sum = 0;
    for (const abi::Segments::Segment& segment : layout_.segments) {
      sum += static_cast<double>(segment.encoding->length()) *
             segment.encoding->distance(static_cast<const std::byte*>(one) + segment.offset,
                                        static_cast<const std::byte*>(other) + segment.offset);
    }
    return sum / static_cast<double>(layout_.length);
  }

  void write(const void* genome, abi::TextSink& sink) const override { write_bare_values(layout_, genome, sink); }
  void read(const char* text, std::size_t size, void* genome) const override {
    SolutionReader(layout_, genome).read({text, size});
  }

  [[nodiscard]] abi::Tree* enumerate() const override {
    const bool continuous = std::ranges::any_of(layout_.variables, [](const PlacedVariable& variable) {
      return variable.storage() == PlacedVariable::Storage::reals;
    });
    return continuous ? nullptr : new ModelEnumeration(layout_);
  }

 private:
  [[nodiscard]] bool mixed() const { return segments_.count > 1; }
  [[nodiscard]] const abi::Encoding& only() const { return *segments_.items->encoding; }

  const ModelLayout& layout_;
  abi::Segments segments_;
};

}  // namespace metaopt::base
