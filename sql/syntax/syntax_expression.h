#pragma once

#include <cstdint>
#include <span>
#include <string_view>

/// Statements as they were written. Every node, list and string is in the arena that `parse` was given.
/// A location is a byte offset into the parsed text, or -1.
namespace pgwisp::syntax {

template <class T>
using List = std::span<const T>;
using Names = List<std::string_view>;

struct Expr;
struct Query;
using ExprList = List<const Expr*>;

/// `name`, `schema.name` or `database.schema.name`.
struct QualifiedName {
  std::string_view database;
  std::string_view schema;
  std::string_view name;
  int location = -1;
};

/// A name where the grammar expects a table or another relation.
struct RelationName : QualifiedName {
  enum Persistence : char { permanent = 'p', unlogged = 'u', temporary = 't' };
  Persistence persistence = permanent;
  /// ONLY was written: its descendants are not meant.
  bool only = false;
};

/// The standard's spellings are already the catalog's: `integer` is `pg_catalog.int4`.
struct TypeName : QualifiedName {
  ExprList modifiers;
  int array_dimensions = 0;
  bool is_set = false;
  /// For `table.column%TYPE`, the column; the name is then the table's.
  std::string_view column;
};

/// An entry of an option list, which libpg_query calls a DefElem.
struct Option {
  enum Kind : std::uint8_t { none, integer, number, boolean, string, type, list, star };

  /// What is before the dot in `toast.fillfactor`.
  std::string_view prefix;
  std::string_view name;
  Kind kind = none;
  /// The value of any scalar kind as text, a boolean as "true" or "false"; for a type, its bare name.
  std::string_view text;
  /// An integer, or a boolean as 0 or 1.
  std::int64_t value = 0;
  const TypeName* type_name = nullptr;
  Names names;
  int location = -1;

  /// These raise 42601 if the value is of another kind. With no value, a boolean is true.
  bool as_boolean() const;
  std::int64_t as_integer() const;
  std::string_view as_text() const;
};

enum class ExprKind : std::uint8_t {
  literal,
  parameter,
  column,
  operation,
  logic,
  test,
  call,
  named_argument,
  value_function,
  cast,
  collate,
  case_when,
  choice,
  array,
  row,
  indirection,
  subquery,
  grouping,
  grouping_set,
  default_value,
  xml,
  /// These are in `syntax_json.h`.
  json_constructor,
  json_test,
  json_query,
};

/// The base of a family of nodes that `Kind` tells apart.
template <class Kind>
struct Tagged {
  Kind kind;
  int location = -1;

  template <class T>
  const T* as() const {
    return kind == T::tag ? static_cast<const T*>(this) : nullptr;
  }
  template <class T>
  bool is() const {
    return kind == T::tag;
  }
};

template <class Base, auto Tag>
struct NodeOf : Base {
  static constexpr auto tag = Tag;
  NodeOf() { this->kind = Tag; }
};

struct Expr : Tagged<ExprKind> {};

struct Literal : NodeOf<Expr, ExprKind::literal> {
  /// An `integer` fits in 32 bits; any other is a `number`.
  enum Form : std::uint8_t { null, boolean, integer, number, string, bit_string };
  Form form = null;
  /// An integer, or a boolean as 0 or 1.
  std::int32_t value = 0;
  /// The other forms. A bit string starts with `b` or `x`.
  std::string_view text;
};

struct Parameter : NodeOf<Expr, ExprKind::parameter> {
  int number = 0;
};

/// `a`, `t.a`, `t.*` or `*`.
struct ColumnRef : NodeOf<Expr, ExprKind::column> {
  Names names;
  bool star = false;
};

struct Operation : NodeOf<Expr, ExprKind::operation> {
  enum Form : std::uint8_t { plain, any, all, distinct, not_distinct, null_if, in, between, not_between };
  Form form = plain;
  bool symmetric = false;
  /// LIKE and its relatives are operators here; NOT IN has `<>`.
  QualifiedName symbol;
  /// Null for a prefix operator.
  const Expr* left = nullptr;
  /// Null for IN and BETWEEN, which have `list`.
  const Expr* right = nullptr;
  ExprList list;
};

struct Logic : NodeOf<Expr, ExprKind::logic> {
  enum Form : std::uint8_t { conjunction, disjunction, negation };
  Form form = conjunction;
  ExprList args;
};

struct Test : NodeOf<Expr, ExprKind::test> {
  enum Form : std::uint8_t { null, is_true, is_false, unknown };
  Form form = null;
  bool negated = false;
  const Expr* value = nullptr;
};

struct SortItem {
  enum Nulls : std::uint8_t { by_default, first, last };
  const Expr* expr = nullptr;
  bool descending = false;
  Nulls nulls = by_default;
  /// The operator after USING, if its name is not empty.
  QualifiedName symbol;
};

struct FrameBound {
  enum Form : std::uint8_t { unbounded_preceding, preceding, current_row, following, unbounded_following };
  Form form = unbounded_preceding;
  const Expr* offset = nullptr;
};

struct Window {
  enum Unit : std::uint8_t { range, rows, groups };
  enum Exclusion : std::uint8_t { no_others, current_row, group, ties };

