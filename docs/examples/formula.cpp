#include <metaopt/table_reader.hpp>
#include <metaopt/tree_encoding.hpp>
#include <valarray>

struct Formula {
  static constexpr auto name = "formula";
  static constexpr auto summary = "Finds a formula in x that gives y, with the least mean squared error";
  static constexpr bool thread_safe = true;
  using Encoding = metaopt::Trees;
  using Column = std::valarray<double>;  // a value for each row of the table

  // A node's symbol is its place in the list, which gives each a name and the number of its operands.
  enum : std::uint32_t { variable, plus, minus, times, divided, negated, sine, cosine };
  Encoding trees{60,
                 {{"x", 0}, {"+", 2}, {"-", 2}, {"*", 2}, {"/", 2}, {"neg", 1}, {"sin", 1}, {"cos", 1}},
                 Encoding::Constants{.lower = -1, .upper = 1, .whole = true}};
  std::string instance;
  metaopt::TableOptions options;
  Column x, y;

  void declare(metaopt::Parameters& parameters) {
    parameters.file("instance", instance, "A table with the columns x and y");
    options.declare(parameters);
  }

  void prepare() {
    if (instance.empty()) throw metaopt::InputError("give the points with --instance");
    const std::string text = metaopt::read_text_file(instance);
    metaopt::TableReader table(text, instance, {{"x"}, {"y"}}, options);
    std::vector<double> inputs, outputs;
    while (table.next()) {
      inputs.push_back(table.number("x"));
      outputs.push_back(table.number("y"));
    }
    x = Column(inputs.data(), inputs.size());
    y = Column(outputs.data(), outputs.size());
  }

  [[nodiscard]] const Encoding& encoding() const { return trees; }

  [[nodiscard]] double evaluate(std::span<const Encoding::Gene> genes) const {
    const auto apply = [&](Encoding::Gene node, std::span<const Column> operands) -> Column {
      if (node.symbol == plus) return operands[0] + operands[1];
      if (node.symbol == minus) return operands[0] - operands[1];
      if (node.symbol == times) return operands[0] * operands[1];
      if (node.symbol == divided) return operands[0] / operands[1];
      if (node.symbol == negated) return -operands[0];
      if (node.symbol == sine) return std::sin(operands[0]);
      if (node.symbol == cosine) return std::cos(operands[0]);
      return node.symbol == variable ? x : Column(node.value, x.size());
    };
    const Column errors = trees.evaluate<Column>(genes, apply) - y;
    const double mean = (errors * errors).sum() / static_cast<double>(x.size());
    return std::isnan(mean) ? metaopt::infinity : mean;
  }
};

METAOPT_PLUGIN(Formula)
