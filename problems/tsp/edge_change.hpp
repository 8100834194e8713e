#pragma once

#include <string>
#include <vector>

#include "instance.hpp"

namespace tsp {

/// The edges in which two tours differ. There are none if one only starts elsewhere, or runs backwards where that is
/// the same.
struct EdgeChange {
  struct Edge {
    City from;
    City to;
  };

  EdgeChange() = default;
  EdgeChange(Tour before, Tour after, bool symmetric);

  std::vector<Edge> dropped;
  std::vector<Edge> added;
};

/// Its name, or else its number from 1.
std::string city_name(const Instance& instance, City city);
/// "drop 1–4, 2–7; add 1–2, 4–7". Empty if nothing has changed.
std::string change_text(const Instance& instance, const EdgeChange& change);

}  // namespace tsp
