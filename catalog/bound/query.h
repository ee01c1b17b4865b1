#pragma once

#include <optional>

#include "catalog/bound/expression.h"

/// Queries with every name and type resolved; see `expression.h`.
namespace pgwisp::bound {

struct SourceColumn {
  std::string name;
  /// The OID is none for a dropped column, which keeps its number.
  ValueType type;
};

/// TABLESAMPLE. Its expressions read no source of their own query.
struct Sample {
  /// SYSTEM rather than BERNOULLI.
  bool by_page = false;
  ExprPtr percentage;
  /// Null unless it is REPEATABLE.
  ExprPtr seed;
};

/// A table, view, sequence or system table.
struct RelationSource {
  Oid relation = oid::none;
  /// For printing: ONLY was written.
  bool only = false;
  std::optional<Sample> sample;

  // The rewrite stage adds the rest.

  /// Of a view: its query, rewritten too. The walks and substitutions of a query do not enter it.
  QueryPtr expansion;
  /// The rows that the expansion leaves out are hidden from all that is not leakproof.
  bool is_barrier = false;
  /// One condition for each security level, from the lowest. A row that fails one is hidden from all that is not
  /// leakproof in the levels above it, and in the rest of the query. They read only this source.
  ExprList security_levels;
};

struct SubquerySource {
  QueryPtr query;
};

/// `Query::common_tables[index]` of the query `levels_up` outside.
struct CommonTableSource {
  int levels_up = 0;
  int index = 0;
  /// The reference of a recursive query to itself.
  bool is_recursive = false;
};

/// Expressions in FROM, usually set-returning calls, advancing together. They are at the level of the
/// query that has this source, as are those of `ValuesSource`.
struct FunctionSource {
  struct Item {
    ExprPtr expr;
    /// How many of the source's columns it gives.
    int column_count = 1;
    /// The columns are the fields of a composite value; dropped fields count, as dropped columns.
    bool is_composite = false;
  };
  std::vector<Item> items;
  bool with_ordinality = false;
};

/// Every row already has the source's column types.
struct ValuesSource {
  std::vector<ExprList> rows;
};

/// The old or the new rows of the statement that fired a trigger on this table. They are found when the query runs.
struct TransitionSource {
  Oid relation = oid::none;
  bool is_new = false;
  bool operator==(const TransitionSource&) const = default;
};

struct Source {
  std::variant<RelationSource, SubquerySource, CommonTableSource, FunctionSource, ValuesSource, TransitionSource> what;
  /// As written, or empty.
  std::string alias;
  /// Under their aliases.
  std::vector<SourceColumn> columns;
  /// How many columns were given an alias.
  int aliased_columns = 0;
  bool lateral = false;
};

enum class JoinKind : std::uint8_t { inner, left, right, full };

/// A source or a join. A join has no columns of its own: the binder resolves a USING column to one
/// side's column, or to a COALESCE of both.
struct FromItem {
  /// An index into `Query::sources`, or -1 for a join.
  int source = -1;
  JoinKind kind = JoinKind::inner;
  /// A join's left and right.
  std::vector<FromItem> sides;
  /// Null for a cross join; USING and NATURAL are spelled out here too.
  ExprPtr condition;
  std::vector<std::string> using_columns;

  // The rest is for printing.

  /// A USING column, with its places among the columns that each side had, counted from 0.
  struct Merged {
    ExprPtr value;
    int left = 0;
    int right = 0;
  };
  std::string alias;
  std::vector<Merged> merged;
  std::vector<std::string> column_aliases;
  std::string using_alias;
};

struct Target {
  std::string name;
  ExprPtr expr;
  /// The table column that it shows unchanged, for RowDescription.
  Oid origin_table = oid::none;
  int origin_column = 0;
};

struct SortKey {
  ExprPtr expr;
  SortOrder order;
};

struct FrameBound {
  enum Kind : std::uint8_t { unbounded_preceding, preceding, current_row, following, unbounded_following };
  Kind kind = unbounded_preceding;
  /// int8 for ROWS and GROUPS; for RANGE, the third argument of `in_range_function`.
  ExprPtr offset;
  /// `in_range(value, base, offset, subtract, less)` for the sort key's type.
  Oid in_range_function = oid::none;
};

struct Window {
  enum Unit : std::uint8_t { range, rows, groups };
  enum Exclusion : std::uint8_t { no_others, current_row, group, ties };

