#include <metaopt/plugin.hpp>

#include "compiled.hpp"
#include "schedule/critical_path.hpp"

namespace declared {

namespace abi = metaopt::abi;

struct Nothing {
  static constexpr auto name = "declared";
};

/// No problem itself: it makes one of each model that C++ or Python declares.
class Engine final : public metaopt::detail::ComponentAdapter<Nothing>, private abi::RuleEngine {
 public:
  void* find(const char* wanted) override {
    return metaopt::detail::names<RuleEngine>(wanted) ? static_cast<RuleEngine*>(this) : nullptr;
  }
  void prepare(const abi::Problem* /*problem*/, abi::Run* /*run*/) override {}

 private:
  [[nodiscard]] abi::CompiledRules* compile(const Rules& rules) const override { return new Compiled(rules); }
};

}  // namespace declared

extern "C" __attribute__((visibility("default"))) const metaopt::abi::Descriptor* metaopt_plugin() {
  using namespace metaopt;
  static const metaopt::abi::Entry entries[] = {
      {metaopt::abi::Service::id, declared::Nothing::name, "The engine of declared models", "", false,
       &detail::create<declared::Nothing, declared::Engine>, nullptr},
      detail::entry_for<declared::CriticalPath>(),
      detail::entry_for<declared::BacktrackingLns>()};
  static const metaopt::abi::Descriptor descriptor{metaopt::abi::version, std::size(entries), entries};
  return &descriptor;
}
