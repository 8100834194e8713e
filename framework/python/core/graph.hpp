#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <map>
#include <memory>
#include <metaopt/detail/rules/rule_set.hpp>
#include <mutex>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

// Writing a declared model's nodes from Python, one at a time or for whole arrays.

namespace metaopt::python {

namespace py = pybind11;

/// The items of an array, for as long as the caller holds that array.
template <class Item>
std::span<Item> items_of(const py::buffer& array) {
  py::buffer_info buffer = array.request(!std::is_const_v<Item>);
  if (buffer.itemsize != sizeof(Item) || PyBuffer_IsContiguous(buffer.view(), 'C') == 0) {
    throw py::type_error("the array is not contiguous, or has items of another size");
  }
  return {static_cast<Item*>(buffer.ptr), static_cast<std::size_t>(buffer.size)};
}

/// A call for an array writes its operands into `made`, whose size says how many there are.
class Graph {
 public:
  using Operand = abi::Rules::Operand;
  using Operation = abi::Rules::Operation;

  /// The first one's operand; the others follow it.
  Operand variables(std::size_t count, bool are_booleans) {
    require_memory(200.0 * static_cast<double>(count), "a model of this size");
    const auto first = static_cast<Operand>(2 * own().nodes.size());
    for (std::size_t i = 0; i < count; ++i) {
      own().add(Operation::variable, {Nodes::small(std::ssize(is_boolean_))});
      is_boolean_.push_back(are_booleans);
    }
    return first;
  }
  void step(const py::buffer& genes, double minimum, double maximum, double step) {
    for (Operand& gene : items_of<Operand>(genes)) gene = detail::RuleSet::stepped(own(), gene, minimum, maximum, step);
  }

  Operand integer(std::int64_t number) { return own().integer(number); }
  Operand real(double number) { return number == 0 ? zero : own().real(number); }
  void integers(const py::buffer& numbers, const py::buffer& made) {
    fill(made, items_of<const std::int64_t>(numbers), [&](std::int64_t number) { return integer(number); });
  }
  /// A mask is often stored as floats, and should cost no nodes either.
  void reals(const py::buffer& numbers, const py::buffer& made) {
    fill(made, items_of<const double>(numbers), [&](double number) { return number == 1 ? one : real(number); });
  }

