#pragma once

#include <cmath>
#include <metaopt/score.hpp>
#include <nlohmann/json.hpp>
#include <string>

namespace metaopt::compare {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 are replaced.
inline std::string dumped(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// JSON has no infinity, so that is "inf" or "-inf".
inline Json json_number(double value) {
  if (std::isinf(value)) return value > 0 ? "inf" : "-inf";
  return value;
}

inline double number_in(const Json& json) {
  if (json == "inf") return infinity;
  return json == "-inf" ? -infinity : json.get<double>();
}

/// On one line and in valid UTF-8, so that it reads back from any file as it was written.
inline std::string storable(std::string text) {
  for (char& letter : text) {
    if (static_cast<unsigned char>(letter) < ' ' || letter == 127) letter = ' ';
  }
  return Json::parse(dumped(text)).get<std::string>();
}

}  // namespace metaopt::compare
