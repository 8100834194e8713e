#pragma once

#include <cstddef>
#include <cstdint>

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
  std::size_t choose(Rng& rng) const {
    if (size() == 1) return 0;
    const double draw = rng.uniform();
    std::size_t member = 0;
    while (member + 1 < size() && draw >= portfolio_->members[member].cumulative_share) ++member;
    return member;
  }

  /// On the step's own thread, for work that is not abandoned.
  void credit(std::size_t member, std::uint64_t uses, std::uint64_t improvements) {
    portfolio_->members[member].uses += uses;
    portfolio_->members[member].improvements += improvements;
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
