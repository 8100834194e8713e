#pragma once

#include <metaopt/abi/models.hpp>

namespace metaopt::base {

abi::ModelMaker& model_maker();

}  // namespace metaopt::base
