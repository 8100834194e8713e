#pragma once

#include <metaopt/abi/component.hpp>
#include <metaopt/abi/models.hpp>

namespace metaopt::base {

class ModelMaker final : public abi::ModelMaker {
 public:
  explicit ModelMaker(abi::Services& services) : services_(services) {}

  [[nodiscard]] abi::Problem* make_problem(const Request& request) const override;

 private:
  abi::Services& services_;
};

}  // namespace metaopt::base
