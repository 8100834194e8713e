#pragma once

#include <metaopt/draft.hpp>

#include "operators.hpp"

// The Python operators that fit any encoding.

namespace metaopt::python {

/// The draft of a call that is under way.
class LentDraft {
 public:
  explicit LentDraft(Draft* draft) : draft_(draft) {}
  void take_back() { draft_ = nullptr; }

  Draft* operator->() const {
    if (draft_ == nullptr) throw std::runtime_error("a draft can be used only during the call that was given it");
    return draft_;
  }

 private:
  Draft* draft_;
};

struct DraftOperator : Learning<PythonOperator> {
  template <class... Arguments>
  void call_on_draft(Draft& draft, Rng& rng, const Arguments&... arguments) const {
    in_python([&] {
      const py::object lent = py::cast(LentDraft(&draft));
      const std::unique_ptr<LentDraft, void (*)(LentDraft*)> until_done(lent.cast<LentDraft*>(),
                                                                        [](LentDraft* used) { used->take_back(); });
      call(rng, keywords(), lent, arguments...);
    });
  }
};

struct PythonRuin : DraftOperator {
  void ruin(Draft& draft, std::size_t count, Rng& rng) const { call_on_draft(draft, rng, count); }
};

struct PythonRecreate : DraftOperator {
  void recreate(Draft& draft, Rng& rng) const { call_on_draft(draft, rng); }
};

inline void copy_indices(py::handle given, std::span<std::uint32_t> chosen, std::size_t limit,
                         const std::string& kind) {
  const auto [array, indices] = Array<std::int64_t>::from(given);
  const auto is_index = [&](std::int64_t index) { return index >= 0 && std::cmp_less(index, limit); };
  if (indices.size() != chosen.size() || !std::ranges::all_of(indices, is_index)) {
    throw std::out_of_range("a " + kind + " must return " + std::to_string(chosen.size()) + " indices from 0 to " +
                            std::to_string(limit - 1));
  }
  std::ranges::transform(indices, chosen.begin(), [](std::int64_t index) { return static_cast<std::uint32_t>(index); });
}

struct PythonSelection : Observing<PythonOperator> {
  void select(std::span<const double> fitness, std::span<std::uint32_t> pool, Rng& rng) const {
    in_python([&] {
      copy_indices(call(rng, keywords(), array_of<double>(fitness), pool.size()), pool, fitness.size(), "selection");
    });
  }
};

struct PythonReplacement : Observing<PythonOperator> {
  void replace(const Generation& generation, std::span<std::uint32_t> survivors, Rng& rng,
               const Context<>& context) const {
    const std::size_t count = 2 * survivors.size();
    std::vector<double> costs(count);
    std::vector<double> violations(count);
    for (std::size_t i = 0; i < count; ++i) {
      costs[i] = generation.score(i).cost;
      violations[i] = generation.score(i).violation;
    }
    in_python([&] {
      const py::dict given = keywords();
      given["parent_of"] = array_of<std::int64_t>(generation.parent_of);
      if (wants("genes")) given["genes"] = genes_of(context, count);
      if (wants("distances")) given["distances"] = distances_of(context, count);
      copy_indices(call(rng, given, array_of<double>(costs), array_of<double>(violations)), survivors, count,
                   "replacement");
    });
  }

  [[nodiscard]] py::list genes_of(const Context<>& context, std::size_t count) const {
    py::list rows;
    for (std::size_t i = 0; i < count; ++i) rows.append(array_of_genome(problem->encoding(), context.genome(i)));
    return rows;
  }

  static py::object distances_of(const Context<>& context, std::size_t count) {
    const auto table = Array<double>::with_shape({count, count});
    for (std::size_t row = 0; row < count; ++row) {
      for (std::size_t column = 0; column <= row; ++column)
        table.items[row * count + column] = table.items[column * count + row] = context.distance(row, column);
    }
    return table.object;
  }
};

struct AcceptanceBase : PythonOperator {
  bool decide(const AcceptanceStep& step, double temperature, Rng& rng) const {
    return in_python([&] {
      const py::dict given = keywords();
      given["best"] = step.best;
      given["memory"] = step.memory;
      given["temperature"] = temperature;
      return call(rng, given, step.now, step.after).cast<bool>();
    });
  }
};

struct PythonAcceptance : AcceptanceBase {
  bool accepts(const AcceptanceStep& step, Rng& rng) const { return decide(step, 0, rng); }
};

struct PythonCooledAcceptance : AcceptanceBase {
  bool accepts(const AcceptanceStep& step, double temperature, Rng& rng) const {
    return decide(step, temperature, rng);
  }
};

struct PythonStrategy : Observing<PythonOperator> {
  void make_mutant(const Donors& donors, std::span<double> mutant, Rng& rng) const {
    const auto table_of = [&](std::span<const double* const> rows) {
      const auto table = Array<double>::with_shape({rows.size(), donors.length});
      for (std::size_t i = 0; i < rows.size(); ++i)
        std::copy_n(rows[i], donors.length, table.items.data() + i * donors.length);
      return table.object;
    };
    in_python([&] {
      const py::dict given = keywords();
      if (wants("leaders")) given["leaders"] = array_of<std::int64_t>(donors.leaders);
      if (wants("replaced")) given["replaced"] = table_of(donors.replaced_members);
      const auto [array, numbers] =
          Array<double>::from(call(rng, given, table_of(donors.members), donors.target, donors.weight));
      if (numbers.size() != mutant.size())
        throw py::value_error("a strategy must return " + std::to_string(mutant.size()) +
                              " numbers, one for each column");
      std::ranges::copy(numbers, mutant.begin());
    });
  }
};

}  // namespace metaopt::python
