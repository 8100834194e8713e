#include "picture.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <metaopt/shown_text.hpp>

namespace knapsack {
namespace {

std::string shown(double value) {
  char digits[32];
  return {digits, std::to_chars(digits, std::end(digits), value, std::chars_format::general, 15).ptr};
}

/// `part` of `whole` on a scale from 0 to `length`.
long scaled(Wide part, Units whole, long length) {
  const double share = static_cast<double>(part) / static_cast<double>(std::max<Units>(whole, 1));
  return std::lround(std::min(share, 1.0) * static_cast<double>(length));
}

std::string load_caption(const Instance& instance, Wide weight) {
  return "weight " + shown(instance.as_weight(weight)) + " of " + shown(instance.listing().capacity.value_or(0));
}

// In the SVG, the items take 1000 by 800 units. The legend and the load are below them.

enum Fate : std::uint8_t { undecided, left, packed };
constexpr const char* fills[] = {"#f1f3f7", "#c4c9d4", "#7dbbea"};
constexpr std::size_t most_tiles = 100;

std::string text_svg(long x, long y, const std::string& text) {
  return "<text x='" + std::to_string(x) + "' y='" + std::to_string(y) + "'>" + metaopt::markup_text(text) + "</text>";
}

std::string box(long x, long y, long width, long height) {
  return 'M' + std::to_string(x) + ' ' + std::to_string(y) + 'h' + std::to_string(width) + 'v' +
         std::to_string(height) + 'h' + std::to_string(-width) + 'z';
}

/// A tile for each item, with its number or name above its profit and weight. What has just changed gets a frame.
std::string tiles_svg(const Instance& instance, const std::vector<Fate>& fates, std::span<const std::uint8_t> placed) {
  const Listing& listing = instance.listing();
  const auto count = static_cast<long>(instance.size());
  const long across = std::max(3L, std::lround(std::sqrt(0.7 * static_cast<double>(count))));
  const long width = 1000 / across;
  const long height = std::min(width, 760 / ((count + across - 1) / across));
  std::string tiles[3];
  std::string changed;
  std::string refused;
  std::string titles;
  std::string figures;
  std::size_t longest_title = 1;
  std::size_t longest_figures = 1;
  for (long i = 0; i < count; ++i) {
    const long x = i % across * width;
    const long y = 40 + i / across * height;
    const std::string outline = box(x + 4, y + 4, width - 8, height - 8);
    tiles[fates[i]] += outline;
    if (!placed.empty() && placed[i] == 2) changed += outline;
    if (!placed.empty() && placed[i] == 3) refused += outline;
    const std::string title = listing.names.empty() ? std::to_string(i + 1) : listing.names[i];
    const std::string both = shown(listing.profits[i]) + " / " + shown(listing.weights[i]);
    titles += text_svg(x + width / 2, y + height * 48 / 100, title);
    figures += text_svg(x + width / 2, y + height * 82 / 100, both);
    longest_title = std::max(longest_title, title.size());
    longest_figures = std::max(longest_figures, both.size());
  }
  const auto sized = [&](const std::string& texts, long tallest, std::size_t letters) {
    const long size = std::min(tallest, 17 * width / (10 * static_cast<long>(letters)));
    return "<g text-anchor='middle' font-size='" + std::to_string(std::max(size, 1L)) + "'>" + texts + "</g>";
  };
  std::string svg =
      "<g font-size='32' fill='#586174'>" + text_svg(4, 24, "each item with its profit / weight") + "</g>";
  for (const Fate fate : {undecided, left, packed})
    svg += std::string("<path fill='") + fills[fate] + "' d='" + tiles[fate] + "'/>";
  return svg + "<g fill='none' stroke-width='7'><path stroke='#1c2330' d='" + changed +
         "'/><path stroke='#c9302c' d='" + refused + "'/></g>" + sized(titles, height * 42 / 100, longest_title) +
         sized(figures, height * 28 / 100, longest_figures);
}

/// A dot for each item, by its weight and profit. Packed ones are labelled while there is room.
std::string dots_svg(const Instance& instance, const std::vector<Fate>& fates) {
  Item greatest;
  for (std::size_t i = 0; i < instance.size(); ++i) {
    greatest = {std::max(greatest.profit, instance.item(i).profit), std::max(greatest.weight, instance.item(i).weight)};
  }
  const std::vector<std::string>& names = instance.listing().names;
  std::string dots[3];
  std::string labels[2];  // to the right of their dots, and to the left
  for (std::size_t i = 0; i < instance.size(); ++i) {
    const long x = scaled(instance.item(i).weight, greatest.weight, 1000);
    const long y = 760 - scaled(instance.item(i).profit, greatest.profit, 760);
    dots[fates[i]] += 'M' + std::to_string(x) + " " + std::to_string(y) + "h0";
    if (fates[i] != packed || instance.size() > 300) continue;
    labels[x > 500 ? 1 : 0] +=
        text_svg(x + (x > 500 ? -14 : 14), y + 7, names.empty() ? std::to_string(i + 1) : names[i]);
  }
  std::string svg = "<path d='M0 0V760H1000' fill='none' stroke='#888'/><g fill='#586174' font-size='32'>" +
                    text_svg(12, 24, "profit") + text_svg(900, 795, "weight") + "</g><g font-size='22'>" + labels[0] +
                    "<g text-anchor='end'>" + labels[1] + "</g></g><g stroke-linecap='round' stroke-width='" +
                    (instance.size() > 500 ? "6" : "16") + "'>";
  for (const Fate fate : {undecided, left, packed})
    svg += std::string("<path stroke='") + fills[fate] + "' d='" + dots[fate] + "'/>";
  return svg + "</g>";
}

std::string legend_svg(const std::vector<Fate>& fates) {
  constexpr const char* meanings[] = {"undecided", "left out", "packed"};
  std::string svg = "<g font-size='36'>";
  for (const Fate fate : {packed, left, undecided}) {
    if (fate == undecided && std::ranges::count(fates, undecided) == 0) continue;
    const long x = 4 + 250 * (packed - fate);
    svg += std::string("<path stroke='#888' fill='") + fills[fate] + "' d='" + box(x, 825, 36, 36) + "'/>" +
           text_svg(x + 48, 856, meanings[fate]);
  }
  return svg + "</g>";
}

std::string load_svg(const Instance& instance, Total total) {
  return "<path fill='#e9ecf2' d='" + box(0, 895, 1000, 40) + "'/><path fill='" +
         (total.weight > instance.capacity() ? "#d9622b" : fills[packed]) + "' d='" +
         box(0, 895, scaled(total.weight, instance.capacity(), 1000), 40) + "'/><g font-size='40'>" +
         text_svg(0, 990,
                  "profit " + shown(instance.as_profit(total.profit)) + ", " + load_caption(instance, total.weight)) +
         "</g>";
}

}  // namespace

std::string draw_text(const Instance& instance, Packing packing) {
  constexpr long bar_length = 40;
  const std::vector<std::string>& names = instance.listing().names;
  const long most_listed = names.empty() ? 100 : 1000;
  const Wide weight = instance.total(packing).weight;
  const long filled = scaled(weight, instance.capacity(), bar_length);
  const long packed = std::ranges::count(packing, 1);
  std::string text = "[" + std::string(filled, '#') + std::string(bar_length - filled, '.') + "] " +
                     load_caption(instance, weight) + "\n" + std::to_string(packed) + " of " +
                     std::to_string(packing.size()) + " items";
  if (packed > most_listed) return text + "; --output FILE.csv lists them\n";
  const char* separator = ":";
  for (std::size_t i = 0; i < packing.size(); ++i) {
    if (packing[i] == 0) continue;
    metaopt::detail::append_wrapped(text, separator, names.empty() ? std::to_string(i + 1) : names[i]);
    separator = names.empty() ? "" : ",";
  }
  return text + "\n";
}

std::string draw_svg(const Instance& instance, Packing packing, std::span<const std::uint8_t> placed) {
  if (instance.size() > 20'000) return "";
  std::vector<Fate> fates(instance.size());
  Total total;
  for (std::size_t i = 0; i < instance.size(); ++i) {
    fates[i] = !placed.empty() && placed[i] == 0 ? undecided : packing[i] != 0 ? packed : left;
    if (fates[i] == packed) total = {total.profit + instance.item(i).profit, total.weight + instance.item(i).weight};
  }
  return "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-20 -20 1040 1040' font-family='sans-serif' "
         "fill='#1c2330'>" +
         (instance.size() <= most_tiles ? tiles_svg(instance, fates, placed) : dots_svg(instance, fates)) +
         legend_svg(fates) + load_svg(instance, total) + "</svg>";
}

}  // namespace knapsack
