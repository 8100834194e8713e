#include "replay/terms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstring>
#include <metaopt/encodings.hpp>
#include <sstream>

#include "base/services.hpp"
#include "report/table.hpp"

namespace metaopt::replay {
namespace {

constexpr std::size_t most_named_changes = 4;

/// What a function of the problem's Words writes. Nothing if it has none.
template <class Function, class... Arguments>
std::string written_by(const abi::Words* words, Function function, Arguments... arguments) {
  StringSink sink;
  if (words != nullptr) (words->*function)(arguments..., sink);
  return sink.text;
}

std::optional<int> shown_for_zero(const abi::Encoding& encoding) {
  const std::string_view name = encoding.name();
  if (name == Integers::name) return static_cast<const Integers*>(encoding.typed())->shown_for_zero();
  return name == Permutation::name ? std::optional(1) : name == Bits::name ? std::optional(0) : std::nullopt;
}

bool is_common(const Move& move) {
  return move.kind == moves::assign || move.kind == moves::swap || move.kind == moves::reverse ||
         move.kind == moves::shift;
}

}  // namespace

std::string number_text(double value) { return fmt::format("{:.12g}", value); }

Terms::Terms(const abi::Problem& problem, Style style)
    : problem_(problem),
      style_(style),
      encoding_(problem.encoding()),
      names_(report::NamedValues::of(problem)),
      words_(style == Style::problems_words ? problem.view<abi::Words>() : nullptr),
      objective_(problem),
      shown_for_zero_(shown_for_zero(encoding_)) {
  constexpr std::size_t most_in_grids = 400;
  std::size_t listed = 0;
  for (const report::NamedValues::Variable& variable :
       names_ ? names_->variables() : std::span<const report::NamedValues::Variable>()) {
    listed += variable.shape.size();
    if (variable.shape.dimensions == 2 && listed <= most_in_grids) most_listed_ = std::max(most_listed_, listed);
  }
}

double Terms::figure(Score score) const {
  return objective_.is_absent ? score.violation : problem_.objective(score.cost);
}

std::string Terms::score_text(Score score) const {
  const std::string objective = number_text(problem_.objective(score.cost));
  const std::string violation = "violation " + number_text(score.violation);
  if (style_ == Style::genes) return "objective " + objective + (score.violation > 0 ? " with " + violation : "");
  if (score == Score::worst())
    return problem_.traits().makes_calls ? "no result, since the call failed" : "no finite " + objective_.name;
  if (objective_.is_absent) return score.violation > 0 ? violation : "no violation";
  if (!std::isfinite(score.cost)) return score.violation > 0 ? violation : "no finite " + objective_.name;
  return fmt::format("{} {}{}", objective_.name, objective, score.violation > 0 ? " with " + violation : "");
}

base::Datum Terms::shown(Choice choice) const {
  if (names_) return names_->value(names_->item_at(choice.position), choice.value);
  return choice.value + std::int64_t{shown_for_zero_.value_or(0)};
}

std::vector<std::string> Terms::genes(const void* genome, std::size_t most) const {
  constexpr std::size_t longest_gene = 25;
  std::vector<std::string> all;
  if (names_) {
    for (const auto item : names_->items(most)) all.push_back(base::to_text(names_->value(genome, item)));
    return all;
  }
  struct Opening final : abi::TextSink {
    void write(const char* piece, std::size_t size) override {
      text.append(piece, std::min(size, most_letters - text.size()));
    }
    std::size_t most_letters = 0;
    std::string text;
  } opening;
  opening.most_letters = longest_gene * most;
  encoding_.write(genome, opening);
  std::istringstream text(opening.text);
  for (std::string word; all.size() < most && text >> word;) all.push_back(word);
  return all;
}

std::string Terms::position_text(std::size_t position) const {
  if (names_) return names_->name(names_->item_at(position));
  const std::string own = written_by(words_, &abi::Words::position, position);
  return own.empty() ? fmt::format("gene {}", position + 1) : own;
}

std::string Terms::value_text(Choice choice) const {
  const std::string own = written_by(words_, &abi::Words::choice, choice);
  return own.empty() ? "value " + base::to_text(shown(choice)) : own;
}

std::string Terms::choice_text(Choice choice) const {
  const std::string own = written_by(words_, &abi::Words::choice, choice);
  if (!own.empty()) return position_text(choice.position) + " → " + own;
  return fmt::format("{} = {}{}", position_text(choice.position), names_ || choices_are_genes() ? "" : "choice ",
                     base::to_text(shown(choice)));
}

std::string Terms::move_text(const Move& move, const void* before, const void* after) const {
  if (before != nullptr && describes_changes()) {
    const std::string own = written_by(words_, &abi::Words::change, before, after);
    return own.empty() ? "no change" : own;
  }
  const bool has_words = names_ || !written_by(words_, &abi::Words::value, after, std::size_t{0}).empty();
  if (!has_words && (is_common(move) || move.kind == 0)) return kind_text(move);
  const std::vector<std::size_t> positions = changed_positions(move, before, after);
  if (!positions.empty()) return changes_text(positions, after);
  return before != nullptr ? "no change" : kind_text(move);
}

std::string Terms::undoing_text(const Move& move, const void* before, const void* after) const {
  if (before == nullptr) return "undo: " + move_text(move, nullptr, after);
  const Move unnamed{.kind = move_kind("undo")};  // so that the genes themselves are listed
  // NOLINTNEXTLINE(readability-suspicious-call-argument): it leads back
  return move_text(unnamed, after, before);
}

bool Terms::is_same_solution(const void* one, const void* other) const {
  return describes_changes() && written_by(words_, &abi::Words::change, one, other).empty();
}

std::string Terms::change_svg(const void* before, const void* after) const {
  return written_by(words_, &abi::Words::draw_change, before, after);
}

std::string Terms::kind_text(const Move& move) const {
  switch (move.kind) {
    case moves::assign:
      return fmt::format("set gene {} to {}", move.first + 1, number_text(move.value + shown_for_zero_.value_or(0)));
    case moves::swap:
      return fmt::format("swap genes {} and {}", move.first + 1, move.second + 1);
    case moves::reverse:
      return fmt::format("reverse genes {} to {}", move.first + 1, move.second);
    case moves::shift:
      return fmt::format("shift genes {} to {} behind gene {}", move.first + 1, move.second, move.third);
    case 0:
      return "jump";
    default:
      return "change some genes";
  }
}

/// Without the earlier genome, only a move that names its positions gives any.
std::vector<std::size_t> Terms::changed_positions(const Move& move, const void* before, const void* after) const {
  std::vector<std::size_t> positions;
  if (before == nullptr) {
    if (names_ || (move.kind != moves::assign && move.kind != moves::swap)) return positions;
    positions.push_back(move.first);
    if (move.kind == moves::swap && move.second != move.first) positions.push_back(move.second);
  } else if (names_) {
    for (const auto item : names_->items(encoding_.length())) {
      if (names_->gene(before, item) != names_->gene(after, item)) positions.push_back(names_->position(item));
    }
  } else {
    const std::size_t width = encoding_.gene_size();
    for (std::size_t position = 0; position < encoding_.length(); ++position) {
      const auto gene_of = [&](const void* genome) { return static_cast<const char*>(genome) + position * width; };
      if (std::memcmp(gene_of(before), gene_of(after), width) != 0) positions.push_back(position);
    }
  }
  return positions;
}

std::string Terms::changes_text(const std::vector<std::size_t>& positions, const void* genome) const {
  const auto named = std::span(positions).first(std::min(positions.size(), most_named_changes));
  std::vector<std::string> changes;
  for (const std::size_t position : named) {
    if (const std::string own = written_by(words_, &abi::Words::value, genome, position); !own.empty()) {
      changes.push_back(position_text(position) + " → " + own);
      continue;
    }
    // An encoding of a user's need not write one word for each gene.
    const std::vector<std::string> words = names_ ? std::vector<std::string>() : genes(genome, position + 1);
    const std::string value = names_ ? report::shown(names_->value(genome, names_->item_at(position)))
                              : position < words.size() ? words[position]
                                                        : "another value";
    changes.push_back(fmt::format("{}{} to {}", changes.empty() ? "set " : "", position_text(position), value));
  }
  const std::string text = fmt::format("{}", fmt::join(changes, ", "));
  return positions.size() > named.size() ? fmt::format("{} and {} more", text, positions.size() - named.size()) : text;
}

}  // namespace metaopt::replay
