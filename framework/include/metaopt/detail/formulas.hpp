#pragma once

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/error.hpp>

// Trees as text: x*(x+1)-sin(y). There are no blanks, so that a formula stays one word in JSON and in tables.

namespace metaopt::detail {

struct TreeNode {
  static constexpr std::uint32_t constant = std::numeric_limits<std::uint32_t>::max();

  std::uint32_t symbol = 0;
  float value = 0;  ///< of a constant, and otherwise 0

  bool operator==(const TreeNode&) const = default;
};

struct TreeSymbol {
  /// 1 for + and -, 2 for * and /, and 0 for what is not written between its operands.
  [[nodiscard]] int precedence() const {
    if (arity != 2) return 0;
    return name == "+" || name == "-" ? 1 : name == "*" || name == "/" ? 2 : 0;
  }

  std::string name;
  std::size_t arity = 0;
};

inline bool is_name_letter(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return byte > ' ' && std::string_view("()+-*/,").find(letter) == std::string_view::npos;
}

inline bool begins_number(char letter) { return (letter >= '0' && letter <= '9') || letter == '.'; }

/// Appends the tree at the start of `nodes`, and takes it off them. It gets brackets if it binds less tightly than
/// `tightness`.
inline void write_formula(std::span<const TreeSymbol> symbols, std::span<const TreeNode>& nodes, int tightness,
                          std::string& text) {
  const TreeNode node = nodes.front();
  nodes = nodes.subspan(1);
  if (node.symbol == TreeNode::constant) {
    char digits[32];
    const std::string number(digits, std::to_chars(digits, digits + sizeof digits, node.value).ptr);
    text += number.front() == '-' && tightness > 0 ? "(" + number + ")" : number;
    return;
  }
  const TreeSymbol& symbol = symbols[node.symbol];
  if (const int precedence = symbol.precedence(); precedence > 0) {
    if (precedence < tightness) text += '(';
    write_formula(symbols, nodes, precedence, text);
    text += symbol.name;
    write_formula(symbols, nodes, precedence + 1, text);
    if (precedence < tightness) text += ')';
    return;
  }
  text += symbol.name;
  for (std::size_t operand = 0; operand < symbol.arity; ++operand) {
    text += operand == 0 ? '(' : ',';
    write_formula(symbols, nodes, 0, text);
  }
  if (symbol.arity > 0) text += ')';
}

class FormulaReader {
 public:
  FormulaReader(std::span<const TreeSymbol> symbols, std::size_t most_nodes, std::string_view text)
      : symbols_(symbols), most_nodes_(most_nodes), text_(text) {}

  /// Throws an InputError with the cause.
  std::vector<TreeNode> read() {
    read_operations(1, 0);
    if (next() != '\0' || !text_.empty()) refuse("the end of the formula");
    return nodes_;
  }

 private:
  /// Passes over blanks. Gives 0 at the end.
  char next() {
    while (!text_.empty() && std::isspace(static_cast<unsigned char>(text_.front())) != 0) text_.remove_prefix(1);
    return text_.empty() ? '\0' : text_.front();
  }

  void expect(char letter) {
    if (next() != letter) refuse(std::string("'") + letter + "'");
    text_.remove_prefix(1);
  }

  [[noreturn]] void refuse(const std::string& expected) const {
    throw InputError("expected " + expected +
                     (text_.empty() ? " at the end" : " at '" + std::string(text_.substr(0, 20)) + "'"));
  }

  void add(std::size_t place, TreeNode node) {
    if (nodes_.size() == most_nodes_)
      throw InputError("the formula has more than " + std::to_string(most_nodes_) + " nodes");
    nodes_.insert(nodes_.begin() + static_cast<std::ptrdiff_t>(place), node);
  }

  [[nodiscard]] std::uint32_t index_of(std::string_view name) const {
    return static_cast<std::uint32_t>(std::ranges::find(symbols_, name, &TreeSymbol::name) - symbols_.begin());
  }

  /// Operands joined by symbols of at least this precedence.
  void read_operations(int tightness, std::size_t depth) {
    if (depth > 2 * most_nodes_) throw InputError("the formula has too many brackets");
    const std::size_t root = nodes_.size();
    read_operand(depth);
    while (next() != '\0') {
      const std::uint32_t symbol = index_of(text_.substr(0, 1));
      if (symbol == symbols_.size() || symbols_[symbol].precedence() < tightness) return;
      text_.remove_prefix(1);
      add(root, {symbol});
      read_operations(symbols_[symbol].precedence() + 1, depth + 1);
    }
  }

  void read_operand(std::size_t depth) {
    if (next() == '(') {
      expect('(');
      read_operations(1, depth + 1);
      return expect(')');
    }
    if (begins_number(next()) || next() == '-') {
      float value = 0;
      const auto [end, error] = std::from_chars(text_.data(), text_.data() + text_.size(), value);
      if (error != std::errc()) refuse("a number");
      text_.remove_prefix(static_cast<std::size_t>(end - text_.data()));
      return add(nodes_.size(), {TreeNode::constant, value + 0.0F});  // which turns -0 into 0
    }
    const std::string_view name(text_.begin(), std::ranges::find_if_not(text_, is_name_letter));
    const std::uint32_t symbol = index_of(name);
    if (symbol == symbols_.size()) refuse("one of the problem's symbols");
    text_.remove_prefix(name.size());
    add(nodes_.size(), {symbol});
    for (std::size_t operand = 0; operand < symbols_[symbol].arity; ++operand) {
      expect(operand == 0 ? '(' : ',');
      read_operations(1, depth + 1);
    }
    if (symbols_[symbol].arity > 0) expect(')');
  }

  std::span<const TreeSymbol> symbols_;
  std::size_t most_nodes_;
  std::string_view text_;
  std::vector<TreeNode> nodes_;
};

}  // namespace metaopt::detail
