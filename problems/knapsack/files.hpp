#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <metaopt/abi/instance.hpp>

#include "../shared/columns.hpp"
#include "instance.hpp"

// The readers throw metaopt::InputError with the line and the cause. `source` names the file in it.

namespace knapsack {

/// What the user has said of the file.
struct Reading {
  std::optional<double> capacity;
  metaopt::TableOptions table;
};

/// In any layout.
Listing read_listing(std::string_view text, const std::string& source, const Reading& reading = {});

/// Reads at most `count` rows of a table whose columns have been found, and moves the layout past them.
Listing read_table(shared::Layout& layout, std::size_t count = SIZE_MAX);

/// The one or two numbers above the items. One counts them, and the capacity is the other or ends the file.
struct Counts {
  Counts(std::string_view text, shared::Layout empty);

  shared::Layout layout;
  std::size_t items = 0;  ///< 0 unless a number counts the rows
  std::optional<double> capacity;
  bool is_usual = false;     ///< the count comes first
  bool fills_a_row = false;  ///< as an item would
  std::string description;   ///< of the order, or of what does not fit
};

Listing read_counted(std::string_view text, Counts counts, std::optional<double> users_capacity);
/// Nothing if the text has another layout.
std::optional<Listing> read_pisinger(std::string_view text, shared::Layout layout);
std::optional<Listing> read_or_library(std::string_view text, const std::string& source);

/// The table of `tabulate`, or a 0 or 1 for each item.
void read_packing(std::string_view text, std::span<std::uint8_t> packing);
/// A row for each item that is packed.
void tabulate(const Instance& instance, Packing packing, metaopt::abi::Rows& rows);

}  // namespace knapsack
