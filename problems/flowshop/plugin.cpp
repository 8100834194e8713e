#include <map>
#include <metaopt/plugin.hpp>
#include <metaopt/table_reader.hpp>
#include <optional>

#include "gantt.hpp"
#include "insertions.hpp"
#include "shop_file.hpp"
#include "tree.hpp"

namespace flowshop {

class Problem {
 public:
  static constexpr auto name = "flowshop";
  static constexpr auto summary = "Flow shop: the order of jobs in which all have passed through the machines soonest";
  static constexpr bool thread_safe = true;
  using Encoding = metaopt::Permutation;

  void declare(metaopt::Parameters& parameters) {
    parameters.file("instance", path_,
                    "A table of jobs by machines, or their counts and then the times, as Taillard has them");
    parameters.choice("rows", rows_, {"auto", "jobs", "machines"}, "Whether a row of times is a job or a machine");
    table_.declare(parameters);
    parameters.number("instance-number", number_, {1, 1e6}, "Which instance to take from a file that has several");
    parameters.number("n", size_, {1, most_jobs}, "Without --instance: this many random jobs (20 if absent)");
    parameters.number("machines", machines_, {1, most_machines},
                      "Without --instance: this many machines (5 if absent)");
    parameters.number("instance-seed", seed_, {0, metaopt::infinity}, "Fixes the random times");
  }

  void prepare() {
    if (path_.empty()) {
      size_ = size_.value_or(20);
      machines_ = machines_.value_or(5);
      shop_ = generate_shop(*size_, *machines_, seed_);
    } else {
      if (size_ || machines_)
        throw metaopt::InputError("--n and --machines generate an instance, so they cannot go with --instance");
      const std::string text = metaopt::read_text_file(path_, 1'000'000);
      const std::optional<shared::Layout> layout = find_job_table(text, path_, table_);
      if (layout && number_ > 1)
        throw metaopt::InputError(path_ + " is one table, so it has no instance " + std::to_string(number_));
      shop_ = layout ? read_job_table(*layout, rows_) : read_shop_file(text, path_, rows_, number_);
    }
  }

  void recommend(metaopt::Recommendations& recommendations) const {
    recommendations.add("lns.ruin", "random");
    recommendations.add("lns.removals", "3");
    recommendations.add("auto.proof-evals", shop_.jobs() <= 12 ? "3000000" : "0");
  }

  [[nodiscard]] Encoding encoding() const { return Encoding(shop_.jobs()); }
  [[nodiscard]] double evaluate(Order order) const { return shop_.makespan(order); }
  [[nodiscard]] double best_possible() const { return Tree(shop_).bound(); }

  void greedy(std::span<Job> order, metaopt::Rng& /*rng*/) const { starting_order(shop_, order); }
  [[nodiscard]] Insertions insertions() const { return Insertions(shop_); }
  [[nodiscard]] Tree tree(metaopt::TreeOptions options) const {
    if (options.pruning == metaopt::Pruning::constraint || options.pruning == metaopt::Pruning::forward)
      metaopt::warn("this problem has no constraints, so only its bound prunes, whatever --prune says");
    return Tree(shop_);
  }

  [[nodiscard]] std::string describe_instance() const { return shop_.layout; }

  void tabulate(Order order, metaopt::abi::Rows& rows) const {
    const bool has_names = !shop_.job_names.empty();
    has_names ? rows.add({"job", "name", "machine", "start", "end"}) : rows.add({"job", "machine", "start", "end"});
    for_each_task(shop_, order, [&](Job job, std::size_t number, double start, double end) {
      const metaopt::abi::Cell machine =
          shop_.machine_names.empty() ? metaopt::abi::Cell(number + 1) : shop_.machine_names[number];
      has_names ? rows.add({job + 1, shop_.job_names[job], machine, start, end})
                : rows.add({job + 1, machine, start, end});
    });
  }

  /// Bare genes, or the table above.
  void read(std::string_view text, std::span<Job> order) const {
    std::string genes(text);
    metaopt::detail::with_line_numbers([&] {
      if (metaopt::lower_case(text).find("machine") == std::string::npos) return;
      metaopt::TableReader table(text, "", {{"job"}, {"start"}, {"end"}});
      // A spreadsheet may have sorted the rows. In sum, a later job starts and ends no sooner than an earlier one.
      std::map<double, double> times_by_job;
      while (table.next()) times_by_job[table.number("job")] += table.number("start") + table.number("end");
      std::multimap<double, double> jobs_by_time;
      for (const auto& [job, time] : times_by_job) jobs_by_time.emplace(time, job);
      genes.clear();
      for (const auto& [time, job] : jobs_by_time) metaopt::detail::append_number(genes.append(" "), job, 0);
    });
    encoding().read(genes, order);
  }

  [[nodiscard]] std::string describe_position(std::size_t place) const { return "place " + std::to_string(place + 1); }
  [[nodiscard]] std::string describe_value(std::size_t /*place*/, Job job) const {
    return (shop_.job_names.empty() ? "job " : "") + shop_.job_name(job);
  }

  [[nodiscard]] std::string draw_text(Order order) const { return gantt_text(shop_, order); }
  [[nodiscard]] std::string draw_svg(Order order, std::span<const std::uint8_t> placed) const {
    const auto count =
        placed.empty() ? order.size() : static_cast<std::size_t>(std::ranges::find(placed, 0) - placed.begin());
    return gantt_svg(shop_, order.first(count), {});
  }
  /// A job has moved if it has two new neighbours.
  [[nodiscard]] std::string draw_change(Order before, Order after) const {
    const auto neighbors_in = [](Order order) {
      std::vector<std::pair<Job, Job>> both(order.size());
      for (std::size_t i = 0; i < order.size(); ++i) {
        both[order[i]] = {order[i > 0 ? i - 1 : i], order[std::min(i + 1, order.size() - 1)]};
      }
      return both;
    };
    const auto old_neighbors = neighbors_in(before);
    const auto new_neighbors = neighbors_in(after);
    std::vector<bool> moved(after.size());
    for (const Job job : after) {
      moved[job] = old_neighbors[job].first != new_neighbors[job].first &&
                   old_neighbors[job].second != new_neighbors[job].second;
    }
    return gantt_svg(shop_, after, moved);
  }

 private:
  std::string path_;
  std::size_t number_ = 1;
  Rows rows_ = Rows::automatic;
  metaopt::TableOptions table_;
  std::optional<std::size_t> size_;
  std::optional<std::size_t> machines_;
  std::uint64_t seed_ = 1;
  Shop shop_;
};

}  // namespace flowshop

METAOPT_PLUGIN(flowshop::Problem)
