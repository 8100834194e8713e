#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include <metaopt/detail/model/variables.hpp>
#include <metaopt/detail/rules/expression.hpp>

// Arrays in a declared model. Include <metaopt/declared_model.hpp>; docs/declared.md is the reference.

namespace metaopt {

/// A list or a table of expressions, counted from 0. Operators work item by item, on two arrays of one shape or on an
/// array and one value. A std::vector of numbers or of expressions, or of such rows, turns into one by itself.
class Expressions {
 public:
  Expressions() = default;
  Expressions(std::initializer_list<Expression> items) : items_(items), shape_(items.size()) {}
  template <std::convertible_to<Expression> Item>
  Expressions(const std::vector<Item>& items) : items_(items.begin(), items.end()), shape_(items.size()) {}
  template <std::convertible_to<Expression> Item>
  Expressions(const std::vector<std::vector<Item>>& rows) : shape_(rows.size(), rows.empty() ? 0 : rows[0].size()) {
    for (const std::vector<Item>& row : rows) {
      if (row.size() != columns()) throw InputError("the rows of a table differ in length");
      items_.insert(items_.end(), row.begin(), row.end());
    }
  }

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] std::size_t rows() const { return shape_.rows; }
  [[nodiscard]] std::size_t columns() const { return shape_.columns; }
  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] auto begin() const { return items_.begin(); }
  [[nodiscard]] auto end() const { return items_.end(); }

  /// A table's items come row by row.
  const Expression& operator[](std::size_t index) const { return items_[checked(index, size())]; }
  const Expression& operator()(std::size_t row, std::size_t column) const {
    return items_[checked(row, rows()) * columns() + checked(column, columns())];
  }

  [[nodiscard]] Expressions block(std::size_t top, std::size_t left, Shape shape) const {
    return filled(shape, [&](std::size_t i) { return (*this)(top + i / shape.columns, left + i % shape.columns); });
  }
  [[nodiscard]] Expressions row(std::size_t index) const { return block(index, 0, columns()); }
  [[nodiscard]] Expressions column(std::size_t index) const { return block(0, index, {rows(), 1}).reshape(rows()); }
  [[nodiscard]] Expressions slice(std::size_t first, std::size_t count) const {
    return filled(count, [&](std::size_t i) { return (*this)[first + i]; });
  }
  [[nodiscard]] Expressions reshape(Shape shape) const {
    if (shape.size() != size()) refuse_shapes(shape_, shape);
    return filled(shape, [&](std::size_t i) { return items_[i]; });
  }

  /// Makes it a list with one more item.
  void push_back(Expression item) {
    items_.push_back(std::move(item));
    list_ = {};
    shape_ = items_.size();
  }

  /// The array whose item i is item_at(i).
  template <class ItemAt>
  static Expressions filled(Shape shape, const ItemAt& item_at) {
    Expressions made;
    made.shape_ = shape;
    made.items_.reserve(shape.size());
    for (std::size_t i = 0; i < shape.size(); ++i) made.items_.push_back(item_at(i));
    return made;
  }

  /// For the functions of this header: the operation on all items, after `first` if that is given.
  [[nodiscard]] Expression joined(abi::Rules::Operation operation, std::vector<Expression> first = {}) const {
    first.insert(first.end(), items_.begin(), items_.end());
    return Expression::of(operation, first);
  }

  /// For `lookup`: its items as one list in the model of these indices, where it is stored only once.
  [[nodiscard]] Expression list_beside(const Expression& row, const Expression& column) const {
    if (!list_.is_beside(row) && !list_.is_beside(column))
      list_ = joined(abi::Rules::Operation::list).beside(row).beside(column);
    return list_;
  }

#define METAOPT_ITEM_BY_ITEM(symbol)                                                                             \
  friend Expressions operator symbol(const Expressions& one, const Expressions& other) {                         \
    if (one.rows() != other.rows() || one.columns() != other.columns()) refuse_shapes(one.shape_, other.shape_); \
    return filled(one.shape_, [&](std::size_t i) { return one.items_[i] symbol other.items_[i]; });              \
  }                                                                                                              \
  friend Expressions operator symbol(const Expressions& one, const Expression& other) {                          \
    return filled(one.shape_, [&](std::size_t i) { return one.items_[i] symbol other; });                        \
  }                                                                                                              \
  friend Expressions operator symbol(const Expression& one, const Expressions& other) {                          \
    return filled(other.shape_, [&](std::size_t i) { return one symbol other.items_[i]; });                      \
  }
  METAOPT_ITEM_BY_ITEM(+)
  METAOPT_ITEM_BY_ITEM(-)
  METAOPT_ITEM_BY_ITEM(*)
  METAOPT_ITEM_BY_ITEM(/)
  METAOPT_ITEM_BY_ITEM(%)
  METAOPT_ITEM_BY_ITEM(==)
  METAOPT_ITEM_BY_ITEM(!=)
  METAOPT_ITEM_BY_ITEM(<)
  METAOPT_ITEM_BY_ITEM(<=)
  METAOPT_ITEM_BY_ITEM(>)
  METAOPT_ITEM_BY_ITEM(>=)
  METAOPT_ITEM_BY_ITEM(&)
  METAOPT_ITEM_BY_ITEM(|)
