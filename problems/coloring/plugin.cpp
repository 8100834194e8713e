#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <metaopt/plugin.hpp>
#include <metaopt/text_reader.hpp>

#include "conflicts.hpp"
#include "files.hpp"
#include "picture.hpp"
#include "tree.hpp"

namespace coloring {

class Coloring {
 public:
  static constexpr auto name = "coloring";
  static constexpr auto summary = "Graph colouring: gives every vertex a colour that none of its neighbours has";
  static constexpr bool satisfaction = true;
  static constexpr bool thread_safe = true;
  using Encoding = metaopt::Integers;

  void declare(metaopt::Parameters& parameters) {
    parameters.file("instance", path_,
                    "A list of edges, an adjacency matrix, a DIMACS .col file or a Matrix Market file");
    parameters.text("columns", reading_.table.columns, "Each column's role in a list of edges: from, to or skip");
    parameters.choice("header", reading_.table.header, {"auto", "yes", "no"},
                      "Whether the first row of a list holds headings or counts, and is no edge");
    shared::declare(parameters, reading_.letter_case);
    parameters.number("colors", colors_, {1, most_vertices}, "By default as many as a greedy colouring needs");
    parameters.number("n", size_, {1, most_vertices}, "Without a file: the vertices to generate, by default 20");
    parameters.number("degree", degree_, {0, 1000}, "About how many neighbours a generated vertex has");
    parameters.number("instance-seed", seed_, {0, metaopt::infinity}, "Fixes the generated graph");
  }

  void prepare() {
    if (path_.empty()) {
      size_ = size_.value_or(20);
      metaopt::require_memory(8.0 * static_cast<double>(*size_ * degree_), "a graph of this size and degree");
      graph_ = generate(*size_, degree_, seed_);
    } else {
      if (size_) throw metaopt::InputError("--n generates a graph, so it cannot go with --instance");
      GraphFile file = read_graph(metaopt::read_text_file(path_), path_, reading_);
      description_ = file.description();
      graph_ = std::move(file.graph);
      names_ = std::move(file.names);
    }
    const std::size_t most_colors = most_table_cells / graph_.size();
    if (!colors_) {
      std::vector<std::int32_t> colors(graph_.size());
      color_greedily(graph_, most_colors, colors, nullptr);
      colors_ = std::ranges::max(colors) + 1;
      if (*colors_ > 3) {  // DSATUR needs a third colour only if the graph does
        metaopt::warn("without --colors, the " + std::to_string(*colors_) +
                      " colours of a greedy colouring are allowed; 'optimal' then means no conflict, not the fewest "
                      "colours, so try --colors " +
                      std::to_string(*colors_ - 1));
      }
    }
    if (*colors_ > most_colors) {
      throw metaopt::InputError("--colors is " + std::to_string(*colors_) + ", but the limit for " +
                                std::to_string(graph_.size()) + " vertices is " + std::to_string(most_colors));
    }
    metaopt::require_memory(4.0 * static_cast<double>(graph_.size() * *colors_), "a table of vertices by colours");
  }

  /// The plateaus are wide, and a walk needs time to cross them.
  void recommend(metaopt::Recommendations& recommendations) const {
    recommendations.add("tabu.patience", "100000");
    recommendations.add("auto.heuristic", "tabu");
    recommendations.add("auto.proof-evals", graph_.size() <= 100 ? "30000000" : "1000000");
  }

  [[nodiscard]] Encoding encoding() const {
    return Encoding(graph_.size(), 0, static_cast<Encoding::Gene>(*colors_ - 1)).counted_from_one();
  }
  [[nodiscard]] double evaluate(Colors colors) const { return static_cast<double>(graph_.conflicts(colors)); }
  [[nodiscard]] double worst_possible() const { return static_cast<double>(graph_.edges().size()); }

  void greedy(std::span<Encoding::Gene> colors, metaopt::Rng& rng) const {
    color_greedily(graph_, *colors_, colors, &rng);
  }

  void measure(Colors colors, metaopt::Measures& measures) const {
    std::vector<bool> used(*colors_);
    for (const Encoding::Gene color : colors) used[color] = true;
    measures.add("colors", static_cast<double>(std::count(used.begin(), used.end(), true)));
  }

  [[nodiscard]] Conflicts state() const { return {graph_, *colors_}; }
  [[nodiscard]] Tree tree(metaopt::TreeOptions options) const { return {graph_, *colors_, options}; }

  [[nodiscard]] std::string describe_instance() const { return description_; }
  void tabulate(Colors colors, metaopt::abi::Rows& rows) const {
    names_.empty() ? rows.add({"vertex", "color"}) : rows.add({"vertex", "name", "color"});
    for (std::size_t vertex = 0; vertex < colors.size(); ++vertex)
      names_.empty() ? rows.add({vertex + 1, colors[vertex] + 1})
                     : rows.add({vertex + 1, names_[vertex], colors[vertex] + 1});
  }
  void read(std::string_view text, std::span<Encoding::Gene> colors) const {
    metaopt::detail::with_line_numbers([&] {
      if (!shared::read_gene_rows(text, {"vertex"}, {"color", {"colour"}}, *colors_, colors, false))
        encoding().read(text, colors);
    });
  }

  [[nodiscard]] std::string describe_position(std::size_t vertex) const {
    return names_.empty() ? "vertex " + std::to_string(vertex + 1) : names_[vertex];
  }
  [[nodiscard]] std::string describe_value(std::size_t /*vertex*/, Encoding::Gene color) const {
    return "colour " + std::to_string(color + 1);
  }

  [[nodiscard]] std::string draw_text(Colors colors) const { return text_picture(graph_, colors, names_); }
  [[nodiscard]] std::string draw_svg(Colors colors, std::span<const std::uint8_t> placed) const {
    return svg_picture(graph_, colors, placed, names_);
  }

 private:
  std::string path_;
  Reading reading_;
  std::optional<std::size_t> colors_;
  std::optional<std::size_t> size_;
  std::size_t degree_ = 8;
  std::uint64_t seed_ = 1;
  Graph graph_;
  Names names_;
  std::string description_;
};

}  // namespace coloring

METAOPT_PLUGIN(coloring::Coloring)
