#include "check/cases/stand_in.hpp"

#include <cmath>
#include <metaopt/encodings.hpp>

#include "base/services.hpp"
#include "check/cases/genomes.hpp"

namespace metaopt::check {
namespace {

struct Offer final : abi::Component {
  void* find(const char* wanted) override {
    return std::string_view(wanted) == abi::Problem::id ? static_cast<abi::Problem*>(StandIn::offered) : nullptr;
  }
  void declare(abi::Declarations& /*declarations*/) override {}
  void prepare(const abi::Problem* /*problem*/, abi::Run* /*run*/) override {}
  void recommend(abi::Recommendations& /*recommendations*/) const override {}
  void learn(std::uint64_t /*uses*/, std::uint64_t /*improvements*/) override {}
  [[nodiscard]] std::uint32_t state_version() const override { return 1; }
  void archive(Archive& /*archive*/, std::uint32_t /*saved_version*/) override {}
};

}  // namespace

StandIn::StandIn(std::unique_ptr<abi::Encoding> encoding, Rng rng, bool awkward)
    : encoding_(std::move(encoding)), awkward_(awkward), own_genes_(sdk_encoding(encoding_->name()) == nullptr) {
  if (std::string_view(encoding_->name()) == Permutation::name) places_.resize(encoding_->length());
  for (auto& [x, y] : places_) {
    x = rng.uniform(0, 1000);
    y = rng.uniform(0, 1000);
  }
  traits_.thread_safe = true;
  traits_.maximizes = awkward && places_.empty();
}

const abi::Descriptor& StandIn::descriptor() {
  static const abi::Entry entry{
      abi::Problem::id, name, "", "", false, [](abi::Services*) -> abi::Component* { return new Offer; }, nullptr};
  static const abi::Descriptor listed{abi::version, 1, &entry};
  return listed;
}

Score StandIn::score_of(const void* genome) const {
  if (!encoding_->valid(genome)) throw PluginError("the problem was asked to evaluate an invalid genome");
  StringSink sink;  // an author's genes may have padding, which their text has not
  if (own_genes_) encoding_->write(genome, sink);
  const std::string_view bytes = own_genes_
                                     ? std::string_view(sink.text)
                                     : std::string_view(static_cast<const char*>(genome), encoding_->genome_size());
  const std::uint64_t digest = std::hash<std::string_view>()(bytes);
  ++evaluations;
  trail += digest;

  Score score;
  const auto* tour = static_cast<const std::uint32_t*>(genome);
  for (std::size_t i = 0; i < places_.size(); ++i) score.cost += distance(tour[i], tour[(i + 1) % places_.size()]);
  if (!places_.empty()) return score;
  std::uint64_t before = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const auto byte = static_cast<std::uint8_t>(bytes[i]);
    score.cost += static_cast<double>(1 + Rng(i << 16 | before << 8 | byte).below(100));
    before = byte;
  }
  return awkward_ ? Score{digest % 4 == 0 ? 1.0 : 0.0, -score.cost} : score;
}

void StandIn::add_second_objective() {
  both_ = {{{"first", traits_.maximizes, 0}, {"second", false, 1}}};
  several_ = {both_.data(), both_.size()};
  traits_.outputs = both_.size();
}

void StandIn::evaluate_all(std::span<abi::Evaluation> rows, const StopFlag* /*stop*/) const {
  for (abi::Evaluation& row : rows) {
    row.score = score_of(row.genome);
    row.status = abi::Evaluation::Status::scored;
    if (row.outputs == nullptr || traits_.outputs == 0) continue;
    row.outputs[0] = objective(row.score.cost);
    row.outputs[1] = std::floor(std::fmod(std::abs(row.score.cost) * 37, 20) - row.score.cost / 10);
  }
}

const void* StandIn::find_view(const char* view_id) const {
  if (traits_.outputs > 0 && std::string_view(view_id) == abi::Objectives::id) return &several_;
  if (std::string_view(view_id) == abi::BudgetSpent::id) return static_cast<const abi::BudgetSpent*>(this);
  if (!offers_view || places_.empty() || std::string_view(view_id) != Distances::id) return nullptr;
  gave_view = true;
  std::call_once(near_found_, [&] { find_near(); });
  return static_cast<const Distances*>(this);
}

double StandIn::distance(std::uint32_t from, std::uint32_t to) const {
  const double across = places_.at(to).first - places_.at(from).first;
  const double up = places_[to].second - places_[from].second;
  return std::ceil(std::sqrt(across * across + up * up)) + (awkward_ && from < to ? (7 * from + to) % 50 : 0);
}

void StandIn::find_near() const {
  std::vector<std::pair<double, std::uint32_t>> others;
  for (std::uint32_t from = 0; from < places_.size(); ++from) {
    others.clear();
    for (std::uint32_t to = 0; to < places_.size(); ++to) {
      if (to != from) others.emplace_back(distance(from, to), to);
    }
    std::partial_sort(others.data(), others.data() + near_count(), others.data() + others.size());
    for (std::size_t i = 0; i < near_count(); ++i) near_.push_back(others[i].second);
  }
}

}  // namespace metaopt::check
