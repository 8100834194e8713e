#include "host/configure/segment_operators.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <metaopt/abi/steps.hpp>
#include <metaopt/error.hpp>

#include "host/configure/bare_problem.hpp"

namespace metaopt::host {
namespace {

class SegmentProblem final : public BareProblem {
 public:
  SegmentProblem(const abi::Problem& whole, const abi::Encoding& encoding) : whole_(whole), encoding_(encoding) {}

  [[nodiscard]] const Traits& traits() const override { return whole_.traits(); }
  [[nodiscard]] const abi::Encoding& encoding() const override { return encoding_; }
  void evaluate_all(std::span<abi::Evaluation> /*rows*/, const StopFlag* /*stop*/) const override {
    throw InputError("an operator that evaluates genomes itself cannot work on a model with mixed variables");
  }
  [[nodiscard]] abi::Tree* tree(TreeOptions /*options*/) const override { return nullptr; }
  [[nodiscard]] const void* find_view(const char* view_id) const override {
    return std::strcmp(view_id, abi::BudgetSpent::id) == 0 ? whole_.find_view(view_id) : nullptr;
  }

 private:
  const abi::Problem& whole_;
  const abi::Encoding& encoding_;
};

template <class Interface>
class Joined : public abi::Object, public Interface {
 public:
  Joined(const abi::Encoding& whole, std::vector<SegmentWorker> workers)
      : workers_(std::move(workers)), whole_(whole), genome_size_(whole.genome_size()) {
    for (const SegmentWorker& worker : workers_) genes_ += worker.segment.length();
  }

  void* find(const char* /*id*/) final { return static_cast<Interface*>(this); }

 protected:
  static const Interface& own(const SegmentWorker& worker) { return *static_cast<const Interface*>(worker.interface); }

  /// Valid until this thread's next call.
  static abi::Context context_for(const SegmentWorker& worker, abi::Context context) {
    context.problem = worker.problem;
    context.encoding = worker.segment.encoding->typed();
    context.length = worker.segment.length();
    if (!worker.sees_individuals) return context;
    thread_local std::vector<const void*> individuals;
    individuals.resize(context.population.size);
    for (std::size_t i = 0; i < individuals.size(); ++i)
      individuals[i] = worker.segment.in(context.population.genomes[i]);
    context.population.genomes = individuals.data();
    return context;
  }

  const SegmentWorker& draw_worker(Rng& rng) const {
    if (workers_.size() == 1) return workers_.front();
    auto worker = workers_.begin();
    for (std::size_t gene = rng.below(genes_); gene >= worker->segment.length(); ++worker)
      gene -= worker->segment.length();
    return *worker;
  }

  std::vector<SegmentWorker> workers_;
  const abi::Encoding& whole_;
  std::size_t genome_size_;

 private:
  std::size_t genes_ = 0;
};

struct JoinedMutation final : Joined<abi::Mutation> {
  using Joined::Joined;

  void mutate(void* genome, Rng& rng, const abi::Context& context) const override {
    const SegmentWorker& worker = draw_worker(rng);
    own(worker).mutate(worker.segment.in(genome), rng, context_for(worker, context));
  }
};

struct JoinedCrossover final : Joined<abi::Crossover> {
  using Joined::Joined;

  [[nodiscard]] std::size_t parents() const override {
    std::size_t most = 2;
    for (const SegmentWorker& worker : workers_) most = std::max(most, own(worker).parents());
    return most;
  }

  [[nodiscard]] bool needs_distinct_parents() const override {
    return std::ranges::any_of(workers_,
                               [](const SegmentWorker& worker) { return own(worker).needs_distinct_parents(); });
  }

  void cross(const void* const* genomes, void* first_child, void* second_child, Rng& rng,
             const abi::Context& context) const override {
    std::memcpy(first_child, genomes[0], genome_size_);
    std::memcpy(second_child, genomes[1], genome_size_);
    for (const SegmentWorker& worker : workers_) {
      std::array<const void*, most_parents> mates{};
      for (std::size_t i = 0; i < own(worker).parents(); ++i) mates[i] = worker.segment.in(genomes[i]);
      own(worker).cross(mates.data(), worker.segment.in(first_child), worker.segment.in(second_child), rng,
                        context_for(worker, context));
    }
  }
};

/// The segments that it does not fit are drawn at random.
struct JoinedInitializer final : Joined<abi::Initializer> {
  using Joined::Joined;

  [[nodiscard]] bool works_on_all() const override { return own(workers_.front()).works_on_all(); }

  void initialize(void* const* genomes, std::size_t count, Rng& rng, const abi::Context& context) const override {
    for (void* genome : std::span(genomes, count)) whole_.randomize(genome, rng);
    std::vector<void*> parts(count);
    for (const SegmentWorker& worker : workers_) {
      for (std::size_t i = 0; i < count; ++i) parts[i] = worker.segment.in(genomes[i]);
      own(worker).initialize(parts.data(), count, rng, context_for(worker, context));
    }
  }
};

struct JoinedRepair final : Joined<abi::Repair> {
  using Joined::Joined;

