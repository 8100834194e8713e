#include "check/cases/genomes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <metaopt/detail/encoding_adapter.hpp>
#include <metaopt/routes.hpp>

#include "base/services.hpp"
#include "check/sandbox/monitor.hpp"

namespace metaopt::check {
namespace {

/// Calls `visit` with a null pointer to the SDK's encoding of this name, if there is one.
template <class Visit>
bool visit_named(std::string_view name, const Visit& visit) {
  const auto match = [&]<class Typed>(const Typed* type) { return name == Typed::name && (visit(type), true); };
  return match(static_cast<Permutation*>(nullptr)) || match(static_cast<Integers*>(nullptr)) ||
         match(static_cast<Bits*>(nullptr)) || match(static_cast<Reals*>(nullptr)) ||
         match(static_cast<Routes*>(nullptr));
}

/// Calls visit(typed encoding, typed genes) if the encoding is one of the SDK's.
template <class Row, class Visit>
bool visit_genes(const abi::Encoding& encoding, Row& genome, const Visit& visit) {
  return visit_named(encoding.name(), [&]<class Typed>(const Typed*) {
    using Gene = std::conditional_t<std::is_const_v<Row>, const typename Typed::Gene, typename Typed::Gene>;
    visit(*static_cast<const Typed*>(encoding.typed()),
          std::span(reinterpret_cast<Gene*>(genome.data()), genome.size() / sizeof(Gene)));
  });
}

void make_extreme(const abi::Encoding& encoding, Genome& genome, Rng& rng) {
  const double share_high = static_cast<double>(rng.below(3)) / 2;
  visit_genes(encoding, genome, [&]<class Typed>(const Typed& typed, auto genes) {
    for (std::uint32_t i = 0; i < genes.size(); ++i) {
      if constexpr (std::is_base_of_v<Permutation, Typed>) {
        genes[share_high < 1 ? i : genes.size() - 1 - i] = i;
      } else {
        genes[i] = rng.chance(share_high) ? typed.upper(i) : typed.lower(i);
      }
    }
  });
}

}  // namespace

EncodingMaker sdk_encoding(std::string_view name) {
  EncodingMaker make = nullptr;
  visit_named(name, [&]<class Typed>(const Typed*) { make = &detail::EncodingAdapter<Typed>::sample; });
  return make;
}

EncodingMaker encoding_of(const abi::Entry& entry) {
  return entry.sample_encoding != nullptr ? entry.sample_encoding : sdk_encoding(entry.encoding);
}

std::unique_ptr<abi::Encoding> make_encoding(EncodingMaker make, std::size_t length, Rng& rng) {
  std::unique_ptr<abi::Encoding> encoding;
  announce("the encoding's constructor", 1);
  try {
    encoding.reset(make(length, rng));
  } catch (const std::exception&) {
    return nullptr;  // it may refuse a length in any words
  }
  return encoding && encoding->length() > 0 ? std::move(encoding) : nullptr;
}

bool is_valid(const abi::Encoding& encoding, const Genome& genome) {
  return ask("valid", [&] { return encoding.valid(genome.data()); });
}

Genome draw_genome(const abi::Encoding& encoding, Rng& rng) {
  Genome genome(encoding.genome_size());
  call("randomize", [&] { encoding.randomize(genome.data(), rng); });
  if (rng.below(16) == 0) make_extreme(encoding, genome, rng);
  if (sdk_encoding(encoding.name()) == nullptr && !is_valid(encoding, genome)) {
    fail("the encoding's randomize makes an invalid genome", "a valid genome", genome_text(encoding, genome));
  }
  return genome;
}

std::string written(const abi::Encoding& encoding, const Genome& genome) {
  StringSink sink;
  call("write", [&] { encoding.write(genome.data(), sink); });
  return sink.text;
}

std::string identity(const abi::Encoding& encoding, const Genome& genome) {
  const bool may_be_padded = encoding.gene_size() > 2 && sdk_encoding(encoding.name()) == nullptr;
  return may_be_padded && is_valid(encoding, genome) ? written(encoding, genome) : std::string(raw(genome));
}

bool same_genome(const abi::Encoding& encoding, const Genome& one, const Genome& other) {
  return raw(one) == raw(other) || identity(encoding, one) == identity(encoding, other);
}

std::string genome_text(const abi::Encoding& encoding, const Genome& genome) {
  std::string text;
  const auto list = [&](const auto& /*typed*/, auto genes) { text = fmt::format("{}", fmt::join(genes, " ")); };
  if (visit_genes(encoding, genome, list)) return text;
  if (is_valid(encoding, genome)) return written(encoding, genome);
  text = "bytes";
  for (std::size_t i = 0; i < genome.size(); ++i) {
    text += fmt::format("{}{:02x}", i % encoding.gene_size() == 0 ? " " : "", std::to_integer<int>(genome[i]));
  }
  return text;
}

std::string encoding_text(const abi::Encoding& encoding) {
  std::string text = fmt::format("{} of length {}", encoding.name(), encoding.length());
  const Genome none;
  visit_genes(encoding, none, [&]<class Typed>(const Typed& typed, auto /*genes*/) {
    if constexpr (std::is_same_v<Typed, Integers> || std::is_same_v<Typed, Reals>) {
      text += ", within";
      for (std::size_t i = 0; i < typed.length(); ++i) text += fmt::format(" [{}, {}]", typed.lower(i), typed.upper(i));
    }
  });
  return text;
}

std::string score_text(const abi::Problem& problem, Score score) {
  const std::string text = fmt::format("objective {}", problem.objective(score.cost));
  return score.violation == 0 ? text : fmt::format("{}, violation {}", text, score.violation);
}

std::optional<double> gene_at(const abi::Encoding& encoding, const Genome& genome, std::size_t position) {
  std::optional<double> gene;
  visit_genes(encoding, genome, [&](const auto& /*typed*/, auto genes) { gene = genes[position]; });
  return gene;
}

bool set_gene(const abi::Encoding& encoding, Genome& genome, std::size_t position, double gene) {
  return visit_genes(encoding, genome,
                     [&](const auto& /*typed*/, auto genes) { apply_move(genes, Move::assign(position, gene)); });
}

bool close_enough(double one, double other, double scale) {
  if (one == other || !std::isfinite(one - other)) return one == other;
  scale = std::max({scale, std::abs(one), std::abs(other)});
  const bool whole = one == std::floor(one) && other == std::floor(other) && scale < 0x1p40;
  return !whole && std::abs(one - other) <= 1e-6 * scale + 1e-10;
}

}  // namespace metaopt::check
