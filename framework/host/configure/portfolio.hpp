#pragma once

#include <cstdint>
#include <functional>
#include <metaopt/abi/algorithm.hpp>
#include <string>
#include <vector>

#include "host/configure/operator.hpp"

namespace metaopt::host {

struct OperatorUse {
  std::string kind;
  std::string name;
  std::uint64_t uses = 0;
  std::uint64_t improvements = 0;
  std::uint64_t unmeasured = 0;  ///< of the uses, those whose success is unknown
};

/// Adds to the row of the same kind and name, or appends one.
void add_use(std::vector<OperatorUse>& table, const OperatorUse& use);

/// The operators in one of an algorithm's slots, and the shares in which they are used.
class Portfolio final : public abi::Portfolio {
 public:
  enum class Learning {
    adaptive,  ///< shares follow success, by adaptive pursuit
    uniform,   ///< equal shares
    frozen,    ///< equal shares, and operators do not learn either
  };

  Portfolio(const Registry& registry, const abi::Problem& problem, const Parameter& slot, Learning learning);

  /// Changes nothing if it throws. A segment of a mixed genome that none of them fits gets its default operator.
  void fill(const OperatorList& list);
  void fill(const std::string& text) { fill(OperatorList(slot_, text)); }
  /// The list that fills it the same, with every parameter.
  [[nodiscard]] std::string text() const;
  /// By the name of each operator, the weightiest last.
  [[nodiscard]] std::vector<std::pair<std::string, Options>> recommendations() const;
  [[nodiscard]] Paths files() const;
  /// Of every operator that it has held.
  [[nodiscard]] std::vector<OperatorUse> uses() const;

  /// Another interface of a member. Null if it has none, or if it works on segments.
  template <class Interface>
  [[nodiscard]] const Interface* member_as(std::size_t member) const {
    const Operator& own = operators_.at(member);
    return own.works_on_segments() ? nullptr : own.parts().front().component.object->as<Interface>();
  }

  void show(const abi::Child* children, const std::uint8_t* makers, std::size_t count) override;
  void learn() override;

  [[nodiscard]] const Parameter& slot() const { return slot_; }
  [[nodiscard]] const abi::Problem& problem() const { return problem_; }
  [[nodiscard]] const std::vector<Operator>& operators() const { return operators_; }
  /// Makes a member again from what the registry now lists. It keeps its share, and forgets what it has learned.
  void remake(std::size_t member);
  /// Called whenever the members have changed.
  std::function<void()> on_change;

  /// Makes the next load keep the present operators, if the saved ones are others.
  void pin() { pinned_ = true; }
  /// Version 1 lacks the version of each operator's own state, and version 2 the unmeasured uses.
  static constexpr std::uint32_t state_version = 3;
  void archive(Archive& archive, std::uint32_t version);

 private:
  struct Estimate {
    double quality = 0;
    double share = 0;
    std::uint64_t uses = 0;
    std::uint64_t improvements = 0;
  };

  [[nodiscard]] std::string label(std::size_t member) const;
  void add_defaults(std::vector<Operator>& operators) const;
  [[nodiscard]] const void* interface_of(const Operator& member);
  void publish_interfaces();
  void pursue_best();
  void publish_shares();

  const Registry& registry_;
  const abi::Problem& problem_;
  const Parameter& slot_;
  Learning learning_;
  std::vector<Operator> operators_;
  std::vector<std::unique_ptr<abi::Object>> joined_;  ///< for each operator that works on segments
  std::vector<Member> members_;
  std::vector<Estimate> estimates_;
  std::vector<OperatorUse> retired_;
  bool pinned_ = false;
};

}  // namespace metaopt::host
