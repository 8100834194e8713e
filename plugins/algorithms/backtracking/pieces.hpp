#pragma once

#include <metaopt/abi/tasks.hpp>
#include <metaopt/plugin.hpp>
#include <vector>

#include "path.hpp"
#include "piece.hpp"

namespace backtracking {

/// The rest of a search, as pieces that helpers work on. A piece counts only when all before it have, and only if the
/// best solution is still the one that it knew. So the search finds and counts exactly what one thread would.
class Pieces final : private abi::Tasks::Round {
 public:
  [[nodiscard]] bool empty() const { return pieces_.empty(); }
  void clear() { pieces_.clear(); }
  /// A helper has met an error. The search must go on alone, which will show whether that lies on its way.
  [[nodiscard]] bool has_failed() const { return has_failed_; }

  void begin(const Stack& stack) {
    if (!stack.empty()) divide(stack, {0, stack.front().choices}, pieces_);
  }

  /// Has the first pieces searched for a moment.
  void search_round(const Search& search, abi::Tasks& tasks) {
    // The last step within a budget is left to the run's own search.
    terms_ = {search.best(), search.has_best() ? 1U : 0U, search.evaluations_left() - 1, search.iterations_left() - 1};
    open_.clear();
    std::size_t listed_bytes = 0;
    for (Piece& piece : pieces_) {
      listed_bytes += piece.findings.listed.size();
      if (listed_bytes > most_waiting_bytes && !open_.empty()) break;
      if (!piece.is_searched) open_.push_back(&piece);
    }
    waiting_bytes_ = listed_bytes;
    tasks.run(open_.size(), *this);
    divide_unfinished();
  }

  /// Counts the searched pieces at the front, and moves the path behind them.
  void collect(Search& search, Path& path, Solutions& solutions) {
    auto piece = pieces_.begin();
    for (; piece != pieces_.end() && piece->is_searched; ++piece) {
      const Findings& found = piece->findings;
      has_failed_ = found.failed;
      if (has_failed_ || found.evaluations >= search.evaluations_left() || found.iterations >= search.iterations_left())
        return clear();
      count(search, found);
      solutions.counts += found.counts;
      path.jump(std::move(piece->stack));
    }
    pieces_.erase(pieces_.begin(), piece);
  }

 private:
  static constexpr std::size_t most_waiting_bytes = 1 << 25;  // of solutions that cannot be listed yet

  void write_request(std::size_t task, Archive& request) override {
    request(open_[task]->stack, open_[task]->end, terms_);
  }

  bool read_reply(std::size_t task, Archive& reply) override {
    Piece& piece = *open_[task];
    reply(piece.stack, piece.findings);
    piece.is_searched = true;
    waiting_bytes_ += piece.findings.listed.size();
    return !piece.spoils_the_rest() && waiting_bytes_ < 2 * most_waiting_bytes;
  }

  void divide_unfinished() {
    std::vector<Piece> next;
    next.reserve(pieces_.size());
    for (Piece& piece : pieces_) {
      const bool is_last = piece.spoils_the_rest();
      const Stack rest = piece.is_searched && !is_last ? piece.stack : Stack();
      const End end = piece.is_searched ? std::exchange(piece.end, finished) : piece.end;
      next.push_back(std::move(piece));
      if (is_last) break;
      divide(rest, end, next);
    }
    pieces_ = std::move(next);
  }

  static void count(Search& search, const Findings& found) {
    const bool improves = !found.better.empty();
    search.count_evaluations(found.evaluations);
    search.count_iterations(found.iterations - (improves ? 1 : 0));
    for (std::size_t at = 0; at < found.listed.size(); at += search.genome_size()) search.run().emit(&found.listed[at]);
    if (!improves) return;
    search.offer(found.better.data(), found.score);
    search.count_iterations();
    search.finish(found.ending);
  }

  static constexpr End finished{unlimited, 0};  // every stack has reached it

  std::vector<Piece> pieces_;
  std::vector<Piece*> open_;  ///< the tasks of this round
  Terms terms_;
  std::size_t waiting_bytes_ = 0;
  bool has_failed_ = false;
};

}  // namespace backtracking
