// A shared library that is no usable plugin, in the way that its build chooses.

#if defined(OTHER_ABI)
#include <metaopt/abi/component.hpp>
extern "C" __attribute__((visibility("default"))) const metaopt::abi::Descriptor* metaopt_plugin() {
  static const metaopt::abi::Descriptor descriptor{OTHER_ABI, 0, nullptr};
  return &descriptor;
}
#elif defined(UNRESOLVED)
const void* defined_nowhere(int);
extern "C" __attribute__((visibility("default"))) const void* metaopt_plugin() { return defined_nowhere(1); }
#else
extern "C" __attribute__((visibility("default"))) int something_else() { return 0; }
#endif