  /// Empty unless it is in the WINDOW clause. What it inherits from another window is copied in.
  std::string name;
  ExprList partition_by;
  std::vector<SortKey> order_by;
  bool has_frame_clause = false;
  Unit unit = range;
  FrameBound start;
  FrameBound end{.kind = FrameBound::current_row};
  Exclusion exclusion = no_others;

  /// For printing: the window that it extends, whether its order is that one's, and whether its frame says BETWEEN.
  std::string base;
  bool inherits_order = false;
  bool has_between = false;
};

/// A recursive one is a query whose set operation is a UNION with the recursive term on the right.
/// SEARCH and CYCLE have been written out as ordinary columns.
struct CommonTable {
  enum Materialization : std::uint8_t { by_default, always, never };

  std::string name;
  std::vector<std::string> column_aliases;
  QueryPtr query;
  bool is_recursive = false;
  Materialization materialization = by_default;

  /// For printing: SEARCH and CYCLE, and the query before they were written out. A clause that is absent has no
  /// columns.
  struct Tracking {
    QueryPtr query;
    std::vector<std::string> search_columns;
    bool breadth_first = false;
    std::string sequence_column;
    std::vector<std::string> cycle_columns;
    std::string mark_column;
    ExprPtr mark_value;
    ExprPtr mark_default;
    std::string path_column;
  };
  std::shared_ptr<const Tracking> tracking;
};

/// An item of GROUP BY as it was written.
struct GroupingItem {
  enum Form : std::uint8_t { list, rollup, cube, sets };
  Form form = list;
  /// Of a list: indexes into `Query::group_by`.
  std::vector<int> keys;
  std::vector<GroupingItem> items;
};

/// Combines a query's two sources, both subqueries, and takes the place of its `from`. The query's
/// targets and sort keys are `Column`s of source 0, which there stand for the combined columns.
struct SetOperation {
  enum Kind : std::uint8_t { set_union, intersect, except };

  Kind kind = set_union;
  bool all = false;
  /// Each side's columns, converted to the common types.
  ExprList left_columns;
  ExprList right_columns;
};

enum class LockStrength : std::uint8_t { key_share, share, no_key_update, update };
enum class LockWait : std::uint8_t { block, skip_locked, no_wait };

/// FOR UPDATE and its relatives on one source. On a subquery or view, it locks every table in its FROM.
struct RowLock {
  int source = 0;
  LockStrength strength = LockStrength::update;
  LockWait wait = LockWait::block;
};

/// An item of SET, or a column of INSERT, as it was written.
struct WrittenAssignment {
  /// In its list, from 0.
  int position = 0;
  /// A `Subscript` or a `FieldSelect` for each step from the column to the part that is assigned.
  ExprList steps;
  /// Null for DEFAULT.
  ExprPtr value;
};

/// The value already has the column's type and modifier.
struct Assignment {
  int column = 0;
  ExprPtr value;
  /// For printing: the statement left the column out, or wrote DEFAULT for it.
  enum Origin : std::uint8_t { written, omitted, default_keyword };
  Origin origin = written;
  /// If only parts of the column are assigned: the node in `value` that stands for what it held.
  ExprPtr whole;
  /// In an insert into a view: the NULL that stands for a DEFAULT which is left to the relation under it. It is `value`
  /// itself, or some items of the VALUES column that `value` reads.
  ExprPtr pending_default;
  /// For printing; set only in a write that `is_stored`.
  std::shared_ptr<const std::vector<WrittenAssignment>> written_as;
};

struct OnConflict {
  struct Key {
    ExprPtr expr;
    /// None unless they were written.
    Oid collation = oid::none;
    Oid operator_class = oid::none;
  };
  std::vector<Key> keys;
  /// The unique indexes that were named or have those keys; none when there is no target, and for a view.
  std::vector<Oid> indexes;
  /// A partial one counts only if this implies its predicate, which the planner decides.
  ExprPtr index_predicate;
  /// DO UPDATE rather than DO NOTHING. Its expressions read the existing row as the target source.
  bool updates = false;
  int excluded_source = -1;
  std::vector<Assignment> assignments;
  ExprPtr where;
  /// That of ON CONSTRAINT.
  Oid constraint = oid::none;
};

enum class Command : std::uint8_t { select, insert, update, delete_rows, merge };

/// What an insert does with the values that it is given for identity columns.
enum class Overriding : std::uint8_t { nothing, user_value, system_value };

/// A WHEN clause of MERGE. Its command is `select` for DO NOTHING.
struct MergeAction {
  bool matched = false;
  ExprPtr condition;
  Command command = Command::select;
  std::vector<Assignment> assignments;
  Overriding overriding = Overriding::nothing;
  /// WHEN NOT MATCHED BY SOURCE. It counts as `matched`, since it has a target row.
  bool lacks_source = false;
};

/// What a query writes, once for each row that its FROM and WHERE give.
struct Modification {
  /// The source that is written. The rewrite stage replaces a view by its table, unless an INSTEAD OF trigger takes
  /// its rows. It is in `from` for UPDATE and DELETE, and for MERGE it is the right side of the one join there,
  /// which keeps the unmatched rows of each side that an action is for.
  int target = 0;
  /// An insert has the defaults here too, and leaves out only NULL and generated columns. Its rows come
  /// from a subquery or VALUES in `from`, or from these expressions alone.
  std::vector<Assignment> assignments;
  std::optional<OnConflict> on_conflict;
  std::vector<MergeAction> merge_actions;
  Overriding overriding = Overriding::nothing;
  /// The catalog keeps it, so its defaults and the indexes of ON CONFLICT are left for the rewrite stage to find.
  bool is_stored = false;
  /// For printing: what RETURNING WITH calls the old and the new row; empty if it does not.
  std::string old_alias;
  std::string new_alias;

