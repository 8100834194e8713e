#pragma once

#include <cmath>
#include <metaopt/genome.hpp>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "replay/terms.hpp"

// What the writers of a trace share.

namespace metaopt::replay {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 are replaced.
inline std::string compact(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// As short as the captions have it. Null unless it is finite.
inline Json short_number(double value) { return std::isfinite(value) ? Json::parse(number_text(value)) : Json(); }

/// The page splits genes at blanks, so a blank within one becomes a no-break space.
inline std::string joined_genes(const std::vector<std::string>& genes) {
  std::string text;
  for (const std::string& gene : genes) {
    if (&gene != genes.data()) text += ' ';
    for (const char letter : gene) text += letter == ' ' ? "\u00a0" : std::string(1, letter);
    if (gene.empty()) text += "\u00a0";
  }
  return text;
}

inline std::string genes_text(const Terms& terms, const Genome& genome) {
  return joined_genes(terms.genes(genome.data(), terms.most_listed()));
}

}  // namespace metaopt::replay
