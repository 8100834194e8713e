#pragma once

#include <cstdint>
#include <vector>

#include <metaopt/detail/gene_places.hpp>

#include "model.hpp"

namespace declared {

/// Where each of the network's variables lies in a genome.
class Genes {
 public:
  Genes(const Model& model, const metaopt::abi::Encoding& encoding, const metaopt::abi::Variables& declared)
      : variable_at_(encoding.length(), none) {
    const metaopt::detail::GenePlaces places(encoding);
    genes_.reserve(model.network.variables);
    for (std::size_t index = 0; index < model.arrays.size(); ++index) {
      const Array& array = model.arrays[index];
      const double least = array.permutation_size > 0 ? model.network.nodes[array.first].range.low : 0;
      for (Index item = 0; item < array.size; ++item) {
        const auto position = static_cast<std::uint32_t>(declared.variables[index].first + item);
        variable_at_[position] = array.first + item;
        genes_.push_back({places.at(position), position, static_cast<std::int32_t>(least)});
      }
    }
  }

  [[nodiscard]] std::uint32_t position_of(Index variable) const { return genes_[variable].position; }
  [[nodiscard]] Index variable_at(std::uint32_t position) const { return variable_at_[position]; }
  [[nodiscard]] double value_of(Index variable, double gene) const { return gene + genes_[variable].least; }
  [[nodiscard]] double gene_of(Index variable, double value) const { return value - genes_[variable].least; }

  [[nodiscard]] double read(const void* genome, Index variable) const {
    return value_of(variable, genes_[variable].place.read(genome));
  }
  void write(void* genome, Index variable, double value) const {
    genes_[variable].place.write(genome, gene_of(variable, value));
  }

 private:
  struct Gene {
    metaopt::detail::GenePlace place;
    std::uint32_t position;
    std::int32_t least;  ///< the value of the gene 0
  };

  std::vector<Gene> genes_;
  std::vector<Index> variable_at_;
};

}  // namespace declared
