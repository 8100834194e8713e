#include "scaffold/project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <metaopt/encodings.hpp>
#include <metaopt/text_reader.hpp>

#include "base/files.hpp"
#include "base/suggest.hpp"
#include "host/plugins/registry.hpp"

namespace metaopt::scaffold {
namespace {

struct SdkEncoding {
  const char* name;
  const char* type;
};

constexpr std::array<SdkEncoding, 4> sdk_encodings{{{Permutation::name, "metaopt::Permutation"},
                                                    {Integers::name, "metaopt::Integers"},
                                                    {Bits::name, "metaopt::Bits"},
                                                    {Reals::name, "metaopt::Reals"}}};

const SdkEncoding* find_encoding(std::string_view typed) {
  for (const SdkEncoding& known : sdk_encodings) {
    if (host::means_encoding(typed, known.name)) return &known;
  }
  return nullptr;
}

[[noreturn]] void refuse_unknown(const char* what, const std::string& typed, const std::vector<std::string>& known) {
  throw InputError(fmt::format("unknown {} {} (there are: {}){}", what, excerpt(typed), base::listed(known),
                               base::did_you_mean(typed, known)));
}

std::string checked_kind(const std::string& typed) {
  const std::vector<std::string> kinds{"mutation", "crossover", "selection",   "replacement", "neighborhood",
                                       "ruin",     "recreate",  "initializer", "repair",      "acceptance",
                                       "strategy", "encoding",  "problem",     "algorithm",   "model"};
  std::string kind = lower_case(typed);
  if (kind == "neighbourhood") kind = "neighborhood";
  if (kind == "initialiser") kind = "initializer";
  if (std::ranges::count(kinds, kind) == 0) refuse_unknown("kind", typed, kinds);
  return kind;
}

std::string checked_encoding(const std::string& typed) {
  if (const SdkEncoding* found = find_encoding(typed.empty() ? Permutation::name : typed)) return found->name;
  std::vector<std::string> known(sdk_encodings.size());
  std::ranges::transform(sdk_encodings, known.begin(), &SdkEncoding::name);
  refuse_unknown("encoding", typed, known);
}

void check_name(const std::string& name, const std::string& kind) {
  constexpr std::size_t longest = 64;
  const auto legal = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '-' || letter == '_'; };
  if (name.empty() || name.size() > longest || name.starts_with('-') || !std::ranges::all_of(name, legal)) {
    throw InputError(fmt::format("{} cannot be a name: use up to {} letters, digits, - and _, with no - at the start",
                                 excerpt(name), longest));
  }
  if (kind != "problem" && kind != "encoding" && kind != "model" && lower_case(name) == "none") {
    throw InputError(fmt::format("'{}' is what users type to have no {}; choose another name", name, kind));
  }
  if ((kind == "initializer" || kind == "repair") && lower_case(name) == "auto")
    throw InputError(fmt::format("'{}' is what users type to have the usual {}; choose another name", name, kind));
  // Unlike other components, an encoding cannot hide another: the built-in operators would take it for theirs.
  if (kind == "encoding" && find_encoding(name) != nullptr) {
    throw InputError(fmt::format("'{}' means one of the SDK's encodings; choose another name", name));
  }
}

/// The start of a C++ type's name: "TwoOpt" for "two-opt", "My2Opt" for "2-opt". The templates add the kind to it.
std::string type_prefix(const std::string& name) {
  std::string prefix;
  bool starts_word = true;
  for (const unsigned char letter : name) {
    if (std::isalnum(letter) != 0) prefix += static_cast<char>(starts_word ? std::toupper(letter) : letter);
    starts_word = std::isalnum(letter) == 0;
  }
  return !prefix.empty() && std::isalpha(prefix.front()) != 0 ? prefix : "My" + prefix;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

/// The files in templates/ compile as they stand. KIND.cpp serves every encoding that has no KIND_ENCODING.cpp.
std::map<std::string, std::string> files_of(const Project& project) {
  const std::map<std::string, std::string_view> templates{
#include "templates.inc"
  };
  const std::string special = fmt::format("{}_{}.cpp", project.kind, project.encoding);
  std::map<std::string, std::string> files;
  if (project.kind == "model") {
    for (const std::string ending : {".toml", ".py"}) files[project.name + ending] = templates.at("model" + ending);
  } else {
    files["CMakeLists.txt"] = templates.at("CMakeLists.txt");
    const std::string general = project.kind + ".cpp";
    files[project.name + ".cpp"] = templates.at(project.is_model              ? "model.cpp"
                                                : templates.contains(special) ? special
                                                                              : general);
  }
  for (auto& [file, text] : files) {
    replace_all(text, "metaopt::Integers", find_encoding(project.encoding)->type);
    replace_all(text, "MyName", type_prefix(project.name));
    replace_all(text, "my-name", project.name);  // last, since a name may look like a placeholder
  }
  return files;
}

}  // namespace

Project::Project(const std::string& typed_kind, std::string typed_name, const std::string& typed_encoding)
    : kind(checked_kind(typed_kind)),
      name(std::move(typed_name)),
      encoding(checked_encoding(typed_encoding)),
      is_model(kind == "problem" && typed_encoding.empty()) {
  check_name(name, kind);
}

bool Project::has_encoding() const {
  return kind == "mutation" || kind == "crossover" || kind == "neighborhood" || kind == "initializer" ||
         kind == "repair" || kind == "problem";
}

void Project::write(const std::filesystem::path& folder) const {
  std::error_code error;
  if (!std::filesystem::create_directory(folder, error)) {
    if (error && error != std::errc::file_exists) throw std::system_error(error, "cannot create " + folder.string());
    throw InputError(fmt::format("{} already exists and is left as it is; choose another name", folder.string()));
  }
  try {
    for (const auto& file : files_of(*this)) {
      base::write_file(folder / file.first, [&](std::FILE* out) { base::put(out, file.second); });
    }
  } catch (...) {
    std::filesystem::remove_all(folder, error);
    throw;
  }
}

}  // namespace metaopt::scaffold
