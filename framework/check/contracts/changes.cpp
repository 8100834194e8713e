#include <metaopt/abi/changes.hpp>

#include "check/cases/enumeration.hpp"
#include "check/cases/genomes.hpp"
#include "check/contracts/contracts.hpp"
#include "check/sandbox/monitor.hpp"

// A state that scores any change, against full evaluation along a walk of its own moves.

namespace metaopt::check {

void test_changes(const abi::Problem& problem, abi::State& state) {
  abi::Changes& changes = *state.as<abi::Changes>();
  Rng rng = stream("changes", problem.encoding().length());
  Genome genome = draw_genome(problem.encoding(), rng);
  call("reset", [&] {
    state.reset(genome.data(), nullptr);
    changes.write(genome.data());
  });
  double peak = 0;
  for (Rounds rounds(600, 0.1); changes.move_kinds() > 0 && rounds.next();) {
    Genome neighbor = genome;
    const Score told = ask("try_move", [&] {
      const Score score = changes.try_move(rng.below(changes.move_kinds()), rng).score;
      changes.write(neighbor.data());
      return score;
    });
    const Score plain = checked_score(problem, neighbor);
    peak = std::max(peak, std::abs(plain.cost) + plain.violation);
    if ((told.violation == 0) != (plain.violation == 0) || !close_enough(told.violation, plain.violation, peak) ||
        !close_enough(told.cost, plain.cost, peak)) {
      const CaseLines case_lines([&] {
        return line("from", genome_text(problem.encoding(), genome)) +
               line("to", genome_text(problem.encoding(), neighbor));
      });
      fail("the incremental score differs from a full evaluation", score_text(problem, plain),
           score_text(problem, told));
    }
    if (rng.chance(0.5)) continue;
    call("keep", [&] { changes.keep(); });
    genome = std::move(neighbor);
  }
}

}  // namespace metaopt::check
