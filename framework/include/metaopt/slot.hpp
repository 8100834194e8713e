#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <metaopt/abi/algorithm.hpp>

namespace metaopt {

class Parameters;

/// Whether the user may answer "none" for a Slot or a LocalSearch.
enum class Need { required, optional };

/// An algorithm's parameter that holds operators of one kind: one, a portfolio of several, or none.
/// The members may change between steps, so keep no reference to them.
template <class Interface>
class Slot {
 public:
  /// Without `preferred`, the default is the operator that declares itself so for the encoding.
  explicit Slot(Need need = Need::required, const char* preferred = nullptr) : need_(need), preferred_(preferred) {}

  [[nodiscard]] std::size_t size() const { return portfolio_->size; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] const char* name(std::size_t member) const { return portfolio_->members[member].name; }

  /// For a Narration.
  [[nodiscard]] const abi::Portfolio& portfolio() const { return *portfolio_; }

  const Interface& operator[](std::size_t member) const {
    return *static_cast<const Interface*>(portfolio_->members[member].interface);
  }

  /// The member to use next, by the shares learned so far. Draws nothing if there is only one.
  std::size_t choose(Rng& rng) const { return portfolio_->choose(rng); }

  /// On the step's own thread, for work that is not abandoned.
  void credit(std::size_t member, std::uint64_t uses, std::uint64_t improvements) {
    portfolio_->members[member].uses += uses;
    portfolio_->members[member].improvements += improvements;
  }
  /// Likewise for uses whose success is unknown.
  void count_unmeasured(std::size_t member, std::uint64_t uses) { portfolio_->members[member].unmeasured += uses; }

  /// Whether a member wants to be shown the children.
  [[nodiscard]] bool observes() const { return portfolio_->observes; }
  /// Between iterations. `makers` has the member that made each child, counted from 1; without it, each made all.
  void show(std::span<const abi::Child> children, std::span<const std::uint8_t> makers = {}) {
    if (observes()) portfolio_->show(children.data(), makers.empty() ? nullptr : makers.data(), children.size());
  }

  /// Call between iterations, at points that do not depend on where steps end.
  void learn() { portfolio_->learn(); }

 private:
  friend Parameters;
  Need need_;
  const char* preferred_;
  abi::Portfolio* portfolio_ = nullptr;
};

/// An algorithm's parameter that holds another algorithm with its flags, such as "hillclimb --strategy first".
class LocalSearch {
 public:
  explicit LocalSearch(Need need = Need::required, const char* preferred = nullptr)
      : need_(need), preferred_(preferred) {}

  explicit operator bool() const { return subsearch_ != nullptr; }
  abi::Subsearch* operator->() const { return subsearch_; }

 private:
  friend Parameters;
  Need need_;
  const char* preferred_;
  abi::Subsearch* subsearch_ = nullptr;
};

}  // namespace metaopt
