#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <metaopt/abi/changes.hpp>

#include "base/bytes.hpp"
#include "check/cases/enumeration.hpp"
#include "check/cases/genomes.hpp"
#include "check/cases/moves.hpp"
#include "check/contracts/contracts.hpp"
#include "check/sandbox/guarded_buffer.hpp"
#include "check/sandbox/monitor.hpp"

// A problem's incremental state, against full evaluation along random walks.

namespace metaopt::check {
namespace {

/// Where moves of one kind come from: the library's own neighbourhood, or else all that the SDK allows.
struct MoveSource {
  MoveKind kind;
  const abi::Neighborhood* neighborhood = nullptr;
};

class Walk {
 public:
  Walk(const abi::Problem& problem, std::unique_ptr<abi::State> state, std::vector<MoveSource> sources)
      : problem_(problem),
        encoding_(problem.encoding()),
        workspace_(problem),
        state_(std::move(state)),
        sources_(std::move(sources)),
        rng_(stream("state", encoding_.length())) {}

  void run() {
    const CaseLines case_lines([&] { return history_text(); });
    // Many short walks, whose faults are easy to read, and then a long one for faults that build up.
    Rounds rounds(600, 0.1);
    for (std::size_t walk = 0, steps = 0; rounds.next(); --steps) {
      if (steps == 0) {
        ++walk;
        steps = walk % 32 == 0 ? 400 : 1 + rng_.below(12);
        begin(draw_genome(encoding_, rng_));
      }
      step();
    }
  }

 private:
  struct Made {
    Genome before;
    Move move;
  };

  struct Neighbor {
    Move move;
    Genome genome;
    Score score;
  };

  [[nodiscard]] std::string history_text() const {
    std::string moves;
    for (const Made& made : history_) moves += move_text(made.move) + " ";
    std::string now = line("genome", genome_text(encoding_, genome_));
    if (history_.empty()) return now;
    return line("reset at", genome_text(encoding_, history_.front().before)) + line("applied", moves) + now;
  }

  void arrive(Genome genome, Score score) {
    genome_ = std::move(genome);
    score_ = score;
    if (std::isfinite(score.cost + score.violation)) peak_ = std::max(peak_, std::abs(score.cost) + score.violation);
    std::memcpy(genes_, genome_.data(), genome_.size());
  }

  void begin(Genome genome) {
    const Genome settled = rng_.below(8) == 0 ? genome_ : Genome();
    history_.clear();
    peak_ = 0;
    const Side side = rng_.chance(0.5) ? Side::start : Side::end;
    genes_ = genome_buffer_.place("genome", genome.size(), encoding_.gene_size(), side).data();
    genome_ = genome;
    const Score score = checked_score(problem_, genome);
    arrive(std::move(genome), score);
    call("reset", [&] { state_->reset(genes_, settled.empty() ? nullptr : settled.data()); });
  }

  void step() {
    const MoveSource& source = sources_[rng_.below(sources_.size())];
    const Genome donor = draw_genome(encoding_, rng_);
    // Nothing can be added to an infinite score, so no algorithm asks.
    if (!std::isfinite(score_.cost + score_.violation)) return begin(donor);
    test_focus();
    if (state_->abilities().suggest) test_suggestions(source);
    std::optional<Neighbor> next;
    for (int i = 0; i < 4; ++i) {
      if (std::optional<Neighbor> neighbor = try_move(source, propose(source, donor))) next = std::move(neighbor);
    }
    if (!next) return;
    const Move undo = inverse(next->move, encoding_, genome_);
    make(std::move(*next));
    if (source.neighborhood == nullptr && std::isfinite(score_.cost + score_.violation) && rng_.below(4) == 0) {
      if (std::optional<Neighbor> back = try_move(source, undo)) make(std::move(*back));
    }
    if (rng_.below(32) == 0) test_archive();
  }

  Move propose(const MoveSource& source, const Genome& donor) {
    if (source.neighborhood == nullptr) return draw_move(source.kind, encoding_, donor, rng_);
    Move move;
    call("the neighborhood's propose",
         [&] { source.neighborhood->propose(genes_, &move, 1, rng_, workspace_.context); });
    require_legal(move, source.kind, encoding_.length(), "the neighborhood's propose");
    return move;
  }

