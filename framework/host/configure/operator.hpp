#pragma once

#include <memory>
#include <metaopt/segments.hpp>
#include <span>
#include <string>
#include <vector>

#include "host/plugins/component.hpp"

namespace metaopt::host {

/// One member of a portfolio. It is one component, or on a mixed genome one for each segment that it fits.
class Operator {
 public:
  struct Part {
    std::size_t segment = 0;                ///< its index in the genome
    std::unique_ptr<abi::Problem> problem;  ///< which shows the component only that segment; null for a whole genome
    Component component;
  };

  /// `kind` is an interface id. Throws an InputError if it fits nothing.
  Operator(const Registry& registry, const std::string& kind, const OperatorSpec& spec, const abi::Problem& problem);

  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  [[nodiscard]] const Listing& listing() const { return *parts_.front().component.listing; }
  [[nodiscard]] bool works_on_segments() const { return parts_.front().problem != nullptr; }
  /// Null if it leaves that segment alone.
  [[nodiscard]] const Part* part_for(std::size_t segment) const;
  /// The text that makes it again, from any folder.
  [[nodiscard]] std::string text() const;

  /// As it was asked for, so that a new build of its library gives its own defaults.
  [[nodiscard]] const std::string& typed() const { return typed_; }

  /// Null if it is of a kind that an algorithm defines.
  [[nodiscard]] const abi::Learner* learner() const { return parts_.front().component.object->as<abi::Learner>(); }
  /// Each part is shown its own segment of the genomes.
  void observe(std::span<const abi::Child> children, const abi::Encoding& whole);
  void learn(std::uint64_t uses, std::uint64_t improvements);
  [[nodiscard]] std::uint32_t state_version() const { return parts_.front().component.object->state_version(); }
  void archive(Archive& archive) { this->archive(archive, state_version()); }
  void archive(Archive& archive, std::uint32_t version);

 private:
  std::string typed_;
  std::vector<Part> parts_;
};

/// Whether an operator of this name can work on the encoding, or on one of its segments.
bool operator_fits(const Registry& registry, const std::string& kind, const std::string& name,
                   const abi::Encoding& encoding);

}  // namespace metaopt::host
