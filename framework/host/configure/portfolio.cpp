#include "host/configure/portfolio.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/bytes.hpp"
#include "base/services.hpp"
#include "host/configure/segment_operators.hpp"

namespace metaopt::host {

void add_use(std::vector<OperatorUse>& table, const OperatorUse& use) {
  for (OperatorUse& row : table) {
    if (row.kind != use.kind || row.name != use.name) continue;
    row.uses += use.uses;
    row.improvements += use.improvements;
    row.unmeasured += use.unmeasured;
    return;
  }
  table.push_back(use);
}

Portfolio::Portfolio(const Registry& registry, const abi::Problem& problem, const Parameter& slot, Learning learning)
    : registry_(registry), problem_(problem), slot_(slot), learning_(learning) {}

void Portfolio::fill(const OperatorList& list) {
  std::vector<Operator> made;
  made.reserve(list.members.size());
  for (const OperatorSpec& member : list.members) made.emplace_back(registry_, slot_.kind, member, problem_);
  if (!made.empty()) add_defaults(made);
  retired_ = uses();
  operators_ = std::move(made);
  members_.assign(operators_.size(), {});
  members = members_.data();
  size = members_.size();
  publish_interfaces();
  estimates_.assign(size, {.share = 1 / static_cast<double>(std::max<std::size_t>(size, 1))});
  publish_shares();
}

void Portfolio::remake(std::size_t member) {
  operators_.at(member) = Operator(registry_, slot_.kind, OperatorSpec(operators_[member].typed()), problem_);
  publish_interfaces();
}

void Portfolio::add_defaults(std::vector<Operator>& operators) const {
  if (!must_cover_segments(slot_.kind) || !std::ranges::all_of(operators, &Operator::works_on_segments)) return;
  const std::vector<Segment> segments = segments_of(problem_.encoding());
  for (std::size_t index = 0; index < segments.size(); ++index) {
    if (std::ranges::any_of(operators, [&](const Operator& own) { return own.part_for(index) != nullptr; })) continue;
    if (const Listing* usual = registry_.default_for(slot_.kind, segments[index].encoding->name())) {
      operators.emplace_back(registry_, slot_.kind, OperatorSpec(usual->name()), problem_);
    }
  }
}

/// A crossover leaves the segments that it does not fit to the first member that does, so that all are crossed.
const void* Portfolio::interface_of(const Operator& member) {
  const auto interface = [&](const Operator::Part& part) { return part.component.object->find(slot_.kind.c_str()); };
  if (!member.works_on_segments() || works_on_drafts(slot_.kind)) return interface(member.parts().front());
  const std::vector<Segment> segments = segments_of(problem_.encoding());
  std::vector<SegmentWorker> workers;
  for (std::size_t index = 0; index < segments.size(); ++index) {
    const Operator::Part* part = member.part_for(index);
    for (const Operator& other : operators_) {
      if (part == nullptr && slot_.kind == abi::Crossover::id && other.works_on_segments())
        part = other.part_for(index);
    }
    if (part == nullptr) continue;
    // No built-in operator that fits a segment looks at other individuals.
    workers.push_back(
        {index, segments[index], part->problem.get(), interface(*part), !part->component.listing->built_in});
  }
  joined_.push_back(join_segments(slot_.kind, problem_.encoding(), std::move(workers)));
  return joined_.back()->find(slot_.kind.c_str());
}

void Portfolio::publish_interfaces() {
  joined_.clear();
  learns = observes = false;
  for (std::size_t i = 0; i < operators_.size(); ++i) {
    members_[i].interface = interface_of(operators_[i]);
    members_[i].name = operators_[i].listing().entry->name;
    const abi::Learner* learner = learning_ != Learning::frozen ? operators_[i].learner() : nullptr;
    learns = learns || (learner != nullptr && learner->learns());
    observes = observes || (learner != nullptr && learner->observes());
  }
  if (on_change) on_change();
}

std::string Portfolio::text() const {
  std::vector<std::string> texts(size);
  std::ranges::transform(operators_, texts.begin(), &Operator::text);
  return texts.empty() ? slot_.word_for_none : fmt::format("{}", fmt::join(texts, ","));
}

std::vector<std::pair<std::string, Options>> Portfolio::recommendations() const {
  std::vector<std::pair<std::string, Options>> all;
  for (const Operator& member : operators_)
    all.emplace(all.begin(), member.listing().name(), member.parts().front().component.recommendations());
  return all;
}

Paths Portfolio::files() const {
  Paths paths;
  for (const Operator& member : operators_) {
    for (const Operator::Part& part : member.parts()) paths.merge(part.component.files());
  }
  return paths;
}

/// Parameters are shown only where they tell two members apart.
std::string Portfolio::label(std::size_t member) const {
  const Listing& listing = operators_[member].listing();
  const auto is_twin = [&](const Operator& other) { return &other.listing() == &listing; };
  return std::ranges::count_if(operators_, is_twin) > 1 ? operators_[member].text() : listing.name();
}

std::vector<OperatorUse> Portfolio::uses() const {
  std::vector<OperatorUse> table = retired_;
  for (std::size_t i = 0; i < size; ++i) {
    add_use(table, {kind_name(slot_.kind), label(i), estimates_[i].uses + members_[i].uses + members_[i].unmeasured,
                    estimates_[i].improvements + members_[i].improvements, members_[i].unmeasured});
  }
  return table;
}

void Portfolio::show(const abi::Child* children, const std::uint8_t* makers, std::size_t count) {
  std::vector<abi::Child> shown(children, children + count);
  for (std::size_t member = 0; member < size; ++member) {
    const abi::Learner* learner = operators_[member].learner();
    if (learner == nullptr || !learner->observes()) continue;
    for (std::size_t i = 0; i < count; ++i) shown[i].is_own = makers == nullptr || makers[i] == member + 1;
    operators_[member].observe(shown, problem_.encoding());
  }
}

void Portfolio::learn() {
  constexpr double adaptation_rate = 0.1;
  if (learning_ == Learning::frozen) return;
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint64_t used = std::exchange(members_[i].uses, 0);
    const std::uint64_t improved = std::exchange(members_[i].improvements, 0);
    if (used == 0) continue;
    Estimate& estimate = estimates_[i];
    estimate.uses += used;
    estimate.improvements += improved;
    estimate.quality +=
        adaptation_rate * (static_cast<double>(improved) / static_cast<double>(used) - estimate.quality);
    operators_[i].learn(used, improved);
  }
  if (learning_ == Learning::adaptive && size > 1) pursue_best();
}

