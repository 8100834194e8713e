#pragma once

#include <string>
#include <string_view>

#include "instance.hpp"

// QAPLIB's files. The readers throw metaopt::InputError.

namespace qap {

/// A .dat file: the size, perhaps with a best known cost beside it, and two matrices.
Instance read_instance(std::string_view text, const std::string& source);

/// A .sln file (the size, the cost and the locations), or the locations alone.
void read_solution(const Instance& instance, std::string_view text, std::span<std::uint32_t> locations);
std::string write_solution(const Instance& instance, Assignment locations);

/// The shortest text that reads back as the number, without an exponent.
std::string number_text(double number);

}  // namespace qap
