#include <metaopt/plugin.hpp>
#include <metaopt/text_reader.hpp>
#include <optional>

#include "conflicts.hpp"
#include "counting/counter.hpp"
#include "greedy.hpp"
#include "picture.hpp"
#include "symmetry.hpp"
#include "tree.hpp"

namespace nqueens {

/// The tuned counter, in the SDK's words.
struct TaskCounter {
  [[nodiscard]] std::uint64_t tasks() const { return counter.tasks(); }

  [[nodiscard]] std::optional<metaopt::Tally> count(std::uint64_t task, const metaopt::StopFlag& stop) const {
    const std::optional<Tally> found = counter.count(task, stop);
    if (!found) return std::nullopt;
    return metaopt::Tally{found->solutions, found->class_shares, found->nodes};
  }

  Counter counter;
};

/// Gene i is the row of the queen in column i.
template <class RowEncoding>
class Queens {
 public:
  using Encoding = RowEncoding;
  using Gene = typename Encoding::Gene;
  using Rows = std::span<const Gene>;

  static constexpr auto name = "nqueens";
  static constexpr auto summary = "Places n queens so that none attacks another; the objective is the attacking pairs";
  static constexpr bool satisfaction = true;
  static constexpr bool thread_safe = true;

  void declare(metaopt::Parameters& parameters) {
    parameters.number("n", size_, {1, 2'000'000'000}, "The board's size: 8 by default, or the instance's");
    parameters.file("instance", instance_, "Blocked squares in CSPLib's layout, or a board typed in Q, X and .");
    parameters.choice("board", style_, {"picture", "matrix"},
                      "Print the board in Q and . up to n = 40, or as numbers, n for a queen and 0 elsewhere");
  }

  void prepare() {
    board_ = instance_.empty() ? Board(size_.value_or(8)) : read_board(metaopt::read_text_file(instance_), instance_);
    if (size_.value_or(board_.size()) != board_.size()) {
      throw metaopt::InputError("--n " + std::to_string(*size_) + " contradicts " + instance_ +
                                ", whose board has size " + std::to_string(board_.size()));
    }
    size_ = board_.size();
    if (style_ == Style::matrix && board_.size() > largest_matrix) {
      throw metaopt::InputError("--board matrix prints boards up to --n " + std::to_string(largest_matrix) + ", not " +
                                std::to_string(board_.size()) + "; --output writes a solution of any size");
    }
  }

  /// Blocked squares leave few solutions or none, so backtracking is the way. An empty board has very many.
  void recommend(metaopt::Recommendations& recommendations) const {
    recommendations.add("auto.heuristic", "hillclimb");
    // Among a hundred random orders of so few queens there is often a solution, and then no generation is bred.
    if (!shares_rows<Gene> && board_.size() <= 9 && !board_.restricted()) recommendations.add("ga.population", "12");
    if (board_.size() > 3) recommendations.add("auto.proof-evals", board_.restricted() ? "10000000" : "0");
  }

  [[nodiscard]] Encoding encoding() const {
    if constexpr (shares_rows<Gene>) {
      return Encoding(board_.size(), 0, static_cast<Gene>(board_.size() - 1)).counted_from_one();
    } else {
      return Encoding(board_.size());
    }
  }

  [[nodiscard]] double evaluate(Rows rows) const {
    std::int64_t faults = attacking_pairs(rows);
    for (std::size_t column = 0; column < rows.size() && board_.restricted(); ++column) {
      faults += board_.forbidden(column, rows[column]) ? 1 : 0;
    }
    return static_cast<double>(faults);
  }

  [[nodiscard]] double worst_possible() const {
    return all_pairs() + (board_.restricted() ? static_cast<double>(board_.size()) : 0);
  }

  void measure(Rows rows, metaopt::Measures& measures) const {
    measures.add("fitness", all_pairs() - static_cast<double>(attacking_pairs(rows)));
  }

  void greedy(std::span<Gene> rows, metaopt::Rng& rng) const { place_greedily(board_, rows, rng); }

  [[nodiscard]] Conflicts<Gene> state() const {
    // Two genomes, the counts, and the counts of the final evaluation.
    metaopt::require_memory(15.0 * static_cast<double>(board_.size()), "local search on a board of this size");
    return Conflicts<Gene>(board_);
  }

  [[nodiscard]] Tree tree(metaopt::TreeOptions options) const { return {board_, options.pruning, !shares_rows<Gene>}; }

  [[nodiscard]] std::optional<TaskCounter> counter(bool unique) const {
    require_countable();
    if (!board_.restricted()) return TaskCounter{Counter(board_.size(), unique)};
    if (board_.size() > Counter::largest_board) return std::nullopt;
    std::vector<std::uint32_t> allowed(board_.size());
    for (std::size_t column = 0; column < board_.size(); ++column) {
      for (std::size_t row = 0; row < board_.size(); ++row)
        allowed[column] |= std::uint32_t{!board_.forbidden(column, row)} << row;
    }
    return TaskCounter{Counter(std::move(allowed))};
  }

  [[nodiscard]] std::size_t symmetries() const { return board_.restricted() ? 0 : 8; }
  [[nodiscard]] bool canonical(Rows rows) const { return is_first_of_class(rows); }

  [[nodiscard]] std::string describe_objective() const {
    return board_.restricted() ? "attacking pairs and queens on forbidden squares" : "attacking pairs";
  }
  [[nodiscard]] std::string describe_position(std::size_t column) const {
    return "column " + std::to_string(column + 1);
  }
  [[nodiscard]] std::string describe_value(std::size_t /*column*/, Gene row) const {
    return "row " + std::to_string(row + 1);
  }

  [[nodiscard]] std::string draw_text(Rows rows) const {
    return style_ == Style::matrix ? board_matrix(unsigned_rows(rows)) : board_text(board_, unsigned_rows(rows));
  }
  [[nodiscard]] std::string draw_svg(Rows rows, std::span<const std::uint8_t> placed) const {
    return board_svg(board_, unsigned_rows(rows), placed);
  }

 private:
  enum class Style { picture, matrix };

  [[nodiscard]] double all_pairs() const {
    const std::size_t pairs = board_.size() * (board_.size() - 1) / 2;
    return static_cast<double>(pairs);
  }

  static std::span<const std::uint32_t> unsigned_rows(Rows rows) {
    return {reinterpret_cast<const std::uint32_t*>(rows.data()), rows.size()};
  }

  void require_countable() const {
    if (board_.restricted() || board_.size() <= Counter::largest_empty_board) return;
    throw metaopt::InputError("an empty board can be counted up to --n " +
                              std::to_string(Counter::largest_empty_board) + ", not " + std::to_string(board_.size()) +
                              ": the count would overflow 64 bits");
  }

  std::optional<std::size_t> size_;
  std::string instance_;
  Style style_ = Style::picture;
  Board board_;
};

}  // namespace nqueens

METAOPT_PLUGIN(nqueens::Queens<metaopt::Permutation>, nqueens::Queens<metaopt::Integers>)