/// Thierens' adaptive pursuit: the best operator's share moves towards the greatest allowed, the others' to the least.
void Portfolio::pursue_best() {
  constexpr double pursuit_rate = 0.2;
  constexpr double reserved = 0.3;  // split evenly, so that no operator is starved of chances to prove itself
  const double best = std::ranges::max(estimates_, {}, &Estimate::quality).quality;
  const auto leaders = static_cast<double>(std::ranges::count(estimates_, best, &Estimate::quality));
  for (Estimate& estimate : estimates_) {
    const double aim = reserved / static_cast<double>(size) + (estimate.quality == best ? (1 - reserved) / leaders : 0);
    estimate.share += pursuit_rate * (aim - estimate.share);
  }
  publish_shares();
}

void Portfolio::publish_shares() {
  double sum = 0;
  for (std::size_t i = 0; i < size; ++i) members_[i].cumulative_share = sum += estimates_[i].share;
}

void Portfolio::archive(Archive& archive, std::uint32_t version) {
  struct Saved {
    std::string label;
    Estimate estimate;
    std::uint64_t uses = 0;
    std::uint64_t improvements = 0;
    base::Bytes state;
    std::uint32_t state_version = 1;
    std::uint64_t unmeasured = 0;
  };
  std::string list = text();
  std::vector<OperatorUse> retired = retired_;
  std::vector<Saved> all;
  all.reserve(size);
  for (std::size_t i = 0; i < size; ++i) {
    all.push_back({label(i), estimates_[i], members_[i].uses, members_[i].improvements, base::saved(operators_[i]),
                   operators_[i].state_version(), members_[i].unmeasured});
  }
  base::archive_text(archive, list);
  base::archive_each(archive, retired, [&](OperatorUse& use) {
    base::archive_text(archive, use.name);
    archive(use.uses, use.improvements);
    if (version > 2) archive(use.unmeasured);
    use.kind = kind_name(slot_.kind);
  });
  base::archive_each(archive, all, [&](Saved& member) {
    base::archive_text(archive, member.label);
    archive(member.estimate, member.uses, member.improvements, member.state);
    if (version > 1) archive(member.state_version);
    if (version > 2) archive(member.unmeasured);
  });
  if (!archive.loading()) return;

  const bool replaced = std::exchange(pinned_, false) && list != text();
  if (!replaced && list != text()) fill(list);
  retired_ = retired;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Saved& member = all[i];
    if (replaced) {
      add_use(retired_, {kind_name(slot_.kind), member.label, member.estimate.uses + member.uses + member.unmeasured,
                         member.estimate.improvements + member.improvements, member.unmeasured});
      continue;
    }
    estimates_.at(i) = member.estimate;
    members_[i].uses = member.uses;
    members_[i].improvements = member.improvements;
    members_[i].unmeasured = member.unmeasured;
    try {
      base::Restorer restorer(member.state);
      operators_[i].archive(restorer, member.state_version);
      restorer.require_all_read();
    } catch (const InputError&) {
      base::warn(fmt::format("the operator '{}' has changed what it saves, so it starts afresh", member.label));
      remake(i);
    }
  }
  publish_shares();
}

}  // namespace metaopt::host
