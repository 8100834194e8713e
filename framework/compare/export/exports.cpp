#include "compare/export/exports.hpp"

#include <fmt/format.h>

#include <fstream>
#include <metaopt/text_reader.hpp>

#include "base/files.hpp"
#include "base/suggest.hpp"
#include "compare/export/iohanalyzer.hpp"
#include "compare/export/latex.hpp"
#include "compare/report/figures.hpp"
#include "compare/report/wording.hpp"

namespace metaopt::compare {
namespace {

constexpr auto tables_name = "tables.tex";

std::vector<ExportedFile> chart_files(const Analysis& analysis) {
  const Experiment& experiment = analysis.experiment;
  std::vector<ExportedFile> files;
  const auto add = [&](const std::vector<report::Figure>& figures, const std::string& prefix,
                       const std::string& subject) {
    std::map<std::string, int> namesakes;
    for (const report::Figure& figure : figures) {
      const std::string name = name_piece(figure.title);
      const int number = ++namesakes[name];
      files.push_back({fmt::format("svg/{}{}{}.svg", prefix, name, number > 1 ? fmt::format("_{}", number) : ""),
                       report::figure_file(figure, subject)});
    }
  };
  add(rank_figures(analysis), "", subject_text(experiment));
  add(size_figures(analysis), "", subject_text(experiment));
  for (std::size_t i = 0; i < experiment.instances.size(); ++i) {
    const std::string& label = experiment.instances[i].label;
    add(instance_figures(analysis, i), fmt::format("{}-{}-", i + 1, name_piece(label)),
        experiment.instances.size() > 1 ? label : subject_text(experiment));
  }
  return files;
}

}  // namespace

Exports::Exports(const std::string& list, std::filesystem::path folder) : folder_(std::move(folder)) {
  for (const std::string& typed : host::split(list, ',')) {
    const std::string word = lower_case(trimmed(typed));
    bool* wanted = word == "latex" ? &latex_ : word == "svg" ? &svg_ : word == "iohanalyzer" ? &iohanalyzer_ : nullptr;
    if (wanted != nullptr) *wanted = true;
    if (wanted != nullptr || word.empty()) continue;
    throw InputError(fmt::format("--export takes latex, svg and iohanalyzer, with commas between, not {}{}",
                                 excerpt(word), base::did_you_mean(word, {"latex", "svg", "iohanalyzer"})));
  }
  std::string first_line;
  if (latex_ && std::getline(std::ifstream(folder_ / tables_name), first_line) && !first_line.starts_with(latex_notice))
    throw InputError(fmt::format("{} was not written by metaopt; move it away", (folder_ / tables_name).string()));
}

std::string Exports::write(const Analysis& analysis) const {
  const auto write_all = [&](const std::vector<ExportedFile>& files, const char* what, const char* where) {
    for (const ExportedFile& file : files) {
      std::filesystem::create_directories((folder_ / file.path).parent_path());
      base::write_file(folder_ / file.path, [&](std::FILE* opened) { base::put(opened, file.content); });
    }
    return files.empty() ? fmt::format("The runs give no {}\n", what)
                         : fmt::format("The {} are in {}\n", what, (folder_ / where).string());
  };
  std::string text;
  if (latex_) text += write_all({{tables_name, latex_tables(analysis)}}, "LaTeX tables", tables_name);
  if (svg_) text += write_all(chart_files(analysis), "SVG files", "svg");
  if (iohanalyzer_) text += write_all(iohanalyzer_files(analysis), "files for IOHanalyzer", "iohanalyzer");
  return text;
}

}  // namespace metaopt::compare
