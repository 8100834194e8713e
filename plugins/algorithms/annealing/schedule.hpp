#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include <metaopt/archive.hpp>

#include "rises.hpp"

namespace annealing {

/// The temperature over one cycle. Unless the user gave both ends, the cycle begins with a short descent, which ends by
/// sampling rises: those around a good genome tell where the search freezes, and those around a random one do not.
/// The rest of the cycle cools geometrically.
class Schedule {
 public:
  struct Given {
    std::optional<double> first;
    std::optional<double> last;
  };

  /// The number of positions in the genome, and of moves at a position.
  struct Shape {
    double positions = 1;
    double degree = 1;
    double warmth = 1;  ///< a factor on the first temperature, if that is estimated
    std::uint64_t most_descent = UINT64_MAX;
  };

  /// Above 0, so that moves along a plateau are accepted.
  static constexpr double frozen = 1e-290;

  void begin(std::uint64_t length, const Given& given, Shape shape) {
    length_ = length;
    done_ = 0;
    descend(given, shape);
  }

  /// Begins a descent, within the present cycle.
  void descend(const Given& given, Shape shape) {
    const std::uint64_t affordable = (length_ - done_) / 16;
    descent_ = given.first && given.last ? 0 : std::min({full_descent(shape), affordable, shape.most_descent});
    cooling_from_ = done_ + descent_;
    trapped_ = crosses_ = false;
    rises_.clear();
    if (descent_ == 0) settle(given, shape);
  }

  /// The descent has found no rise to climb, so no temperature would free the walk.
  [[nodiscard]] bool trapped() const { return trapped_; }

  [[nodiscard]] std::uint64_t length() const { return length_; }
  /// How often the cycle can propose each move.
  [[nodiscard]] double sweeps(Shape shape) const {
    return static_cast<double>(length_) / (shape.positions * shape.degree);
  }
  [[nodiscard]] bool over() const { return done_ == length_; }
  [[nodiscard]] bool is_cooling() const { return done_ >= cooling_from_; }
  [[nodiscard]] bool is_nearly_over() const { return length_ - done_ < length_ / 10; }
  /// In the first few hundred proposals of a cooling that had no descent to look around in.
  [[nodiscard]] bool is_opening() const { return descent_ == 0 && done_ - cooling_from_ < 512; }
  [[nodiscard]] double progress() const {
    return static_cast<double>(done_ - cooling_from_) / static_cast<double>(length_ - cooling_from_);
  }
  [[nodiscard]] bool sampling() const { return done_ >= sampling_from() && done_ < cooling_from_; }
  void sample(double rise) { rises_.add(rise); }
  /// Of a move that changes the violation.
  void sample_crossing(double change) {
    rises_.add(std::abs(change));
    crosses_ = true;
  }

  /// How many proposals may share the present temperature.
  [[nodiscard]] std::uint64_t steady_for() const {
    if (done_ < cooling_from_) return (sampling() ? cooling_from_ : sampling_from()) - done_;
    return std::min(length_ - done_, length_ / 128 + 1);
  }

  [[nodiscard]] double temperature() const {
    if (done_ < cooling_from_) return frozen;
    return std::max(frozen, first_ * std::exp(progress() * log_ratio_));
  }

  void advance(std::uint64_t proposals, const Given& given, Shape shape) {
    done_ += proposals;
    if (done_ == cooling_from_) settle(given, shape);
  }

  /// Of the latest cooling; 0 before the first.
  [[nodiscard]] double first() const { return first_; }
  [[nodiscard]] double last() const { return last_; }

  /// The version is annealing's.
  void archive(metaopt::Archive& archive, std::uint32_t version) {
    archive(length_, descent_, cooling_from_, done_, trapped_, first_, last_, log_ratio_, rises_);
    if (version > 1) archive(crosses_);
  }

 private:
  static std::uint64_t full_descent(Shape shape) {
    return static_cast<std::uint64_t>(std::clamp(4 * shape.positions * shape.degree, 400.0, 1e15));
  }

  [[nodiscard]] std::uint64_t sampling_from() const {
    return cooling_from_ - std::min<std::uint64_t>((descent_ + 1) / 2, Rises::capacity);
  }

  void settle(const Given& given, Shape shape) {
    trapped_ = rises_.empty() && descent_ == full_descent(shape);
    // A genome melts when each position has an acceptable move or two. A cycle that has too few sweeps through the
    // neighbourhood to mend that much stays cooler.
    const double share = std::min(0.2, 1.5 / shape.degree) * std::min(1.0, sweeps(shape) / 100);
    // A violation can pay for a large rise, so under constraints those must melt too, and not only the least.
    const double melting =
        std::max(shape.warmth * rises_.temperature_accepting(share), crosses_ ? rises_.mean() / 5 : 0);
    first_ = given.first ? *given.first : std::max(melting, given.last.value_or(0));
    last_ = given.last ? *given.last : std::min(rises_.temperature_accepting(share / 300), first_ / 5);
    constexpr double log_ratio_to_zero = -14;  // geometric cooling cannot reach 0; this is about a millionth
    log_ratio_ = last_ > 0 ? std::log(last_) - std::log(first_) : log_ratio_to_zero;
    rises_.clear();
  }

  std::uint64_t length_ = 0;
  std::uint64_t descent_ = 0;
  std::uint64_t cooling_from_ = 0;
  std::uint64_t done_ = 0;
  bool trapped_ = false;
  bool crosses_ = false;  ///< some moves of the sample change the violation
  double first_ = 0;
  double last_ = 0;
  double log_ratio_ = 0;
  Rises rises_;
};

}  // namespace annealing
