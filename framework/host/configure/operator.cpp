#include "host/configure/operator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/suggest.hpp"
#include "host/configure/segment_operators.hpp"

namespace metaopt::host {
namespace {

bool any_fits(const std::vector<const Listing*>& listings, std::string_view encoding) {
  return std::ranges::any_of(listings, [&](const Listing* listing) { return listing->fits(encoding); });
}

[[noreturn]] void refuse_misfit(const Registry& registry, const std::string& kind, const std::string& name,
                                const std::vector<Segment>& segments) {
  std::set<std::string> encodings;
  std::set<std::string> fitting;
  for (const Segment& segment : segments) {
    encodings.insert(segment.encoding->name());
    for (const std::string& other : registry.names(kind, segment.encoding->name())) fitting.insert(other);
  }
  throw InputError(fmt::format("the {} '{}' fits none of this model's kinds of gene ({}); those that fit: {}",
                               kind_name(kind), name, base::listed({encodings.begin(), encodings.end()}),
                               base::listed({fitting.begin(), fitting.end()})));
}

}  // namespace

Operator::Operator(const Registry& registry, const std::string& kind, const OperatorSpec& spec,
                   const abi::Problem& problem)
    : typed_(spec.text) {
  const std::vector<const Listing*> listings = registry.require(kind, spec.name);
  if (!is_mixed(problem.encoding()) || !can_work_on_segments(kind) || any_fits(listings, problem.encoding().name())) {
    parts_.push_back({0, nullptr, make_operator(registry, kind, spec, problem)});
    return;
  }
  const std::vector<Segment> segments = segments_of(problem.encoding());
  for (std::size_t index = 0; index < segments.size(); ++index) {
    if (!any_fits(listings, segments[index].encoding->name())) continue;
    if (works_on_drafts(kind) && (!parts_.empty() || Routes::of(*segments[index].encoding) == nullptr)) continue;
    std::unique_ptr<abi::Problem> shown = problem_of_segment(problem, segments[index]);
    Component component = make_operator(registry, kind, spec, *shown);
    parts_.push_back({index, std::move(shown), std::move(component)});
  }
  if (parts_.empty()) refuse_misfit(registry, kind, spec.name, segments);
}

const Operator::Part* Operator::part_for(std::size_t segment) const {
  const auto found = std::ranges::lower_bound(parts_, segment, {}, &Part::segment);
  return found != parts_.end() && found->segment == segment ? &*found : nullptr;
}

/// With every parameter, unless the parts have settled them differently.
std::string Operator::text() const {
  const std::string whole = operator_text(parts_.front().component);
  const auto agrees = [&](const Part& part) { return operator_text(part.component) == whole; };
  return std::ranges::all_of(parts_, agrees) ? whole : typed_;
}

void Operator::observe(std::span<const abi::Child> children, const abi::Encoding& whole) {
  for (const Part& part : parts_) {
    std::vector<abi::Child> shown(children.begin(), children.end());
    const Segment segment = works_on_segments() ? segments_of(whole)[part.segment] : Segment();
    for (abi::Child& child : shown) {
      for (const void** genome : {&child.genome, &child.parents[0], &child.parents[1]}) *genome = segment.in(*genome);
    }
    part.component.object->as<abi::Learner>()->observe(shown.data(), shown.size());
  }
}

void Operator::learn(std::uint64_t uses, std::uint64_t improvements) {
  for (const Part& part : parts_) part.component.object->learn(uses, improvements);
}

void Operator::archive(Archive& archive, std::uint32_t version) {
  if (version == 0 || version > state_version()) throw InputError("it cannot read that version of its state");
  const bool is_current = version == state_version();
  for (const Part& part : parts_) {
    abi::Component& own = *part.component.object;
    own.archive(archive, is_current ? own.state_version() : version);
  }
}

bool operator_fits(const Registry& registry, const std::string& kind, const std::string& name,
                   const abi::Encoding& encoding) {
  const std::vector<const Listing*> listings = registry.named(kind, name);
  const auto fits = [&](const Segment& segment) { return any_fits(listings, segment.encoding->name()); };
  return any_fits(listings, encoding.name()) ||
         (can_work_on_segments(kind) && std::ranges::any_of(segments_of(encoding), fits));
}

}  // namespace metaopt::host
