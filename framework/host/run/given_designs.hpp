#pragma once

#include <algorithm>
#include <metaopt/abi/evaluator.hpp>
#include <metaopt/genome.hpp>
#include <vector>

#include "base/bytes.hpp"

namespace metaopt::host {

/// The rows of an --init-file that has several, until the algorithm has started from them.
class GivenDesigns {
 public:
  GivenDesigns() = default;
  explicit GivenDesigns(std::vector<Genome> genomes) : genomes_(std::move(genomes)) {}

  [[nodiscard]] bool empty() const { return genomes_.empty(); }
  [[nodiscard]] bool awaits_scores() const { return scores_.size() < genomes_.size(); }
  [[nodiscard]] const Genome& best() const { return genomes_.front(); }

  /// Scores them and puts the best first, unless the run ends before that. Each has `width` outputs.
  void evaluate(abi::Evaluator& evaluator, std::size_t width) {
    const std::size_t count = genomes_.size();
    std::vector<Score> scores(count);
    std::vector<double> outputs(count * width);
    std::vector<abi::Evaluator::Status> statuses(count);
    list_rows();
    if (!evaluator.evaluate({.size = count,
                             .genomes = rows_.data(),
                             .scores = scores.data(),
                             .statuses = statuses.data(),
                             .outputs = outputs.data()})) {
      return;
    }
    std::vector<std::pair<Score, std::size_t>> order(count);
    for (std::size_t row = 0; row < count; ++row) order[row] = {scores[row], row};
    std::ranges::sort(order, std::less());
    std::vector<Genome> unsorted = std::exchange(genomes_, {});
    for (const auto& [score, row] : order) {
      genomes_.push_back(std::move(unsorted[row]));
      scores_.push_back(score);
      outputs_.insert(outputs_.end(), &outputs[row * width], &outputs[row * width] + width);
    }
  }

  /// Null if there are none.
  abi::GivenSolutions* view() {
    list_rows();
    view_ = {{scores_.size(), rows_.data(), scores_.data()}, outputs_.data()};
    return scores_.empty() ? nullptr : &view_;
  }

  void archive(Archive& archive) {
    base::archive_each(archive, genomes_, [&](Genome& genome) { archive(genome); });
    archive(scores_, outputs_);
  }

 private:
  void list_rows() {
    rows_.resize(genomes_.size());
    std::ranges::transform(genomes_, rows_.begin(), [](Genome& genome) { return genome.data(); });
  }

  std::vector<Genome> genomes_;
  std::vector<Score> scores_;
  std::vector<double> outputs_;
  std::vector<void*> rows_;
  abi::GivenSolutions view_;
};

}  // namespace metaopt::host
