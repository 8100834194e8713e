#include <fmt/format.h>

#include <set>

#include "base/services.hpp"
#include "check/cases/enumeration.hpp"
#include "check/cases/genomes.hpp"
#include "check/cases/test_call.hpp"
#include "check/contracts/contracts.hpp"
#include "check/sandbox/monitor.hpp"

namespace metaopt::check {
namespace {

TestCall randomizing(const abi::Encoding& encoding, Rng& rng) {
  return {"randomize",
          {genome_argument("genome", Role::output, encoding)},
          [&](PlacedArguments& placed) { encoding.randomize(placed.pointers[0], placed.rng); },
          rng.below(1'000'000'000)};
}

/// Which bytes of a gene carry its value: they follow the stream and nothing else, as padding does not.
std::vector<bool> telling_bytes(const abi::Encoding& encoding, Rng& rng) {
  const std::size_t gene_size = encoding.gene_size();
  std::vector<bool> varies(gene_size);
  std::vector<bool> strays(gene_size);
  std::array<Rng, 12> streams;
  std::array<Genome, streams.size()> drawn;
  for (Rng& one : streams) one = Rng(rng.bits());
  for (const bool again : {false, true}) {
    for (std::size_t turn = 0; turn < streams.size(); ++turn) {
      const std::size_t index = again ? streams.size() - 1 - turn : turn;
      Genome genome(encoding.genome_size(), again ? std::byte{0xff} : std::byte{0});
      Rng copy = streams[index];
      call("randomize", [&] { encoding.randomize(genome.data(), copy); });
      if (!again) drawn[index] = genome;
      for (std::size_t i = 0; i < genome.size(); ++i) {
        if (genome[i] != drawn[again ? index : 0][i]) (again ? strays : varies)[i % gene_size] = true;
      }
    }
  }
  for (std::size_t i = 0; i < gene_size; ++i) varies[i] = varies[i] && !strays[i];
  return varies;
}

void test_round_trip(const abi::Encoding& encoding, const Genome& genome, const std::vector<bool>& telling) {
  const auto write = [&](PlacedArguments& placed) {
    StringSink nowhere;
    encoding.write(placed.pointers[0], nowhere);
    static_cast<void>(encoding.valid(placed.pointers[0]));
  };
  examine({"write or valid", {genome_argument("genome", Role::input, encoding, genome)}, write});
  const std::string text = written(encoding, genome);
  const CaseLines case_lines([&] { return line("text", text); });
  const auto read = [&](PlacedArguments& placed) { encoding.read(text.data(), text.size(), placed.pointers[0]); };
  const Genome back = examine({"read", {genome_argument("genome", Role::output, encoding)}, read}).front();
  constexpr auto fault = "the text round trip changes the genome";
  if (const std::string again = written(encoding, back); again != text) fail(fault, text, again);
  for (std::size_t i = 0; i < genome.size(); ++i) {
    if (genome[i] == back[i] || !telling[i % telling.size()]) continue;
    fail(fault, "exactly the genes that were written",
         fmt::format("another gene at index {}, though it gives the same text", i / telling.size()));
  }
}

void test_listing(const abi::Encoding& encoding, const std::vector<Genome>& drawn) {
  std::set<std::string> listed;
  const bool whole = each_genome(encoding, 1000, [&](const Genome& genome) {
    if (listed.insert(identity(encoding, genome)).second) return;
    fail("choice lists a genome twice", "every valid genome once", genome_text(encoding, genome));
  });
  for (const Genome& genome : drawn) {
    if (!whole || listed.contains(identity(encoding, genome))) continue;
    fail("choices misses a valid genome", genome_text(encoding, genome), fmt::format("{} others", listed.size()));
  }
}

}  // namespace

void test_genomes(const abi::Encoding& encoding) {
  const CaseLines case_lines([&] { return line("encoding", encoding_text(encoding)); });
  Rng rng = stream("encoding", encoding.length());
  std::vector<Genome> drawn;
  for (Rounds rounds(150, 0.02); rounds.next();) drawn.push_back(examine(randomizing(encoding, rng)).front());
  const std::vector<bool> telling = telling_bytes(encoding, rng);
  Rounds rounds(0.04);
  for (std::size_t i = 0; i < drawn.size() && rounds.next(); ++i) test_round_trip(encoding, drawn[i], telling);
  test_listing(encoding, drawn);
}

void test_encoding(const Subject& subject) {
  bool tested = false;
  const auto test = [&](const abi::Encoding& encoding) {
    test_genomes(encoding);
    tested = true;
  };
  for (const std::size_t length : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 17, 33, 70, 300}) {
    if (!at_size(length)) return;
    Rng rng = stream("sample", length);
    if (const auto encoding = make_encoding(subject.listing().entry->sample_encoding, length, rng)) test(*encoding);
  }
  if (tested) return;
  const auto visit = [&](const host::Component& /*component*/, const abi::Problem& problem) {
    test(problem.encoding());
  };
  for (const host::Listing* listing : subject.fitting(abi::Problem::id, subject.listing().name())) {
    static_cast<void>(subject.each_instance(*listing, visit));
  }
  if (!tested) conclude(Verdict::skipped, "it cannot be made without a problem; give it `static sample(length, Rng&)`");
}

}  // namespace metaopt::check