  Operand add(std::uint32_t operation, const std::vector<Operand>& operands) {
    return combine(Operation{operation}, operands);
  }
  Operand add_pair(std::uint32_t operation, Operand left, Operand right) {
    return combine(Operation{operation}, std::array{left, right});
  }
  void add_rows(std::uint32_t operation, const py::buffer& rows, const py::buffer& made) {
    const auto operands = items_of<const Operand>(rows);
    const auto results = items_of<Operand>(made);
    for (std::size_t row = 0; row < results.size(); ++row) {
      const std::size_t width = operands.size() / results.size();
      results[row] = combine(Operation{operation}, operands.subspan(row * width, width));
    }
  }
  /// For rows that differ in length.
  void add_runs(std::uint32_t operation, const py::buffer& runs, const py::buffer& lengths, const py::buffer& made) {
    auto rest = items_of<const Operand>(runs);
    fill(made, items_of<const std::int64_t>(lengths), [&](std::size_t length) {
      if (length > rest.size()) throw py::index_error("the runs are shorter than their lengths");
      return combine(Operation{operation}, std::exchange(rest, rest.subspan(length)).first(length));
    });
  }
  /// Combines each item with all before it in its row.
  void accumulate(std::uint32_t operation, const py::buffer& rows, std::size_t width) {
    const auto items = items_of<Operand>(rows);
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i % width > 0) items[i] = add_pair(operation, items[i - 1], items[i]);
    }
  }

  /// Marks the conditions and the boolean variables.
  void find_conditions(const py::buffer& operands, const py::buffer& marks) {
    const Nodes& graph = own();
    fill<bool>(marks, items_of<const Operand>(operands), [&](Operand operand) {
      if (abi::Rules::is_number(operand)) return false;
      const auto [operation, end] = graph.nodes.at(abi::Rules::content_of(operand));
      if (operation != Operation::variable) return operation >= Operation::equal;
      return static_cast<bool>(is_boolean_[abi::Rules::content_of(graph.operands[end - 1])]);
    });
  }

  /// Of what these operands compute. Nodes that they do not use, and the order of writing, make no difference.
  std::uint64_t digest(const py::buffer& operands) {
    const Nodes& graph = own();
    std::vector<std::uint64_t> digests;
    digests.reserve(graph.nodes.size());
    const auto digest_of = [&](Operation operation, std::span<const Operand> words) {
      const bool has_operands = operation != Operation::integer && operation != Operation::real;
      std::uint64_t all = mixed(static_cast<std::uint64_t>(operation));
      for (const Operand word : words) {
        const bool is_node = has_operands && !abi::Rules::is_number(word);
        all = mixed(all ^ (is_node ? digests.at(abi::Rules::content_of(word)) : static_cast<std::uint32_t>(word)));
      }
      return all;
    };
    std::size_t begin = 0;
    for (const auto& [operation, end] : graph.nodes) {
      digests.push_back(digest_of(operation, std::span(graph.operands).subspan(begin, end - begin)));
      begin = end;
    }
    return digest_of(Operation::list, items_of<const Operand>(operands));
  }

  /// For pickling.
  using Saved = std::tuple<py::bytes, py::bytes, std::vector<bool>>;
  Saved saved() {
    const auto bytes_of = [](const auto& items) {
      return py::bytes(reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]);
    };
    return {bytes_of(own().nodes), bytes_of(own().operands), is_boolean_};
  }
  void load(const Saved& saved) {
    const auto read = [](std::string_view bytes, auto& items) {
      items.resize(bytes.size() / sizeof items[0]);
      bytes.copy(reinterpret_cast<char*>(items.data()), items.size() * sizeof items[0]);
    };
    read(std::string_view(std::get<0>(saved)), own().nodes);
    read(std::string_view(std::get<1>(saved)), own().operands);
    is_boolean_ = std::get<2>(saved);
  }

  [[nodiscard]] std::size_t size() { return own().nodes.size(); }
  [[nodiscard]] std::shared_ptr<detail::RuleGraph> shared() const { return nodes_; }

 private:
  using Nodes = detail::RuleGraph;
  static constexpr Operand zero = Nodes::small(0);
  static constexpr Operand one = Nodes::small(1);

  /// A run reads the nodes without the interpreter's lock, so it keeps those that it has and this goes on in a copy.
  Nodes& own() {
    if (nodes_.use_count() > 1) {
      const std::shared_ptr<Nodes> lent = std::exchange(nodes_, std::make_shared<Nodes>());
      const std::scoped_lock lock(lent->mutex);
      nodes_->nodes = lent->nodes;
      nodes_->operands = lent->operands;
    }
    return *nodes_;
  }

  /// Factors of 0 and 1 and terms of 0 get no node, so that a product with a sparse matrix stays small.
  Operand combine(Operation operation, std::span<const Operand> operands) {
    if (operation == Operation::multiply && operands.size() == 2) {
      if (operands[0] == zero || operands[1] == one) return operands[0];
      if (operands[1] == zero || operands[0] == one) return operands[1];
    } else if (operation == Operation::sum) {
      terms_.clear();
      std::ranges::remove_copy(operands, std::back_inserter(terms_), zero);
      if (terms_.size() < 2) return terms_.empty() ? zero : terms_[0];
      operands = terms_;
    }
    return own().add(operation, operands);
  }

  template <class Made = Operand, class Given, class Make>
  static void fill(const py::buffer& made, std::span<Given> given, const Make& make) {
    const auto results = items_of<Made>(made);
    if (results.size() != given.size()) throw py::index_error("the arrays differ in size");
    for (std::size_t i = 0; i < given.size(); ++i) results[i] = make(given[i]);
  }

  /// One step of SplitMix64. Checkpoints hold digests, so it must not change.
  static std::uint64_t mixed(std::uint64_t bits) {
    bits += 0x9e37'79b9'7f4a'7c15;
    bits = (bits ^ bits >> 30) * 0xbf58'476d'1ce4'e5b9;
    bits = (bits ^ bits >> 27) * 0x94d0'49bb'1331'11eb;
    return bits ^ bits >> 31;
  }

  std::shared_ptr<Nodes> nodes_ = std::make_shared<Nodes>();
  std::vector<bool> is_boolean_;  ///< for each value of a variable
  std::vector<Operand> terms_;    ///< of the sum at hand
};

inline void bind_graph(py::module_& module) {
  using enum abi::Rules::Operation;
  const std::map<std::string, Graph::Operation> named{{"list", list},
                                                      {"sum", sum},
                                                      {"subtract", subtract},
                                                      {"multiply", multiply},
                                                      {"divide", divide},
                                                      {"floor_divide", floor_divide},
                                                      {"remainder", remainder},
                                                      {"minimum", minimum},
                                                      {"maximum", maximum},
                                                      {"absolute", absolute},
                                                      {"square_root", square_root},
                                                      {"where", where},
                                                      {"lookup", lookup},
                                                      {"carried", carried},
                                                      {"fold", fold},
                                                      {"fold_result", fold_result},
                                                      {"equal", equal},
                                                      {"not_equal", not_equal},
                                                      {"less", less},
                                                      {"less_equal", less_equal},
                                                      {"negation", negation},
                                                      {"all", all},
                                                      {"any", any},
                                                      {"all_different", all_different},
                                                      {"allowed", allowed},
                                                      {"circuit", circuit},
                                                      {"cumulative", cumulative}};
  // As plain numbers, which pass into a call more quickly than an enum does.
  const py::dict operations;
  for (const auto& [name, operation] : named) operations[name.c_str()] = static_cast<std::uint32_t>(operation);
  module.attr("operations") = operations;
  py::class_<Graph>(module, "Graph")
      .def(py::init())
      .def("variables", &Graph::variables)
      .def("step", &Graph::step)
      .def("integer", &Graph::integer)
      .def("real", &Graph::real)
      .def("integers", &Graph::integers)
      .def("reals", &Graph::reals)
      .def("add", &Graph::add)
      .def("add_pair", &Graph::add_pair)
      .def("add_rows", &Graph::add_rows)
      .def("add_runs", &Graph::add_runs)
      .def("accumulate", &Graph::accumulate)
      .def("find_conditions", &Graph::find_conditions)
      .def("digest", &Graph::digest)
      .def("saved", &Graph::saved)
      .def("load", &Graph::load)
      .def("size", &Graph::size);
}

}  // namespace metaopt::python
