#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <metaopt/archive.hpp>
#include <metaopt/rng.hpp>

namespace constraint_weighting {

/// How often to try each of a problem's own kinds of move. A kind gets time by how far one of its tries has lately
/// moved the walk. Dividing that by its cost would starve the large moves, which go where small ones cannot.
class MoveShares {
 public:
  void reset(std::size_t kinds) {
    records_.assign(kinds, {});
    for (std::size_t slot = 0; kinds > 0 && slot < slots_.size(); ++slot)
      slots_[slot] = static_cast<std::uint8_t>(slot % kinds);
  }

  [[nodiscard]] std::size_t choose(metaopt::Rng& rng) const { return slots_[rng.below(slots_.size())]; }

  void credit(std::size_t kind, std::uint32_t work, double gain) {
    constexpr double work_of_drawing = 20;
    Record& record = records_[kind];
    record.tries += 1;
    record.work += work + work_of_drawing;
    record.gain += gain;
  }

  /// Each kind keeps some time, since what pays changes as the walk cools.
  void learn() {
    double all_rates = 0;
    for (const Record& record : records_) all_rates += record.rate();
    const double floor = all_rates > 0 ? 0.3 * all_rates / static_cast<double>(records_.size()) : 1;
    const auto tries_of = [&](const Record& record) { return (record.rate() + floor) * record.tries / record.work; };
    double all_tries = 0;
    for (const Record& record : records_) all_tries += tries_of(record);
    double tries = 0;
    std::size_t slot = 0;
    const auto spare = static_cast<double>(slots_.size() - records_.size());
    for (std::size_t kind = 0; kind < records_.size(); ++kind) {
      tries += tries_of(records_[kind]);
      const std::size_t end =
          kind + 1 == records_.size() ? slots_.size() : kind + 1 + static_cast<std::size_t>(spare * tries / all_tries);
      for (; slot < end; ++slot) slots_[slot] = static_cast<std::uint8_t>(kind);
    }
    constexpr double keep = 0.95;
    for (Record& record : records_) record = {record.tries * keep, record.work * keep, record.gain * keep};
  }

  void archive(metaopt::Archive& archive) { archive(records_, slots_); }

 private:
  struct Record {
    [[nodiscard]] double rate() const { return gain / tries; }

    double tries = 1;
    double work = 100;
    double gain = 0;
  };

  std::vector<Record> records_;
  std::array<std::uint8_t, 1024> slots_{};
};

}  // namespace constraint_weighting