  /// Tests the move's delta. Returns nothing if the encoding forbids the move.
  std::optional<Neighbor> try_move(const MoveSource& source, const Move& move) {
    const CaseLines case_lines([&] { return line("move", move_text(move)); });
    Genome moved = genome_;
    if (source.neighborhood == nullptr) {
      make_move(move, encoding_, moved);
    } else {
      call("the neighborhood's apply", [&] { source.neighborhood->apply(moved.data(), move, workspace_.context); });
    }
    if (!is_valid(encoding_, moved)) return std::nullopt;
    const Score expected = checked_score(problem_, moved);
    const Score got = predict(*state_, move);
    if (!agree(expected, got)) explain(move, expected, got);
    return Neighbor{move, std::move(moved), expected};
  }

  Score predict(abi::State& state, const Move& move) {
    Score after;
    call("delta", [&] { state.score(genes_, score_, &move, 1, &after); });
    return after;
  }

  [[nodiscard]] bool agree(Score expected, Score got) const {
    return close_enough(expected.cost, got.cost, peak_) && close_enough(expected.violation, got.violation, peak_);
  }

  [[nodiscard]] std::unique_ptr<abi::State> state_at(const Genome& genome) const {
    std::unique_ptr<abi::State> state(ask("state", [&] { return problem_.state(); }));
    call("reset", [&] { state->reset(genome.data(), nullptr); });
    return state;
  }

  /// Finds the fewest of the last moves after which a new state is wrong too, which also shows where the fault lies.
  [[noreturn]] void explain(const Move& move, Score expected, Score got) {
    const char* fault = "delta is wrong only in a used state: reset, delta or archive leaves something stale";
    for (std::size_t kept = 0; kept <= history_.size(); ++kept) {
      const std::span<const Made> recent = std::span(history_).last(kept);
      const std::unique_ptr<abi::State> state = state_at(kept == 0 ? genome_ : recent.front().before);
      for (const Made& made : recent) call("apply", [&] { state->apply(made.before.data(), made.move); });
      const Score again = predict(*state, move);
      if (agree(expected, again)) continue;
      fault = kept == 0 ? "delta differs from full evaluation"
                        : "delta differs from full evaluation after apply, which does not keep the state up to date";
      got = again;
      history_.erase(history_.begin(), history_.end() - static_cast<std::ptrdiff_t>(kept));
      break;
    }
    const auto change = [&](Score after) {
      return fmt::format("a change of {}, to {}", problem_.objective(after.cost - score_.cost),
                         score_text(problem_, after));
    };
    fail(fault, change(expected), change(got));
  }

  void make(Neighbor next) {
    {
      const CaseLines case_lines([&] { return line("move", move_text(next.move)); });
      call("apply", [&] { state_->apply(genes_, next.move); });
      genome_buffer_.inspect();
      if (std::memcmp(genes_, genome_.data(), genome_.size()) != 0) {
        fail("the state modifies the genome", genome_text(encoding_, genome_),
             genome_text(encoding_, {genes_, genes_ + genome_.size()}));
      }
    }
    if (genome_.size() > 1 << 16) history_.clear();  // too large to keep, or to read
    history_.push_back({genome_, next.move});
    arrive(std::move(next.genome), next.score);
  }

  std::vector<std::uint32_t> focus_of(abi::State& state) {
    const abi::Positions positions = ask("focus", [&] { return state.focus(genes_); });
    return {positions.data, positions.data + positions.size};
  }

  void test_focus() {
    const std::vector<std::uint32_t> focus = focus_of(*state_);
    if (focus.empty()) return;
    if (std::ranges::max(focus) >= encoding_.length()) {
      fail("focus gives a position out of range", fmt::format("positions below {}", encoding_.length()),
           fmt::format("{}", fmt::join(focus, " ")));
    }
    if (!state_->abilities().rest || rng_.chance(0.5)) return;
    call("rest", [&] { state_->rest(genes_); });
    if (const std::size_t left = focus_of(*state_).size(); left >= focus.size()) {
      fail("rest drops nothing, so a climb would never end", fmt::format("fewer than {} positions", focus.size()),
           std::to_string(left));
    }
  }

