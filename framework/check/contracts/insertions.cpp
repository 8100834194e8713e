#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <metaopt/drafts/make_draft.hpp>

#include "check/cases/enumeration.hpp"
#include "check/cases/genomes.hpp"
#include "check/contracts/contracts.hpp"
#include "check/sandbox/monitor.hpp"

// A problem's insertions: its lists' scores against full evaluation, and its prices against those scores.

namespace metaopt::check {
namespace {

class InsertionWalk {
 public:
  explicit InsertionWalk(const abi::Problem& problem)
      : problem_(problem), rng_(stream("insertions", problem.encoding().length())) {
    call("insertions", [&] { draft_ = drafts::make_draft(problem); });
  }

  void run() {
    const CaseLines case_lines([&] { return lists_text(); });
    for (Rounds rounds(100, 0.05); rounds.next();) {
      Genome genome = draw_genome(problem_.encoding(), rng_);
      draft_->load(genome.data());
      draft_->begin({});
      for (std::size_t left = 1 + rng_.below(6); left > 0; --left) draft_->remove(rng_.below(draft_->items()));
      while (!draft_->removed().empty()) put_back(draft_->removed().back());
      draft_->write(genome.data());
      require_same(checked_score(problem_, genome), sum(),
                   "the scores of the lists do not add up to what evaluate gives");
      draft_->keep();
    }
  }

 private:
  [[nodiscard]] std::string lists_text() const {
    std::string text;
    for (std::size_t list = 0; list < draft_->lists(); ++list)
      text += fmt::format("[{}] ", fmt::join(draft_->list(list), " "));
    return line("lists", text);
  }

  Score sum() {
    const Score score = ask("the insertions' score", [&] { return draft_->finish(); });
    if (std::isfinite(score.cost + score.violation)) peak_ = std::max(peak_, std::abs(score.cost) + score.violation);
    return score;
  }

  void put_back(std::size_t item) {
    for (const std::uint32_t other : ask("related", [&] { return draft_->related(item); })) {
      if (other >= draft_->items())
        fail("related gives an item out of range", fmt::format("items below {}", draft_->items()),
             std::to_string(other));
    }
    const Score before = sum();
    const std::span<const abi::Offer> offers = ask("price", [&] { return draft_->offers(item); });
    const auto [place, price] = offers[rng_.below(offers.size())];
    draft_->insert(item, place);
    const Score after = sum();
    if (!std::isfinite(before.cost + before.violation)) return;  // nothing can be added to that
    const CaseLines case_lines([&] { return line("last inserted", std::to_string(item)); });
    require_same(after, {before.violation + price.violation, before.cost + price.cost},
                 "price differs from what the insertion adds to the score");
  }

  void require_same(Score expected, Score got, const char* fault) const {
    if (close_enough(expected.cost, got.cost, peak_) && close_enough(expected.violation, got.violation, peak_)) return;
    fail(fault, score_text(problem_, expected), score_text(problem_, got));
  }

  const abi::Problem& problem_;
  Rng rng_;
  std::unique_ptr<drafts::WorkingDraft> draft_;
  double peak_ = 0;
};

}  // namespace

void test_insertions(const abi::Problem& problem) {
  if (!drafts::is_priced(problem)) return;
  if (problem.encoding().name() == std::string_view(Permutation::name) || drafts::routes_in(problem.encoding()))
    return InsertionWalk(problem).run();
  note("its insertions are never used, since its encoding is neither routes nor a permutation");
}

}  // namespace metaopt::check
