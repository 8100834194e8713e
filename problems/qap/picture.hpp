#pragma once

#include <string>

#include "instance.hpp"

// Both are empty for an instance that is too large.

namespace qap {

/// A table of each facility's location and of what its outgoing flows cost there.
std::string text_picture(const Instance& instance, Assignment locations);
/// A grid of the pairs of facilities, darker where a pair costs more, with each row's location.
std::string svg_picture(const Instance& instance, Assignment locations, std::span<const std::uint8_t> placed);

}  // namespace qap
