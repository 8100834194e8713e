#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include <metaopt/abi/changes.hpp>

namespace constraint_weighting {

using Shifts = std::span<const metaopt::abi::Changes::Shift>;

/// What it costs to break each constraint. A weight rises while its constraint is broken and sinks back while it holds.
/// It counts in the constraint's usual change, so that a rule in minutes weighs no more than one in days.
class Weights {
 public:
  void reset(std::size_t constraints) {
    weights_.assign(constraints, 1);
    records_.assign(constraints, {});
    raised_.clear();
  }

  [[nodiscard]] double price(Shifts shifts) const {
    double sum = 0;
    for (const auto [constraint, amount] : shifts) sum += weights_[constraint] * amount;
    return sum;
  }

  /// Learns the usual changes from the first few.
  void observe(Shifts shifts) {
    for (const auto [constraint, amount] : shifts) {
      Record& record = records_[constraint];
      if (record.seen == 32 || !std::isnormal(amount)) continue;
      record.usual += (std::abs(amount) - record.usual) / ++record.seen;
      weights_[constraint] = record.raise / record.usual;
    }
  }

  void adapt(std::span<const std::uint32_t> broken, double growth, double decay) {
    for (const std::uint32_t constraint : broken) {
      if (records_[constraint].raise == 1) raised_.push_back(constraint);
      records_[constraint].raise = std::min(records_[constraint].raise * growth, 1e9);
    }
    std::erase_if(raised_, [&](std::uint32_t constraint) {
      Record& record = records_[constraint];
      record.raise = std::max(record.raise * decay, 1.0);
      weights_[constraint] = record.raise / record.usual;
      return record.raise == 1;
    });
  }

  /// Brings each weight halfway back, on a logarithmic scale.
  void relax() {
    for (const std::uint32_t constraint : raised_) records_[constraint].raise = std::sqrt(records_[constraint].raise);
    adapt({}, 1, 1);
  }

  void archive(metaopt::Archive& archive) {
    const std::size_t constraints = weights_.size();
    archive(weights_, records_, raised_);
    if (weights_.size() != constraints)
      throw metaopt::InputError("the problem no longer has the constraints that were saved");
  }

 private:
  struct Record {
    double raise = 1;
    double usual = 1;
    double seen = 0;
  };

  std::vector<double> weights_;
  std::vector<Record> records_;
  std::vector<std::uint32_t> raised_;
};

}  // namespace constraint_weighting