  void test_suggestions(const MoveSource& source) {
    constexpr std::size_t room = 256;
    const std::vector<std::uint32_t> focus = focus_of(*state_);
    const std::size_t position = focus.empty() ? rng_.below(encoding_.length()) : focus[rng_.below(focus.size())];
    const CaseLines case_lines([&] { return line("position", std::to_string(position)); });
    const std::span<std::byte> bytes = moves_buffer_.place("suggestions", room * sizeof(Move), sizeof(Move), Side::end);
    auto* moves = static_cast<Move*>(std::memset(bytes.data(), 0, bytes.size()));
    const std::int64_t count =
        ask("suggest", [&] { return state_->suggest(genes_, position, source.kind, moves, room); });
    if (count <= 0) return;
    const auto size = static_cast<std::size_t>(count);
    if (size > room) fail("suggest counts more moves than fit", fmt::format("at most {}", room), std::to_string(size));
    for (const Move& move : std::span(moves, size)) require_legal(move, source.kind, encoding_.length(), "suggest");
    const Move move = moves[rng_.below(size)];
    if (!try_move(source, move)) fail("suggest gives a move to an invalid genome", "a legal move", move_text(move));
  }

  /// The walk goes on with the copy.
  void test_archive() {
    std::unique_ptr<abi::State> copy = state_at(genome_);
    call("the state's archive", [&] { base::load(base::saved(*state_), *copy); });
    const std::vector<std::uint32_t> expected = focus_of(*state_);
    if (const std::vector<std::uint32_t> got = focus_of(*copy); got != expected) {
      fail("the focus depends on past moves, and the state's archive does not restore it",
           fmt::format("{}", fmt::join(expected, " ")), fmt::format("{}", fmt::join(got, " ")));
    }
    state_ = std::move(copy);
  }

  const abi::Problem& problem_;
  const abi::Encoding& encoding_;
  Workspace workspace_;
  std::unique_ptr<abi::State> state_;
  std::vector<MoveSource> sources_;
  Rng rng_;
  GuardedBuffer genome_buffer_;
  GuardedBuffer moves_buffer_;
  std::byte* genes_ = nullptr;  ///< the state's view of `genome_`
  Genome genome_;
  Score score_;
  double peak_ = 0;
  std::vector<Made> history_;
};

}  // namespace

void test_state(const Subject& subject, const abi::Problem& problem) {
  std::unique_ptr<abi::State> state;
  if (attempt("state", [&] { state.reset(problem.state()); }) || !state) return;
  if (state->as<abi::Changes>() != nullptr) return test_changes(problem, *state);
  const auto knows = [&](MoveKind kind) { return ask("knows", [&] { return state->knows(kind); }); };
  const bool has_numbers = sdk_encoding(problem.encoding().name()) != nullptr;
  const auto can_draw = [&](MoveKind kind) {
    return std::ranges::count(sdk_kinds, kind) > 0 && (kind != moves::assign || has_numbers);
  };
  std::vector<MoveSource> sources;
  for (const MoveKind kind : sdk_kinds) {
    if (can_draw(kind) && knows(kind)) sources.push_back({kind});
  }
  std::vector<std::unique_ptr<host::Component>> neighborhoods;
  for (const host::Listing* listing : subject.fitting(abi::Neighborhood::id, problem.encoding().name())) {
    abi::Component& component = *neighborhoods.emplace_back(subject.create(*listing))->object;
    const abi::Neighborhood* neighborhood = component.as<abi::Neighborhood>();
    if (can_draw(neighborhood->kind()) || !knows(neighborhood->kind())) continue;
    if (attempt("the neighborhood's prepare", [&] { component.prepare(&problem, nullptr); })) continue;
    sources.push_back({neighborhood->kind(), neighborhood});
  }
  if (sources.empty()) return note("its state is untested: it knows no move of the SDK or of this library");
  Walk(problem, std::move(state), std::move(sources)).run();
}

}  // namespace metaopt::check
