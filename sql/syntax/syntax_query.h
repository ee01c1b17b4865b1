#pragma once

#include "sql/syntax/syntax_expression.h"

/// SELECT, INSERT, UPDATE, DELETE and MERGE as they were written; see `syntax_expression.h`.
namespace pgwisp::syntax {

/// The name is empty if there is none.
struct Alias {
  std::string_view name;
  Names columns;
};

/// An entry of `AS t(a int, b text)`.
struct ColumnDeclaration {
  std::string_view name;
  const TypeName* type = nullptr;
  /// Its name is empty if there is none.
  QualifiedName collation;
  int location = -1;
};

enum class FromKind : std::uint8_t { table, subquery, function, xml_table, json_table, join };

struct FromItem : Tagged<FromKind> {
  Alias alias;
};
using FromList = List<const FromItem*>;

struct FromTable : NodeOf<FromItem, FromKind::table> {
  struct Sample {
    QualifiedName method;
    ExprList arguments;
    const Expr* seed = nullptr;
  };
  RelationName name;
  bool only = false;
  const Sample* sample = nullptr;
};

struct FromSubquery : NodeOf<FromItem, FromKind::subquery> {
  const Query* query = nullptr;
  bool lateral = false;
  /// It is the query of JSON_ARRAY.
  bool needs_one_column = false;
};

struct FromFunction : NodeOf<FromItem, FromKind::function> {
  struct Item {
    const Expr* call = nullptr;
    List<ColumnDeclaration> columns;
  };
  List<Item> items;
  List<ColumnDeclaration> columns;
  bool lateral = false;
  bool with_ordinality = false;
  bool rows_from = false;
};

struct FromXmlTable : NodeOf<FromItem, FromKind::xml_table> {
  struct Column {
    std::string_view name;
    /// Null for FOR ORDINALITY.
    const TypeName* type = nullptr;
    const Expr* path = nullptr;
    const Expr* default_value = nullptr;
    bool not_null = false;
    int location = -1;
  };
  List<XmlItem> namespaces;
  const Expr* row_path = nullptr;
  const Expr* document = nullptr;
  List<Column> columns;
  bool lateral = false;
};

struct Join : NodeOf<FromItem, FromKind::join> {
  enum Form : std::uint8_t { inner, left_outer, right_outer, full_outer };
  Form form = inner;
  bool natural = false;
  const FromItem* left = nullptr;
  const FromItem* right = nullptr;
  const Expr* condition = nullptr;
  Names using_columns;
  std::string_view using_alias;
};

struct Target {
  /// Empty if there is no alias.
  std::string_view name;
  const Expr* expr = nullptr;
  int location = -1;
};

/// A column that is written, or a part of one.
struct ColumnTarget {
  std::string_view name;
  List<Selector> selectors;
  int location = -1;
};

/// `a = value`, or `(a, b) = value`.
struct Assignment {
  List<ColumnTarget> columns;
  bool is_multiple = false;
  const Expr* value = nullptr;
};

struct CommonTable {
  enum Materialization : std::uint8_t { by_default, always, never };
  struct Search {
    Names columns;
    bool breadth_first = false;
    std::string_view sequence_column;
    int location = -1;
  };
  struct Cycle {
    Names columns;
    std::string_view mark_column;
    const Expr* mark_value = nullptr;
    const Expr* mark_default = nullptr;
    std::string_view path_column;
    int location = -1;
  };

  std::string_view name;
  Names column_aliases;
  Materialization materialization = by_default;
  const Query* query = nullptr;
  const Search* search = nullptr;
  const Cycle* cycle = nullptr;
  int location = -1;
};

enum class QueryKind : std::uint8_t { select, insert, update, delete_rows, merge };

struct Query : Tagged<QueryKind> {
  List<CommonTable> with;
  bool with_recursive = false;
};

struct LockingClause {
  enum Strength : std::uint8_t { key_share, share, no_key_update, update };
  enum Wait : std::uint8_t { block, skip_locked, no_wait };
  List<QualifiedName> tables;
  Strength strength = update;
  Wait wait = block;
};

/// A plain SELECT; a VALUES list if it has `values`; or a set operation if it has `left` and `right`.
struct Select : NodeOf<Query, QueryKind::select> {
  enum Operation : std::uint8_t { set_union, intersect, except };

  bool distinct = false;
  ExprList distinct_on;
  List<Target> targets;
  FromList from;
  const Expr* where = nullptr;
  ExprList group_by;
  bool group_distinct = false;
  const Expr* having = nullptr;
  List<Window> windows;

  List<ExprList> values;

  Operation operation = set_union;
  bool all = false;
  const Select* left = nullptr;
  const Select* right = nullptr;

  List<SortItem> order_by;
  const Expr* offset = nullptr;
  const Expr* limit = nullptr;
  bool with_ties = false;
  List<LockingClause> locking;
};

/// What the four statements that write have in common.
struct Write : Query {
  const FromTable* table = nullptr;
  /// FROM or USING.
  FromList from;
  /// WHERE, or MERGE's ON.
  const Expr* where = nullptr;
  /// The cursor of WHERE CURRENT OF, or empty.
  std::string_view cursor;
  List<Target> returning;
  /// Those of RETURNING WITH, as they were written.
  struct RowAlias {
    bool is_new = false;
    std::string_view name;
    int location = -1;
  };
  List<RowAlias> row_aliases;
};

enum class Overriding : std::uint8_t { nothing, user_value, system_value };

struct OnConflict {
  struct Key {
    const Expr* expr = nullptr;
    /// These names are empty if they were not given.
    QualifiedName collation;
    QualifiedName operator_class;
    bool has_direction = false;
    bool has_nulls_order = false;
  };
  List<Key> keys;
  const Expr* index_predicate = nullptr;
  std::string_view constraint;
  bool updates = false;
  List<Assignment> assignments;
  const Expr* where = nullptr;
  int location = -1;
  int target_location = -1;
};

struct Insert : NodeOf<Write, QueryKind::insert> {
  List<ColumnTarget> columns;
  /// Null for DEFAULT VALUES.
  const Select* rows = nullptr;
  Overriding overriding = Overriding::nothing;
  const OnConflict* on_conflict = nullptr;
};

struct Update : NodeOf<Write, QueryKind::update> {
  List<Assignment> assignments;
};

struct Delete : NodeOf<Write, QueryKind::delete_rows> {};

struct Merge : NodeOf<Write, QueryKind::merge> {
  struct When {
    /// It is for rows that have a target row, as WHEN NOT MATCHED BY SOURCE is too.
    bool matched = false;
    bool lacks_source = false;
    /// `select` stands for DO NOTHING.
    QueryKind action = QueryKind::select;
    const Expr* condition = nullptr;
    List<Assignment> assignments;
    List<ColumnTarget> columns;
    /// Empty for DEFAULT VALUES.
    ExprList values;
    Overriding overriding = Overriding::nothing;
  };
  List<When> clauses;
};

}  // namespace pgwisp::syntax