  /// What the WINDOW clause defines, or what `OVER name` refers to.
  std::string_view name;
  /// The window that this one extends.
  std::string_view base;
  ExprList partition_by;
  List<SortItem> order_by;
  bool has_frame_clause = false;
  Unit unit = range;
  FrameBound start;
  FrameBound end{.form = FrameBound::current_row};
  Exclusion exclusion = no_others;
  bool has_between = false;
  int location = -1;
};

struct Call : NodeOf<Expr, ExprKind::call> {
  QualifiedName name;
  ExprList args;
  List<SortItem> order_by;
  const Expr* filter = nullptr;
  const Window* over = nullptr;
  bool within_group = false;
  bool star = false;
  bool distinct = false;
  bool variadic = false;
  /// It was written with keywords, as in `EXTRACT(day FROM x)`.
  bool keyword_syntax = false;
};

struct NamedArgument : NodeOf<Expr, ExprKind::named_argument> {
  std::string_view name;
  const Expr* value = nullptr;
};

/// CURRENT_DATE, SESSION_USER and the like.
struct ValueFunction : NodeOf<Expr, ExprKind::value_function> {
  /// The keyword, in lower case.
  std::string_view name;
  int precision = -1;
};

struct Cast : NodeOf<Expr, ExprKind::cast> {
  const Expr* value = nullptr;
  const TypeName* type = nullptr;
};

struct Collate : NodeOf<Expr, ExprKind::collate> {
  const Expr* value = nullptr;
  QualifiedName collation;
};

struct Case : NodeOf<Expr, ExprKind::case_when> {
  struct When {
    const Expr* condition = nullptr;
    const Expr* result = nullptr;
    int location = -1;
  };
  const Expr* subject = nullptr;
  List<When> branches;
  const Expr* otherwise = nullptr;
};

struct Choice : NodeOf<Expr, ExprKind::choice> {
  enum Form : std::uint8_t { coalesce, greatest, least };
  Form form = coalesce;
  ExprList args;
};

struct Array : NodeOf<Expr, ExprKind::array> {
  ExprList elements;
};

struct Row : NodeOf<Expr, ExprKind::row> {
  ExprList fields;
  bool has_keyword = false;
};

/// `.field`, `.*`, `[upper]` or `[lower:upper]`, where a slice may lack either bound.
struct Selector {
  enum Form : std::uint8_t { field, star, element, slice };
  Form form = field;
  std::string_view name;
  const Expr* lower = nullptr;
  const Expr* upper = nullptr;
};

struct Indirection : NodeOf<Expr, ExprKind::indirection> {
  const Expr* value = nullptr;
  List<Selector> selectors;
};

struct Subquery : NodeOf<Expr, ExprKind::subquery> {
  enum Form : std::uint8_t { exists, scalar, array, any, all };
  Form form = scalar;
  /// For `any` and `all`; IN is `= ANY`.
  const Expr* left = nullptr;
  QualifiedName symbol;
  const Query* query = nullptr;
};

struct Grouping : NodeOf<Expr, ExprKind::grouping> {
  ExprList args;
};

/// Only in GROUP BY.
struct GroupingSet : NodeOf<Expr, ExprKind::grouping_set> {
  enum Form : std::uint8_t { empty, rollup, cube, sets };
  Form form = empty;
  ExprList items;
};

struct Default : NodeOf<Expr, ExprKind::default_value> {};

/// `value AS name` in XMLATTRIBUTES, XMLFOREST or XMLNAMESPACES. The name is empty if there is none.
struct XmlItem {
  std::string_view name;
  const Expr* value = nullptr;
  int location = -1;
};

/// XMLELEMENT and its relatives, and IS DOCUMENT.
struct Xml : NodeOf<Expr, ExprKind::xml> {
  enum Form : std::uint8_t { concat, element, forest, parse, pi, root, serialize, is_document };
  Form form = concat;
  /// Of an element or a processing instruction.
  std::string_view name;
  List<XmlItem> items;
  /// XMLPARSE ends with a boolean for PRESERVE WHITESPACE, and XMLROOT with the number of its STANDALONE clause.
  ExprList args;
  /// DOCUMENT was written, rather than CONTENT.
  bool of_document = false;
  /// Of XMLSERIALIZE.
  const TypeName* type = nullptr;
  bool indents = false;
};

/// Where the expression's text begins, which for `a + b` is before its own location.
int start_of(const Expr& expr);

}  // namespace pgwisp::syntax