  void repair(void* genome, Rng& rng, const abi::Context& context) const override {
    for (const SegmentWorker& worker : workers_)
      own(worker).repair(worker.segment.in(genome), rng, context_for(worker, context));
  }
};

/// A move's fields are its author's business, and count within the segment. So the segment's index is added to its
/// kind.
class JoinedNeighborhood final : public Joined<abi::Neighborhood> {
 public:
  using Joined::Joined;

  [[nodiscard]] MoveKind kind() const override { return own(workers_.front()).kind(); }

  void propose(const void* genome, Move* moves, std::size_t count, Rng& rng,
               const abi::Context& context) const override {
    for (Move& move : std::span(moves, count)) {
      const SegmentWorker& worker = draw_worker(rng);
      own(worker).propose(worker.segment.in(genome), &move, 1, rng, context_for(worker, context));
      move.kind = kind_for(worker);
    }
  }

  [[nodiscard]] Degree degree(std::size_t position, const abi::Context& context) const override {
    const SegmentWorker* worker = worker_at(position);
    if (worker == nullptr) return {};
    return own(*worker).degree(position - worker->segment.first, context_for(*worker, context));
  }

  void list(const void* genome, std::size_t position, std::uint64_t first, Move* moves, std::size_t count, Rng& rng,
            const abi::Context& context) const override {
    const SegmentWorker* worker = worker_at(position);
    if (worker == nullptr) return;  // it has no moves there
    own(*worker).list(worker->segment.in(genome), position - worker->segment.first, first, moves, count, rng,
                      context_for(*worker, context));
    for (Move& move : std::span(moves, count)) move.kind = kind_for(*worker);
  }

  std::size_t filter(Move* /*moves*/, std::size_t /*count*/) const override { return 0; }

  /// A move that an earlier operator proposed for another segment changes nothing.
  void apply(void* genome, const Move& move, const abi::Context& context) const override {
    if (const SegmentWorker* worker = worker_of(move)) {
      own(*worker).apply(worker->segment.in(genome), own_move(*worker, move), context_for(*worker, context));
    }
  }

  [[nodiscard]] Touched touches(const void* genome, const Move& move, const abi::Context& context) const override {
    const SegmentWorker* worker = worker_of(move);
    if (worker == nullptr) return {};
    Touched touched =
        own(*worker).touches(worker->segment.in(genome), own_move(*worker, move), context_for(*worker, context));
    const std::uint64_t salt = Rng(worker->index).bits();  // so that two segments share no feature
    for (std::uint64_t& feature : touched.destroyed) feature ^= salt;
    for (std::uint64_t& feature : touched.created) feature ^= salt;
    return touched;
  }

 private:
  static MoveKind kind_for(const SegmentWorker& worker) {
    return own(worker).kind() + static_cast<MoveKind>(worker.index);
  }

  static Move own_move(const SegmentWorker& worker, Move move) {
    move.kind = own(worker).kind();
    return move;
  }

  [[nodiscard]] const SegmentWorker* worker_of(const Move& move) const {
    const auto found = std::ranges::find(workers_, move.kind, kind_for);
    return found == workers_.end() ? nullptr : &*found;
  }

  [[nodiscard]] const SegmentWorker* worker_at(std::size_t position) const {
    const auto found = std::ranges::partition_point(workers_, [&](const SegmentWorker& worker) {
      return worker.segment.first + worker.segment.length() <= position;
    });
    return found != workers_.end() && found->segment.first <= position ? &*found : nullptr;
  }
};

}  // namespace

bool must_cover_segments(std::string_view kind) {
  return kind == abi::Mutation::id || kind == abi::Crossover::id || kind == abi::Neighborhood::id;
}

bool works_on_drafts(std::string_view kind) { return kind == abi::Ruin::id || kind == abi::Recreate::id; }

bool can_work_on_segments(std::string_view kind) {
  return must_cover_segments(kind) || works_on_drafts(kind) || kind == abi::Initializer::id || kind == abi::Repair::id;
}

std::unique_ptr<abi::Problem> problem_of_segment(const abi::Problem& whole, const Segment& segment) {
  return std::make_unique<SegmentProblem>(whole, *segment.encoding);
}

std::unique_ptr<abi::Object> join_segments(std::string_view kind, const abi::Encoding& whole,
                                           std::vector<SegmentWorker> workers) {
  if (kind == abi::Mutation::id) return std::make_unique<JoinedMutation>(whole, std::move(workers));
  if (kind == abi::Crossover::id) return std::make_unique<JoinedCrossover>(whole, std::move(workers));
  if (kind == abi::Initializer::id) return std::make_unique<JoinedInitializer>(whole, std::move(workers));
  if (kind == abi::Repair::id) return std::make_unique<JoinedRepair>(whole, std::move(workers));
  return std::make_unique<JoinedNeighborhood>(whole, std::move(workers));
}

}  // namespace metaopt::host
