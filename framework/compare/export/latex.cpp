#include "compare/export/latex.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <metaopt/shown_text.hpp>

#include "compare/report/wording.hpp"

namespace metaopt::compare {
namespace {

constexpr std::size_t most_columns = 5;
constexpr std::size_t most_rows = 14;

/// Those that LaTeX's default fonts have stay. Any other would be an error, and is given by its number.
std::string latex_letter(std::string_view letter) {
  constexpr std::string_view known =
      "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿĂăĆćČčĎďĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŹźŻżŽžµ";
  if (known.find(letter) != std::string_view::npos) return std::string(letter);
  std::uint32_t code = static_cast<unsigned char>(letter.front()) & (0x7FU >> letter.size());
  for (const char byte : letter.substr(1)) code = code << 6 | (byte & 0x3F);
  return fmt::format("\\allowbreak U+{:04X}", code);
}

/// Text that stays text. A long name may break after its separators.
std::string latex_text(const std::string& given) {
  constexpr std::string_view commands = "\\{}$&#^_%~<>|\"`";
  const std::string text = printable(given);
  std::string latex;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length = detail::printable_length(text.substr(at, 4));
    const char letter = text[at];
    if (length > 1) {
      latex += latex_letter(text.substr(at, length));
    } else if (commands.find(letter) != std::string_view::npos) {
      latex += fmt::format("\\texttt{{\\char{}}}", static_cast<int>(letter));
    } else {
      latex += letter == '-' ? "\\mbox{-}" : std::string(1, letter);
    }
    at += length;
    const bool joins_words = at < text.size() && text[at] != ' ' && (text[at] < '0' || text[at] > '9');
    if (joins_words && std::string_view(",:_/").find(letter) != std::string_view::npos) latex += "\\allowbreak{}";
  }
  return latex;
}

std::string latex_number(double objective) {
  std::string text = objective_text(objective);
  const std::size_t exponent = text.find('e');
  if (std::isinf(objective)) return text;
  if (exponent == std::string::npos) return fmt::format("${}$", text);
  return fmt::format("${}\\cdot10^{{{}}}$", text.substr(0, exponent), std::stoi(text.substr(exponent + 1)));
}

std::string bold_if(bool is_bold, const std::string& cell) {
  return is_bold ? fmt::format("{{\\bfseries\\boldmath {}}}", cell) : cell;
}

struct LatexRow {
  std::string heading;
  std::vector<std::string> cells;  ///< by contender
};

/// In as many parts as it takes to fit on pages.
std::string table_in_parts(const Experiment& experiment, const std::string& caption,
                           const std::vector<LatexRow>& rows) {
  LatexRow headings{"Instance", {}};
  for (const Entry& contender : experiment.contenders) headings.cells.push_back(latex_text(contender.label));
  const std::size_t count = headings.cells.size();
  const std::size_t parts = (count + most_columns - 1) / most_columns;
  const std::size_t columns = (count + parts - 1) / parts;
  std::string latex;
  for (std::size_t left = 0; left < count; left += columns) {
    const std::size_t right = std::min(left + columns, count);
    const auto line = [&](const LatexRow& row) {
      std::string cells = fmt::format("\\raggedright {}", row.heading);
      for (std::size_t i = left; i < right; ++i) cells += fmt::format(" & \\raggedleft {}", row.cells[i]);
      return cells + " \\tabularnewline\n";
    };
    for (std::size_t top = 0; top < rows.size(); top += most_rows) {
      latex += fmt::format(
          "\\begin{{table}}[htbp]\n\\caption{{{}}}\n\\centering\\footnotesize\\renewcommand{{\\arraystretch}}{{1.3}}\n"
          "\\begin{{tabular}}{{*{{{}}}{{p{{\\dimexpr\\linewidth/{}-2\\tabcolsep\\relax}}}}}}\n\\hline\n{}\\hline\n",
          latex_text(left + top == 0 ? caption : "Continued."), right - left + 1, columns + 1, line(headings));
      for (std::size_t i = top; i < std::min(top + most_rows, rows.size()); ++i) latex += line(rows[i]);
      latex += "\\hline\n\\end{tabular}\n\\end{table}\n";
      // LaTeX has room for only a few dozen tables that wait for a page.
      latex += rows.size() > most_rows || parts > 4 ? "\\clearpage\n\n" : "\n";
    }
  }
  return latex;
}

using CellOf = std::function<std::string(const Performance&)>;

LatexRow instance_row(const Analysis& analysis, std::size_t instance, const CellOf& above, const CellOf& below) {
  LatexRow row{latex_text(analysis.experiment.instances[instance].label),
               std::vector<std::string>(analysis.experiment.contenders.size(), "no results")};
  const std::vector<Standing> standings = ranking_on(analysis, instance);
  for (const Standing& standing : standings) {
    const Performance& performance = analysis.instances[instance].performances[standing.contender];
    if (!performance.has_results()) continue;
    row.cells[standing.contender] =
        fmt::format("{}\\par{{\\scriptsize {}}}", bold_if(standing.rank == standings.front().rank, above(performance)),
                    below(performance));
  }
  return row;
}

std::string objective_table(const Analysis& analysis) {
  const Experiment& experiment = analysis.experiment;
  const auto median = [](const Performance& own) { return latex_number(own.objective.median); };
  const auto quartiles = [](const Performance& own) {
    return fmt::format("[{}, {}]", latex_number(own.objective.lower), latex_number(own.objective.upper));
  };
  std::vector<LatexRow> rows;
  for (std::size_t i = 0; i < analysis.instances.size(); ++i) {
    rows.push_back(instance_row(analysis, i, median, quartiles));
    rows.back().heading += experiment.facts[i].maximizes ? "~$\\uparrow$" : "~$\\downarrow$";
  }
  const auto fronts = std::ranges::count_if(experiment.facts, &Facts::has_front);
  std::string caption = fmt::format(
      "{}: the median {}, with its quartiles. {} An arrow points to better values, and the best rank is bold.",
      subject_text(experiment),
      fronts == 0 || fronts == std::ssize(rows) ? experiment.facts[0].measure() : "objective or hypervolume",
      design_text(experiment));
  if (analysis.runs_done < experiment.total_runs()) caption += " Not all runs are done.";
  if (const std::optional<OverallTest> test = overall_test(analysis)) {
    caption += fmt::format(" {}", overall_text(*test));
    LatexRow& row = rows.emplace_back(LatexRow{"Mean rank", std::vector<std::string>(experiment.contenders.size())});
    const std::vector<Standing> standings = overall_ranking(analysis);
    for (const auto& [contender, rank, gap] : standings)
      row.cells[contender] = bold_if(rank == standings.front().rank, fmt::format("{:.2f}", rank));
  }
  return table_in_parts(experiment, caption, rows);
}

/// Nothing if no instance has a goal.
std::string success_table(const Analysis& analysis) {
  const Experiment& experiment = analysis.experiment;
  const auto successes = [](const Performance& own) { return fmt::format("{} of {}", own.successes, own.runs.size()); };
  const auto speed = [&](const Performance& own) {
    return own.successes > 0 ? latex_text(speed_text(own, experiment.by_seconds())) : "";
  };
  std::vector<LatexRow> rows;
  std::string unit = "evaluations";
  for (std::size_t i = 0; i < analysis.instances.size(); ++i) {
    if (!analysis.instances[i].has_goal) continue;
    rows.push_back(instance_row(analysis, i, successes, speed));
    if (unit == "evaluations") unit = speed_unit(analysis, i);
  }
  return table_in_parts(experiment,
                        fmt::format("{}: the runs that succeeded, and their median {}. The best rank is bold.",
                                    subject_text(experiment), unit),
                        rows);
}

}  // namespace

std::string latex_tables(const Analysis& analysis) {
  // \@nodocument is \relax once a document has begun.
  return fmt::format(R"({}
% Compile it as it is, \input it, or copy its tables. They need no package.
\expandafter\ifx\csname @nodocument\endcsname\relax \def\metaoptend{{}}
\else \def\metaoptend{{\end{{document}}}}\documentclass{{article}}\begin{{document}}\fi

{}{}\metaoptend
)",
                     latex_notice, objective_table(analysis), success_table(analysis));
}

}  // namespace metaopt::compare
