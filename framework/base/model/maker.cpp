#include "base/model/maker.hpp"

#include "base/model/problem.hpp"

namespace metaopt::base {

abi::ModelMaker& model_maker() {
  struct Maker final : abi::ModelMaker {
    [[nodiscard]] abi::Problem* make_problem(const Request& request) const override {
      return new ModelProblem(request);
    }
  };
  static Maker maker;
  return maker;
}

}  // namespace metaopt::base
