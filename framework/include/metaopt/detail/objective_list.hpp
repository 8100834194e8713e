#pragma once

#include <algorithm>
#include <concepts>
#include <deque>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include <metaopt/abi/objectives.hpp>
#include <metaopt/error.hpp>

namespace metaopt::detail {

/// What the `evaluate` of a problem with several objectives returns, such as a std::array or a std::vector.
template <class Values>
concept SeveralValues = !std::convertible_to<Values, double> && std::ranges::sized_range<Values> &&
                        std::convertible_to<std::ranges::range_value_t<Values>, double>;

/// Takes a problem's objectives, in the order in which `evaluate` returns them.
class ObjectiveList {
 public:
  void minimize(std::string name) { add(std::move(name), false); }
  void maximize(std::string name) { add(std::move(name), true); }

  [[nodiscard]] const std::vector<abi::Objectives::Objective>& all() const { return all_; }

 private:
  void add(std::string name, bool maximizes) {
    if (name.empty() || name.find_first_of(",=") != std::string::npos || std::ranges::count(names_, name) > 0) {
      throw InputError("each objective needs a name of its own, without , and =; '" + name + "' is none");
    }
    all_.push_back({names_.emplace_back(std::move(name)).c_str(), maximizes, all_.size()});
  }

  std::deque<std::string> names_;
  std::vector<abi::Objectives::Objective> all_;
};

}  // namespace metaopt::detail
