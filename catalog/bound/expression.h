#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "types/builtin.h"

/// Expressions with every name and type resolved. They are immutable data that name objects by OID, so
/// the catalog can store them. A node's operands are in `Expr::args`, in the order that its comment gives.
namespace pgwisp::bound {

struct Expr;
struct Query;
using ExprPtr = std::shared_ptr<const Expr>;
using ExprList = std::vector<ExprPtr>;
using QueryPtr = std::shared_ptr<const Query>;

struct ValueType {
  Oid oid = oid::none;
  std::int32_t typmod = -1;
  /// None if the type is not collatable.
  Oid collation = oid::none;
  bool operator==(const ValueType&) const = default;
};

/// The direction of a sort. The order itself is the type's, under the expression's collation.
struct SortOrder {
  bool descending = false;
  bool nulls_first = false;
  /// The operator after USING, if it has an order of its own in a user's family.
  Oid using_operator = oid::none;
  bool operator==(const SortOrder&) const = default;
};

/// If it was written as a literal, `Expr::location` is where that begins, at its minus sign if it has one.
struct Constant {
  OwnedDatum value;
  bool operator==(const Constant&) const = default;
};

/// `$1` has index 0.
struct Parameter {
  int index = 0;
  bool operator==(const Parameter&) const = default;
};

/// Column numbers other than a source's own, which count from 1.
namespace column_number {
inline constexpr int whole_row = 0;
inline constexpr int ctid = -1;
inline constexpr int xmin = -2;
inline constexpr int cmin = -3;
inline constexpr int xmax = -4;
inline constexpr int cmax = -5;
inline constexpr int tableoid = -6;
}  // namespace column_number

/// A column of `Query::sources[source]`, in the query that is `levels_up` outside this one. Each nested
/// `Query` is one level: subqueries, common tables and the sides of a set operation alike. In an
/// expression that the catalog stores for a table, source 0 is that table.
struct Column {
  int levels_up = 0;
  int source = 0;
  int number = 0;
  bool operator==(const Column&) const = default;
};

/// A slot of the executor. Only the planner makes these, and `Subplan`.
struct Register {
  int index = 0;
  bool operator==(const Register&) const = default;
};

/// A planned `Subquery`. Args: the registers of outer queries that it reads.
struct Subplan {
  int index = 0;
  bool operator==(const Subplan&) const = default;
};

/// How a call or a cast was written. It matters only for printing, so it is left out of equality.
/// The last two are the keywords that mean the same as CURRENT_USER.
enum class Spelling : std::uint8_t { function, symbol, explicit_cast, implicit_cast, keyword, user, current_role };

/// An argument as it was written: which of the call's args it became, and its name if it was given one.
struct WrittenArgument {
  int position = 0;
  std::string name;
};

/// A function, operator or cast function, set-returning or not. Args: one for each parameter, with
/// defaults filled in and VARIADIC arrays packed. A set-returning call has the type of one of its rows.
struct Call {
  Oid function = oid::none;
  Oid input_collation = oid::none;
  /// VARIADIC was written before the last argument.
  bool variadic_array = false;
  Spelling spelling = Spelling::function;
  /// For printing; null unless some arguments were named or left to their defaults.
  std::shared_ptr<const std::vector<WrittenArgument>> written;
  /// The operator that it was written as, if it was.
  Oid operator_oid = oid::none;
  bool operator==(const Call& other) const {
    return function == other.function && input_collation == other.input_collation &&
           variadic_array == other.variadic_array;
  }
};

/// A conversion to `Expr::type` that is no function call. Args: the value; then, for `array_elements`,
/// the conversion of one element, which is its `Subject`.
struct Cast {
  /// `domain` checks the constraints of the domain on a value that already has its base type.
  /// `parent_row` takes from a table's row the fields that an ancestor has, by their names.
  /// `stored_bytes` reads what PostgreSQL would store of the value as one of the other type.
  enum Method : std::uint8_t { relabel, through_text, array_elements, domain, parent_row, stored_bytes };
  Method method = relabel;
  Spelling spelling = Spelling::implicit_cast;
  bool operator==(const Cast& other) const { return method == other.method; }
};

/// An explicit COLLATE. Args: the value.
struct Collate {
  bool operator==(const Collate&) const = default;
};

/// The value that the nearest enclosing simple CASE or array cast is about, or VALUE in a domain's check.
struct Subject {
  bool operator==(const Subject&) const = default;
};

/// Args: two or more booleans, or one for NOT.
struct Logic {
  enum Kind : std::uint8_t { conjunction, disjunction, negation };
  Kind kind = conjunction;
  bool operator==(const Logic&) const = default;
};

/// IS [NOT] something. Args: the value. `null_row` tests every field of a composite value.
struct Test {
  enum Kind : std::uint8_t { null, null_row, is_true, is_false, unknown };
  Kind kind = null;
  bool negated = false;
  bool operator==(const Test&) const = default;
};

/// IS DISTINCT FROM. Args: the `Call` of `=` on the two values.
struct Distinct {
  bool operator==(const Distinct&) const = default;
};

/// Args: the `Call` of `=` on the two values; the result is its first argument, or NULL.
struct NullIf {
  bool operator==(const NullIf&) const = default;
};

/// Args: the subject if there is one, a condition and a result for each WHEN, and always an ELSE.
struct Case {
  bool has_subject = false;
  bool operator==(const Case&) const = default;
};

/// Args: the values, all of the result's type.
struct Choice {
  enum Kind : std::uint8_t { coalesce, greatest, least };
  Kind kind = coalesce;
  /// For printing: it is a USING column of a full join.
  bool is_merged_column = false;
  bool operator==(const Choice& other) const { return kind == other.kind; }
};

/// `value op ANY|ALL (array)`, and IN lists. Args: the value, the array.
struct ArrayCompare {
  Oid function = oid::none;
  Oid input_collation = oid::none;
  bool all = false;
  Oid operator_oid = oid::none;
  bool operator==(const ArrayCompare&) const = default;
};

/// `(a, b) < (c, d)` and its three relatives; `=` and `<>` become `Logic`. Args: two `Call`s for each
/// pair of fields, first of `=` and then of the operator that was written.
struct RowCompare {
  bool operator==(const RowCompare&) const = default;
};

/// Args: the elements, or the sub-arrays.
struct ArrayConstructor {
  bool of_arrays = false;
  bool operator==(const ArrayConstructor&) const = default;
};

/// Args: the fields; for a named type, one for each of its fields, with NULL for a dropped one.
struct RowConstructor {
  std::vector<std::string> names;
  bool operator==(const RowConstructor&) const = default;
};

/// Args: a composite value. Fields count from 1.
struct FieldSelect {
  int number = 0;
  bool operator==(const FieldSelect&) const = default;
};

/// A composite value with one field replaced. Args: the composite value, the field's new value.
struct FieldStore {
  int number = 0;
  bool operator==(const FieldStore&) const = default;
};

/// Args: an array, jsonb or name; each bound that is present, in order; and the new value if it `assigns`,
/// which makes the result the whole changed container. Bounds are int4, and text or int4 for jsonb.
struct Subscript {
  struct Bounds {
    bool has_lower = false;
    bool has_upper = true;
    bool operator==(const Bounds&) const = default;
  };
  std::vector<Bounds> dimensions;
  /// In a slice, `[n]` was bound as `[1:n]`.
  bool is_slice = false;
  bool assigns = false;
  bool operator==(const Subscript&) const = default;
};

/// Args: the function's arguments, then one sort key for each of `order`, then the filter. An ordered-set
/// aggregate has its WITHIN GROUP values twice: as its last arguments, and as its sort keys. It belongs
/// to the query `levels_up` outside; its args still count their levels from where it is written.
struct AggregateCall {
  Oid function = oid::none;
  Oid input_collation = oid::none;
  int levels_up = 0;
  bool distinct = false;
  bool has_filter = false;
  bool variadic_array = false;
  std::vector<SortOrder> order;
  bool operator==(const AggregateCall&) const = default;
};

/// A window function or an aggregate over `Query::windows[window]`. Args: its arguments, then the filter.
struct WindowCall {
  Oid function = oid::none;
  Oid input_collation = oid::none;
  int window = 0;
  bool has_filter = false;
  bool operator==(const WindowCall&) const = default;
};

/// GROUPING(...). Args: expressions that the query `levels_up` outside groups by.
struct Grouping {
  int levels_up = 0;
  bool operator==(const Grouping&) const = default;
};

/// Args: for `any`, `all` and `row_compare`, the test of one row, which reads it by `SubqueryColumn`s.
/// `row` gives the one row as a record, for `SET (a, b) = (SELECT ...)`.
struct Subquery {
  enum Kind : std::uint8_t { exists, scalar, array, any, all, row_compare, row };
  Kind kind = scalar;
  QueryPtr query;
  bool operator==(const Subquery&) const = default;
};

/// An output of the nearest enclosing `Subquery`, counted from 0.
struct SubqueryColumn {
  int index = 0;
  bool operator==(const SubqueryColumn&) const = default;
};

/// In RETURNING: something about the row that the nearest enclosing write has just changed. Args: for `old_row` and
/// `new_row`, a value that reads the write's target as that row; it is NULL if there is no such row. Where these nest,
/// the outermost decides. `action` is MERGE_ACTION().
struct Returned {
  enum Kind : std::uint8_t { old_row, new_row, action };
  Kind kind = old_row;
  bool operator==(const Returned&) const = default;
};

using Node =
    std::variant<Constant, Parameter, Column, Register, Subplan, Call, Cast, Collate, Subject, Logic, Test, Distinct,
                 NullIf, Case, Choice, ArrayCompare, RowCompare, ArrayConstructor, RowConstructor, FieldSelect,
                 FieldStore, Subscript, AggregateCall, WindowCall, Grouping, Returned, Subquery, SubqueryColumn>;

struct Expr {
  Node node;
  ValueType type;
  ExprList args;
  /// Byte offset in the statement's text, or -1.
  int location = -1;

  template <class T>
  const T* as() const {
    return std::get_if<T>(&node);
  }
  template <class T>
  bool is() const {
    return std::holds_alternative<T>(node);
  }
};

ExprPtr make_expr(Node node, ValueType type, ExprList args = {}, int location = -1);
ExprPtr make_constant(Datum value, ValueType type, int location = -1);
/// The same node over other operands.
ExprPtr with_args(const Expr& expr, ExprList args);

/// Whether two expressions compute the same thing in the same way. Subqueries are equal only to themselves.
bool equal(const Expr& left, const Expr& right);

}  // namespace pgwisp::bound
