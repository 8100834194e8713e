#pragma once

#include <metaopt/abi/component.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/record.hpp"
#include "host/settings/options.hpp"

namespace metaopt::host {

/// "mutation" for "mutation/1".
std::string kind_name(std::string_view interface_id);

/// The host's copy of a declaration: the one place where a setting is checked, read back and described.
class Parameter {
 public:
  explicit Parameter(const abi::Declaration& declaration);

  /// Checks the user's text and stores it in the field. `label` is how the user named it: "--population".
  void set(const std::optional<std::string>& text, std::string_view label) const;
  /// Gives a portfolio or subsearch parameter its object.
  void bind(abi::Object* object) const;
  /// The field's value now; for a portfolio or subsearch, its declared default.
  [[nodiscard]] base::Datum value() const;
  /// What it was last set to, or else its default, whatever the component has done to the field since.
  [[nodiscard]] const base::Datum& given() const { return given_; }
  /// As `given`; without that, or for a choice such as "auto", what `prepare` has decided, if `set` would take it.
  [[nodiscard]] base::Datum settled() const;
  /// What it accepts: "a whole number from 2 to 100".
  [[nodiscard]] std::string accepts() const;

  std::string name;
  std::string help;
  std::string if_repeated;
  std::string kind;  ///< a portfolio's interface id
  abi::ValueType type;
  bool may_be_none;
  std::string word_for_none = "none";  ///< for a portfolio
  double minimum;
  double maximum;
  std::vector<std::string> choices;

 private:
  [[nodiscard]] std::optional<double> parse(const std::string& text) const;
  [[nodiscard]] base::Datum as_datum(const abi::Value& held) const;

  abi::Declaration access_;
  base::Datum preset_;
  mutable base::Datum given_;
};

class ParameterList final : public abi::Declarations {
 public:
  void add(const abi::Declaration& declaration) override { all.emplace_back(declaration); }

  [[nodiscard]] const Parameter* named(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names() const;
  /// Sets the parameters that `options` name, and removes those options.
  void take_from(Options& options) const;
  [[nodiscard]] base::Record record() const;
  /// The values with their files given by absolute path.
  [[nodiscard]] base::Record anchored(base::Record values) const;

  std::vector<Parameter> all;
};

/// The options that would set these values again.
Options as_options(const base::Record& record, const std::string& prefix = "");

}  // namespace metaopt::host
