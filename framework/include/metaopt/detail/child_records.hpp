#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <metaopt/population.hpp>

namespace metaopt::detail {

/// A generation's children, for the operators that observe them. They are copies, since a larger brood overwrites its
/// population before the generation is whole.
class ChildRecords {
 public:
  void clear() {
    children_.clear();
    genomes_.clear();
    crossed_by_.clear();
    mutated_by_.clear();
  }

  /// The operators are members of their slots, counted from 1.
  void add(const abi::Child& child, std::size_t genome_size, std::uint8_t crossover, std::uint8_t mutation) {
    const auto* bytes = static_cast<const std::byte*>(child.genome);
    const Genome& copy = genomes_.emplace_back(bytes, bytes + genome_size);
    children_.emplace_back(child).genome = copy.data();
    crossed_by_.push_back(crossover);
    mutated_by_.push_back(mutation);
  }

  void show(Slot<abi::Crossover>& slot) const { slot.show(children_, crossed_by_); }
  void show(Slot<abi::Mutation>& slot) const { slot.show(children_, mutated_by_); }
  [[nodiscard]] const std::vector<abi::Child>& all() const { return children_; }

 private:
  std::vector<abi::Child> children_;
  std::vector<Genome> genomes_;
  std::vector<std::uint8_t> crossed_by_;
  std::vector<std::uint8_t> mutated_by_;
};

}  // namespace metaopt::detail
