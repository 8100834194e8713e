#include "check/cases/subject.hpp"

#include <fmt/format.h>

#include "base/suggest.hpp"
#include "check/sandbox/monitor.hpp"
#include "host/plugins/loader.hpp"

namespace metaopt::check {
namespace {

/// Ten sizes from the least, and a few that pass the widths of machine words.
std::vector<std::size_t> small_sizes(const host::Parameter& size) {
  const auto least = static_cast<std::size_t>(std::max(size.minimum, 1.0));
  std::vector<std::size_t> sizes;
  for (std::size_t next = least; next < least + 10; ++next) sizes.push_back(next);
  for (const std::size_t next : {12, 17, 33, 70}) {
    if (next > sizes.back()) sizes.push_back(next);
  }
  std::erase_if(sizes, [&](std::size_t next) { return static_cast<double>(next) > size.maximum; });
  return sizes;
}

std::string options_text(const host::ParameterList& parameters) {
  std::string text;
  for (const auto& [name, value] : host::as_options(parameters.record())) text += fmt::format(" --{} {}", name, *value);
  return text;
}

}  // namespace

Subject::Subject(const Request& asked, std::size_t place) : request(asked), index(place) {
  for (const auto& item : request.own.items()) library.push_back({.entry = &item->entry, .library = "", .made = item});
  if (request.library.empty()) return;
  const auto refusal = attempt("loading the library", [&] { descriptor = &host::load_plugin(request.library); });
  if (refusal) conclude(Verdict::refused, *refusal);
  for (const abi::Entry& entry : std::span(descriptor->entries, descriptor->count)) {
    library.push_back({&entry, request.library});
  }
}

std::vector<const host::Listing*> Subject::fitting(std::string_view kind, std::string_view encoding) const {
  std::vector<const host::Listing*> found;
  for (const host::Listing& listed : library) {
    if (listed.entry->kind == kind && (encoding.empty() || listed.fits(encoding))) found.push_back(&listed);
  }
  return found;
}

std::unique_ptr<host::Component> Subject::create(const host::Listing& listed) const {
  auto instance = ask("the constructor or declare", [&] { return std::make_unique<host::Component>(listed); });
  host::Options shared = listed.kind() == "problem" ? request.problem_options : host::Options();
  host::Options own = &listed == &listing() ? request.settings : host::Options();
  // A session fills an algorithm's slots.
  std::erase_if(own, [&](const host::Option& setting) {
    const host::Parameter* parameter = instance->parameters.named(setting.name);
    return parameter != nullptr &&
           (parameter->type == abi::ValueType::portfolio || parameter->type == abi::ValueType::subsearch);
  });
  try {
    instance->parameters.take_from(shared);
    instance->parameters.take_from(own);
  } catch (const InputError& error) {
    conclude(Verdict::refused, error.what());
  }
  if (own.empty()) return instance;
  conclude(Verdict::refused, fmt::format("it has no parameter '{}' (it has: {})", own.front().name,
                                         base::listed(instance->parameters.names())));
}

std::string Subject::each_instance(const host::Listing& problem, const Visit& visit) const {
  const std::unique_ptr<host::Component> declared = create(problem);
  const auto given = [&](const host::Parameter& parameter) {
    return std::ranges::count(request.problem_options, parameter.name, &host::Option::name) +
               std::ranges::count(request.settings, parameter.name, &host::Option::name) >
           0;
  };
  const bool reads_file = std::ranges::any_of(declared->parameters.all, [&](const host::Parameter& parameter) {
    return parameter.type == abi::ValueType::file && given(parameter);
  });
  std::size_t length = 0;
  const auto try_size = [&](std::optional<std::size_t> size) {
    const std::unique_ptr<host::Component> instance = create(problem);
    if (size) instance->parameters.named("n")->set(std::to_string(*size), "--n");
    const CaseLines case_lines([&] { return line("problem", problem.name() + options_text(instance->parameters)); });
    auto refusal = attempt("prepare", [&] { instance->object->prepare(nullptr, nullptr); }, reads_file ? 15 : 1);
    if (refusal) return refusal;
    const abi::Problem& prepared = *instance->object->as<abi::Problem>();
    length = prepared.encoding().length();
    if (length == 0) return std::optional<std::string>("its genome has no genes");
    set_time_factor(1 + static_cast<double>(length) / 2000);
    visit(*instance, prepared);
    announce("the destructor", 1);
    return refusal;
  };

  const host::Parameter* size = declared->parameters.named("n");
  const bool scales = size != nullptr && size->type == abi::ValueType::integer && !given(*size) && !reads_file;
  Rounds rounds(2.0);
  for (const std::size_t small : scales ? small_sizes(*size) : std::vector<std::size_t>()) {
    if (length > 300 || !rounds.next() || !at_size(small)) break;
    try_size(small);
  }
  if (!at_size(scales ? 1000 : 0)) return "";
  const bool visited = length > 0;
  set_weight(visited ? 2 : 12);  // a single instance gets the cases of all sizes
  const std::optional<std::string> refusal = try_size(std::nullopt);
  set_weight(1);
  if (!refusal || (visited && std::ranges::none_of(declared->parameters.all, given))) return "";
  return *refusal;
}

}  // namespace metaopt::check
