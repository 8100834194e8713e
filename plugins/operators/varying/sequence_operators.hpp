#pragma once

#include <algorithm>

#include <metaopt/sequences.hpp>

namespace metaopt::varying {

using List = std::span<Sequences::Gene>;
using ConstList = std::span<const Sequences::Gene>;

/// From Goldberg, Korb and Deb's messy GA (1989).
struct CutAndSplice {
  static constexpr auto name = "cut-and-splice";
  static constexpr auto summary =
      "Joins the head of its own parent to the tail of the other, each cut at its own place";
  static constexpr bool is_default = true;
  using Encoding = Sequences;

  void cross(ConstList own, ConstList other, List child, Rng& rng, const Context<Sequences>& context) const {
    const Sequences& bounds = context.encoding();
    const std::size_t size = Sequences::items(own).size();
    const ConstList donor = Sequences::items(other);
    const std::size_t head = rng.below(size + 1);
    const std::size_t least = bounds.shortest() - std::min(bounds.shortest(), head);
    const std::size_t most = std::min(donor.size(), bounds.longest() - head);
    std::ranges::copy(own, child.begin());
    bounds.splice(child, head, size, donor.last(least + rng.below(most - least + 1)));
  }
};

struct SegmentExchange {
  static constexpr auto name = "two-point";
  static constexpr auto summary = "Puts a stretch of the other parent in place of a stretch of its own, of any length";
  using Encoding = Sequences;

  void cross(ConstList own, ConstList other, List child, Rng& rng, const Context<Sequences>& context) const {
    const Sequences& bounds = context.encoding();
    const std::size_t size = Sequences::items(own).size();
    const ConstList donor = Sequences::items(other);
    const auto [one_cut, other_cut] = rng.two_below(size + 1);
    const auto [begin, end] = std::minmax({one_cut, other_cut});
    const std::size_t kept = size - (end - begin);
    const std::size_t least = bounds.shortest() - std::min(bounds.shortest(), kept);
    const std::size_t count = least + rng.below(std::min(donor.size(), bounds.longest() - kept) - least + 1);
    std::ranges::copy(own, child.begin());
    bounds.splice(child, begin, end, donor.subspan(rng.below(donor.size() - count + 1), count));
  }
};

struct InsertItem {
  static constexpr auto name = "insert";
  static constexpr auto summary = "Adds a random item at a random place";
  using Encoding = Sequences;

  void mutate(List genes, Rng& rng, const Context<Sequences>& context) const {
    const std::size_t place = rng.below(Sequences::items(genes).size() + 1);
    const Sequences::Gene item = context.encoding().random_item(rng);
    context.encoding().splice(genes, place, place, {&item, 1});
  }
};

struct DeleteItem {
  static constexpr auto name = "delete";
  static constexpr auto summary = "Removes one item";
  using Encoding = Sequences;

  void mutate(List genes, Rng& rng, const Context<Sequences>& context) const {
    const std::size_t size = Sequences::items(genes).size();
    const std::size_t place = rng.below(size);
    if (size > 0) context.encoding().splice(genes, place, place + 1, {});
  }
};

struct ResetItem {
  static constexpr auto name = "reset";
  static constexpr auto summary = "Gives one item another value";
  using Encoding = Sequences;

  void mutate(List genes, Rng& rng, const Context<Sequences>& context) const {
    const Sequences& bounds = context.encoding();
    const List items = Sequences::items(genes);
    if (items.empty() || bounds.lower() == bounds.upper()) return;
    Sequences::Gene& item = items[rng.below(items.size())];
    const auto other = static_cast<Sequences::Gene>(rng.between(bounds.lower(), bounds.upper() - 1));
    item = other >= item ? other + 1 : other;
  }
};

struct Edit {
  static constexpr auto name = "edit";
  static constexpr auto summary = "Inserts, deletes or resets one item";
  static constexpr bool is_default = true;
  using Encoding = Sequences;

  void mutate(List genes, Rng& rng, const Context<Sequences>& context) const {
    const std::size_t size = Sequences::items(genes).size();
    const std::size_t drawn = rng.below(3);
    if ((drawn == 0 || size == 0) && size < context.encoding().longest())
      return InsertItem().mutate(genes, rng, context);
    if (drawn == 1 && size > context.encoding().shortest()) return DeleteItem().mutate(genes, rng, context);
    ResetItem().mutate(genes, rng, context);
  }
};

}  // namespace metaopt::varying