#undef METAOPT_ITEM_BY_ITEM

  friend Expressions operator-(const Expressions& one) { return Expression(0) - one; }
  friend Expressions operator!(const Expressions& one) {
    return filled(one.shape_, [&](std::size_t i) { return !one.items_[i]; });
  }
  friend Expressions operator~(const Expressions& one) { return !one; }

 private:
  static std::size_t checked(std::size_t index, std::size_t count) {
    if (index < count) return index;
    throw InputError("an array of " + std::to_string(count) + " items, rows or columns, counted from 0, has no index " +
                     std::to_string(static_cast<std::ptrdiff_t>(index)));
  }

  [[noreturn]] static void refuse_shapes(Shape one, Shape other) {
    const auto text = [](Shape shape) {
      return (shape.dimensions == 2 ? std::to_string(shape.rows) + " by " : "") + std::to_string(shape.columns);
    };
    throw InputError("the shapes of two arrays differ: " + text(one) + ", and " + text(other));
  }

  std::vector<Expression> items_;
  Shape shape_ = 0;
  mutable Expression list_;
};

inline Expression sum(const Expressions& items) { return items.joined(abi::Rules::Operation::sum); }
inline Expression min(const Expressions& items) { return items.joined(abi::Rules::Operation::minimum); }
inline Expression max(const Expressions& items) { return items.joined(abi::Rules::Operation::maximum); }
inline Expression all(const Expressions& conditions) { return conditions.joined(abi::Rules::Operation::all); }
inline Expression any(const Expressions& conditions) { return conditions.joined(abi::Rules::Operation::any); }
inline Expressions abs(const Expressions& items) {
  return Expressions::filled(items.shape(), [&](std::size_t i) { return abs(items[i]); });
}

inline Expression all_different(const Expressions& items) { return items.joined(abi::Rules::Operation::all_different); }
inline Expression circuit(const Expressions& successors) { return successors.joined(abi::Rules::Operation::circuit); }
/// The values are one of the rows, which are numbers.
inline Expression allowed(const Expressions& values, const Expressions& rows) {
  if (rows.size() > 0 && rows.columns() != values.size()) {
    throw InputError("`allowed` has " + std::to_string(values.size()) + " values, but rows of " +
                     std::to_string(rows.columns()));
  }
  return values.joined(abi::Rules::Operation::allowed, {rows.joined(abi::Rules::Operation::list)});
}

/// At no time do the demands of the tasks that are under way exceed the capacity.
inline Expression cumulative(const Expressions& starts, const Expressions& durations, const Expressions& demands,
                             const Expression& capacity) {
  if (durations.size() != starts.size() || demands.size() != starts.size())
    throw InputError("the starts, durations and demands of tasks differ in number");
  std::vector<Expression> operands{capacity};
  for (std::size_t task = 0; task < starts.size(); ++task)
    operands.insert(operands.end(), {starts[task], durations[task], demands[task]});
  return Expression::of(abi::Rules::Operation::cumulative, operands);
}
/// Of the tasks that are present, no two are under way at one time.
inline Expression no_overlap(const Expressions& starts, const Expressions& durations, const Expressions& present) {
  return cumulative(starts, durations,
                    Expressions::filled(present.size(), [&](std::size_t task) { return all({present[task]}); }), 1);
}
inline Expression no_overlap(const Expressions& starts, const Expressions& durations) {
  return cumulative(starts, durations, std::vector<int>(starts.size(), 1), 1);
}

/// table[index] for each index. The table is stored once for all of them.
inline Expressions lookup(const Expressions& table, const Expressions& indices) {
  if (indices.size() == 0) return indices;
  const Expression list = table.list_beside(indices[0], indices[0]);
  return Expressions::filled(indices.shape(), [&](std::size_t i) {
    return Expression::of(abi::Rules::Operation::lookup, {list, table.size(), indices[i]});
  });
}
/// table(row, column) for each pair of them.
inline Expressions lookup(const Expressions& table, const Expressions& rows, const Expressions& columns) {
  const Expressions paired = columns.reshape(rows.shape());
  if (rows.size() == 0) return rows;
  const Expression list = table.list_beside(rows[0], paired[0]);
  return Expressions::filled(rows.shape(), [&](std::size_t i) {
    return Expression::of(abi::Rules::Operation::lookup, {list, table.rows(), rows[i], table.columns(), paired[i]});
  });
}
inline Expression lookup(const Expressions& table, const Expression& index) {
  return lookup(table, Expressions{index})[0];
}
inline Expression lookup(const Expressions& table, const Expression& row, const Expression& column) {
  return lookup(table, Expressions{row}, Expressions{column})[0];
}

}  // namespace metaopt