  // The rewrite stage adds the rest.

  /// WITH CHECK OPTION: what each written row, read as the target source, must satisfy.
  struct ViewCheck {
    std::string view;
    ExprPtr condition;
  };
  std::vector<ViewCheck> view_checks;
  /// What row security asks of a row that the command writes, read as the target source.
  struct PolicyCheck {
    Command command = Command::insert;
    /// It is for the row that MERGE or ON CONFLICT is about to change, rather than for the new one.
    bool is_of_old_row = false;
    /// The name of a restrictive policy; empty for all the permissive ones together.
    std::string policy;
    ExprPtr condition;
  };
  std::vector<PolicyCheck> policy_checks;
  /// The views, and the tables with rules, that were replaced, from the one that was named inwards.
  std::vector<Oid> views;
};

/// A top-level VALUES is a query over a `ValuesSource`.
struct Query {
  Command command = Command::select;
  std::vector<CommonTable> common_tables;
  std::vector<Source> sources;
  std::vector<FromItem> from;
  std::optional<SetOperation> set_operation;
  ExprPtr where;

  /// It has GROUP BY, HAVING or an aggregate of its own level.
  bool is_grouped = false;
  /// Each expression once.
  ExprList group_by;
  /// Indexes into `group_by`, with ROLLUP and CUBE written out; empty for a plain GROUP BY.
  std::vector<std::vector<int>> grouping_sets;
  /// For printing what `grouping_sets` was written out from.
  std::vector<GroupingItem> grouping_items;
  bool groups_distinct = false;
  ExprPtr having;
  std::vector<Window> windows;

  /// The select list, or RETURNING, where the target source is the row as it was written or deleted.
  std::vector<Target> targets;
  bool distinct = false;
  ExprList distinct_on;
  /// A key that names a target shares that target's `ExprPtr`.
  std::vector<SortKey> order_by;
  /// Both are int8.
  ExprPtr offset;
  ExprPtr limit;
  bool with_ties = false;
  std::vector<RowLock> row_locks;

  std::optional<Modification> modification;

  /// Whether a client gets rows from it.
  bool returns_rows() const { return command == Command::select || !targets.empty(); }
};

}  // namespace pgwisp::bound
