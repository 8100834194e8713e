#pragma once

#include <deque>
#include <map>

#include "compare/statistics/merit.hpp"
#include "tune/forest.hpp"

namespace metaopt::tune {

struct Candidate {
  Setting setting;
  std::size_t round = 0;  ///< in which it was drawn
  std::size_t runs = 0;
  bool is_broken = false;  ///< it has failed on an instance where another has not
  double score = 0;        ///< the mean of its runs'
  double estimate = 0;     ///< its score, drawn towards that of similar settings while it has few runs
};

/// Makes runs on different instances comparable. A run's score is the share of all runs on its instance that beat it.
class Scoreboard {
 public:
  explicit Scoreboard(const std::vector<Dimension>& dimensions) : dimensions_(dimensions) {}

  void add_run(std::size_t candidate, std::size_t instance, compare::Merit merit);
  /// Once every candidate has a run: brings their figures, the noise and the forest up to date.
  void update(Rng rng);

  /// The best first.
  void sort(std::vector<std::size_t>& field) const;
  /// Whether the difference of their scores is too large for luck.
  [[nodiscard]] bool is_clearly_worse(std::size_t candidate, std::size_t leader) const;
  [[nodiscard]] const Forest& forest() const { return forest_; }
  [[nodiscard]] bool have_all_failed() const { return !has_any_result_; }

  std::deque<Candidate> candidates;

 private:
  struct Entry {
    compare::Merit merit;
    std::size_t candidate;
    double score = 0;
  };

  void score_runs();
  void level_instances();

  const std::vector<Dimension>& dimensions_;
  std::map<std::size_t, std::vector<Entry>> by_instance_;
  Forest forest_;
  /// The standard deviation of one setting's scores.
  double noise_ = 0;
  bool has_any_result_ = false;
};

}  // namespace metaopt::tune
