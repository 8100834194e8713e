#include "base/model/maker.hpp"

#include "base/model/problem.hpp"

namespace metaopt::base {

abi::Problem* ModelMaker::make_problem(const Request& request) const { return new ModelProblem(request, services_); }

}  // namespace metaopt::base
