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

/// The roles of an item's columns.
std::vector<metaopt::Role> item_roles();
/// The items of a table whose columns have been found.
Listing read_table(const shared::Layout& layout);
/// A count and a capacity with a line for each item; nothing if the count fits no such layout.
std::optional<Listing> read_counted(std::string_view text, const std::string& source, const Reading& reading);
/// As `read_counted` with the count first, and refusing with the cause what does not fit that.
Listing read_count_first(std::string_view text, const std::string& source, const Reading& reading);
/// Whether one of two numbers in the first row is the count of the rows below.
bool starts_with_count(std::string_view text);
/// Pisinger's layout, or OR-Library's; nothing if the text has neither.
std::optional<Listing> read_pisinger(std::string_view text, const std::string& source);
std::optional<Listing> read_or_library(std::string_view text, const std::string& source);

/// The table of `tabulate`, or a 0 or 1 for each item.
void read_packing(std::string_view text, std::span<std::uint8_t> packing);
/// A row for each item that is packed.
void tabulate(const Instance& instance, Packing packing, metaopt::abi::Rows& rows);

}  // namespace knapsack
