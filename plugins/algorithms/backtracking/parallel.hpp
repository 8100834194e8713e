#pragma once

#include <memory>
#include <metaopt/plugin.hpp>
#include <mutex>
#include <vector>

#include "helper.hpp"
#include "pieces.hpp"
#include "tree_size.hpp"

namespace backtracking {

/// The textbook's search, which gets help from other threads and ranks once it has gone on for a while.
template <class Textbook>
class Parallel : public Textbook {
 public:
  [[gnu::flatten]] void step(Search& search) {
    if (steps_alone_ == 0) return share(search);
    --steps_alone_;
    Textbook::step(search);
  }

  /// One task, on any thread or rank.
  void work(const Search& search, Archive& request, const StopFlag& pause, Archive& reply) {
    Stack stack;
    End end;
    Terms terms;
    request(stack, end, terms);
    Findings findings;
    try {
      std::unique_ptr<Helper<Textbook>> helper = idle_helper(search);
      findings = helper->search(stack, end, terms, pause);
      const std::scoped_lock lock(mutex_);
      if (!findings.failed) idle_.push_back(std::move(helper));
    } catch (const std::exception&) {
      findings.failed = true;  // a better solution may yet keep the search from coming here
    }
    reply(stack, findings);
  }

  double share_done(const Search& search) {
    const abi::Tasks* tasks = find_help(search);
    return size_.share_done(search, this->settings_, this->path_.stack(), *this->solutions_,
                            tasks != nullptr ? tasks->workers() : 1);
  }

 private:
  /// One round, if that pays. It is kept out of `step`, which may take only nanoseconds.
  [[gnu::cold, gnu::noinline]] void share(Search& search) {
    abi::Tasks* tasks = find_help(search);
    constexpr std::uint64_t least_worth_sharing = 1000;
    if (tasks == nullptr || std::min(search.evaluations_left(), search.iterations_left()) < least_worth_sharing) {
      pieces_.clear();
    } else if (pieces_.empty() && tasks->is_due()) {
      pieces_.begin(this->path_.stack());
    }
    if (!pieces_.empty()) {
      pieces_.search_round(search, *tasks);
      pieces_.collect(search, this->path_, *this->solutions_);
    }
    if (pieces_.empty() && search.proceed()) go_on_alone(search, tasks != nullptr);
  }

  /// Replays and fronts need every step in turn.
  [[nodiscard]] abi::Tasks* find_help(const Search& search) const {
    if (search.tracing() || search.objective_count() > 1 || pieces_.has_failed()) return nullptr;
    return search.run().as<abi::Tasks>();
  }

  void go_on_alone(const Search& search, bool may_get_help) {
    const Path::Arrival arrival = this->path_.catch_up(search.run().stop);
    if (arrival == Path::Arrival::lost) {
      throw PluginError(
          "the problem's search tree gives a node other choices when it comes back to it; "
          "mend that, or use --threads 1 and no --mpi");
    }
    if (arrival == Path::Arrival::there) steps_alone_ = may_get_help ? 64 : unlimited;
  }

  std::unique_ptr<Helper<Textbook>> idle_helper(const Search& search) {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
      lock.unlock();
      return std::make_unique<Helper<Textbook>>(search, this->settings_);
    }
    std::unique_ptr<Helper<Textbook>> helper = std::move(idle_.back());
    idle_.pop_back();
    return helper;
  }

  std::uint64_t steps_alone_ = 0;
  Pieces pieces_;
  TreeSize size_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Helper<Textbook>>> idle_;
};

}  // namespace backtracking
