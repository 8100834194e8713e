#pragma once

#include "operators.hpp"

// The Python operators that are written for one encoding.

namespace metaopt::python {

template <class On>
struct GeneOperator : PythonOperator {
  using Encoding = On;
  using Gene = typename On::Gene;
  using Number = std::conditional_t<std::is_floating_point_v<Gene>, double, std::int64_t>;

  static std::pair<Gene, Gene> bounds_of(const On& encoding, [[maybe_unused]] std::size_t position) {
    if constexpr (std::is_same_v<On, Permutation>) {
      return {0, static_cast<Gene>(encoding.length() - 1)};
    } else {
      return {encoding.lower(position), encoding.upper(position)};
    }
  }

  [[nodiscard]] py::dict keywords_in(const Context<On>& context) const {
    const py::dict given = keywords();
    if (!wants("lower") && !wants("upper")) return given;
    std::vector<Number> lower(context.encoding().length());
    std::vector<Number> upper(lower.size());
    for (std::size_t i = 0; i < lower.size(); ++i) std::tie(lower[i], upper[i]) = bounds_of(context.encoding(), i);
    given["lower"] = array_of<Number>(lower);
    given["upper"] = array_of<Number>(upper);
    return given;
  }

  static py::object copy_of(std::span<const Gene> genes) { return array_of<Number>(genes); }

  static Gene gene_of(double number) {
    const bool fits = number >= std::numeric_limits<Gene>::lowest() && number <= std::numeric_limits<Gene>::max() &&
                      static_cast<Gene>(number) == number;
    if (fits) return static_cast<Gene>(number);
    throw py::value_error(
        py::str("a Python operator gave the gene {:.17g}, which the {} encoding cannot hold").format(number, On::name));
  }

  static void copy_back(const py::handle given, std::span<Gene> genes) {
    const auto [array, numbers] = Array<double>::from(given);
    if (numbers.size() != genes.size()) {
      throw py::value_error("a Python operator gave " + std::to_string(numbers.size()) + " genes for a genome of " +
                            std::to_string(genes.size()));
    }
    std::ranges::transform(numbers, genes.begin(), gene_of);
  }

  void change(std::span<Gene> genes, Rng& rng, const Context<On>& context) const {
    in_python([&] { copy_back(call(rng, keywords_in(context), copy_of(genes)), genes); });
  }
};

template <class On>
struct PythonMutation : Observing<GeneOperator<On>> {
  void mutate(std::span<typename On::Gene> genes, Rng& rng, const Context<On>& context) const {
    this->change(genes, rng, context);
  }
};

template <class On>
struct PythonRepair : GeneOperator<On> {
  void repair(std::span<typename On::Gene> genes, Rng& rng, const Context<On>& context) const {
    this->change(genes, rng, context);
  }
};

template <class On>
struct PythonCrossover : Observing<GeneOperator<On>> {
  using Parent = std::span<const typename On::Gene>;
  void cross(Parent own, Parent other, std::span<typename On::Gene> child, Rng& rng, const Context<On>& context) const {
    in_python([&] {
      this->copy_back(this->call(rng, this->keywords_in(context), this->copy_of(own), this->copy_of(other)), child);
    });
  }
};

template <class On>
struct PythonInitializer : GeneOperator<On> {
  void initialize(std::span<const std::span<typename On::Gene>> genomes, Rng& rng, const Context<On>& context) const {
    in_python([&] {
      const py::object rows = this->call(rng, this->keywords_in(context), genomes.size(), context.encoding().length());
      for (std::size_t i = 0; i < genomes.size(); ++i) this->copy_back(rows[py::int_(i)], genomes[i]);
    });
  }
};

template <class On>
struct PythonNeighborhood : Learning<GeneOperator<On>> {
  Move propose(std::span<const typename On::Gene> genes, Rng& rng, const Context<On>& context) const {
    return in_python([&] {
      const auto [array, numbers] =
          Array<double>::from(this->call(rng, this->keywords_in(context), this->copy_of(genes)));
      const auto place = [&, all = numbers](std::size_t i) { return static_cast<std::uint32_t>(all[i]); };
      if (kind == moves::assign) return checked(Move::assign(place(0), this->gene_of(numbers[1])), context.encoding());
      return checked({kind, place(0), place(1), kind == moves::shift ? place(2) : 0}, context.encoding());
    });
  }

  /// The package has seen that its positions exist. Nothing looks at the genes that a move leaves, so it must keep them
  /// within their bounds, whatever they are by the time that it is made.
  static Move checked(const Move& move, const On& encoding) {
    const auto bounds = [&](std::size_t position) { return GeneOperator<On>::bounds_of(encoding, position); };
    if (move.kind == moves::assign) {
      if (move.value >= bounds(move.first).first && move.value <= bounds(move.first).second) return move;
      throw py::value_error(py::str("a Python neighborhood gave {:.17g} to gene {}, which is outside its bounds")
                                .format(move.value, move.first));
    }
    bool are_alike = move.kind != moves::swap || bounds(move.first) == bounds(move.second);
    for (std::size_t i = move.first; move.kind != moves::swap && i < std::max(move.second, move.third); ++i)
      are_alike = are_alike && bounds(i) == bounds(move.first);
    if (are_alike) return move;
    throw py::value_error("a Python neighborhood moves a gene to a position with other bounds");
  }

  MoveKind kind = 0;
};

}  // namespace metaopt::python
