#pragma once

#include <deque>
#include <map>
#include <utility>

#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "sql/bind/binder.h"
#include "sql/syntax/syntax_query.h"

namespace pgwisp::catalog {
struct QualifiedName;
class Transaction;
}  // namespace pgwisp::catalog

/// The binder's own parts. Only `binder.h` is for other folders.
namespace pgwisp::binding {

using bound::Expr;
using bound::ExprList;
using bound::ExprPtr;
using bound::ValueType;

struct Scope;

/// What all the queries of one statement share while it is bound.
class Binder {
 public:
  explicit Binder(StatementContext& statement, const BindOptions& bind_options = {});

  const Type& type(Oid type) const;
  /// The type under any number of domains.
  const Type& base_type(Oid type) const;
  ValueType base_of(ValueType type) const;
  /// The type with its default collation.
  ValueType value_type(Oid type, std::int32_t typmod = -1) const;
  /// Raises 42704 if there is none.
  Oid array_of(Oid element, int location = -1) const;
  /// For messages.
  std::string name_of(Oid type) const;

  /// `$number`, which is of unknown type until `infer_parameter` has seen it.
  ExprPtr parameter(int number, int location);
  /// Gives a parameter of unknown type a type; null if parameters are not being inferred.
  ExprPtr infer_parameter(const Expr& parameter, Oid type);
  /// For an expression that is used twice: a parameter with the type that its first use gave it.
  ExprPtr reuse(const ExprPtr& expr);
  /// Raises an error for any parameter that is left without a type.
  void finish_parameters() const;

  StatementContext& context;
  catalog::Transaction& catalog;
  const BindOptions options;
  /// The query that is being bound, if there is one.
  Scope* innermost = nullptr;
  /// Set by the first COLLATE and by the first clash of collations; until then nothing looks for either.
  bool has_explicit_collation = false;
  bool has_collation_conflict = false;
  /// The type of VALUE in a domain's check, and how often that has been read.
  ValueType domain_value;
  int domain_value_reads = 0;

 private:
  /// The index of each parameter that still has no type, by its location.
  std::map<int, int> untyped_parameters_;
};

/// A place for an expression, and what may stand there.
struct Clause {
  enum Allows : std::uint8_t { nothing = 0, subqueries = 1, aggregates = 2, windows = 4, sets = 8, anything = 15 };

  /// As messages call it.
  std::string_view name;
  int allowed = subqueries;
  /// Its expressions are matched against those of the select list.
  bool repeats_targets = false;
  bool allows_columns = true;

  bool allows(Allows what) const { return (allowed & what) != 0; }
};

/// A column that a name can reach.
struct VisibleColumn {
  std::string_view name;
  int source = 0;
  int number = 0;
  /// Set where it is no plain column of a source: a merged column of a join, or a column of a written view.
  ExprPtr computed;
  bool in_star = true;
};

/// A name in FROM, and the columns under it.
struct RangeVariable {
  std::string_view name;
  /// -1 for a join, whose rows are made from its columns.
  int source = -1;
  /// Set if it has no alias, so that the relation's schema may qualify it.
  Oid relation = oid::none;
  Oid row_type = oid::record;
  bool has_system_columns = false;
  /// It is a function whose one value is its whole row.
  bool is_scalar = false;
  std::vector<VisibleColumn> columns;
  /// Set for OLD and NEW in RETURNING.
  std::optional<bound::Returned> returned;
};

/// How a range variable may be used at the point that is being bound.
struct Visibility {
  const RangeVariable* variable = nullptr;
  bool by_name = true;
  bool by_columns = true;
  /// Only a LATERAL item sees it, and even for that it is an error unless `lateral_allowed`.
  bool lateral_only = false;
  bool lateral_allowed = true;
};

/// An entry of WITH, while its query is bound and afterwards.
struct CommonTableState {
  enum Stage : std::uint8_t { waiting, first_term, recursive_term, done };

  const syntax::CommonTable* syntax = nullptr;
  Stage stage = waiting;
  std::vector<bound::SourceColumn> columns;
  /// How many of the last columns come from SEARCH and CYCLE.
  int added_columns = 0;
  ExprPtr cycle_mark;
  ExprPtr cycle_default;
  int self_references = 0;
};

/// One level of query while it is bound: the query so far, and the names that its expressions see.
struct Scope {
  Scope(Binder& statement, Scope* outer);
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope() { binder.innermost = interrupted; }

  Scope& outer(int levels);
  /// The level whose grouping decides about a column that is `levels` outside. OLD and NEW count as sources of a rule's
  /// action, or of the SELECT that it inserts.
  int level_within_action(int levels);
  /// Adds a source to the query, and makes a range variable of it that is not yet visible.
  RangeVariable& add_source(bound::Source source, std::string_view name);

  Binder& binder;
  Scope* const parent;
  const int depth;
  /// The nearest outer query that has a WITH.
  const Scope* const outer_with;
  /// What was innermost before: the parent, unless an entry of WITH is bound out of turn.
  Scope* const interrupted;
  const std::shared_ptr<bound::Query> query;

  /// All that FROM has named so far, in reach or not.
  std::deque<RangeVariable> variables;
  std::vector<Visibility> visible;
  bool in_lateral = false;
  /// It only holds OLD and NEW for the action of a rule, which counts as the outermost query.
  bool surrounds_action = false;
  /// Its RETURNING is being bound.
  bool in_returning = false;
  Clause clause;
  std::vector<CommonTableState> common_tables;
  std::map<std::string_view, std::size_t> common_table_names;
  bool with_recursive = false;
  /// The entry of WITH whose query this is.
  CommonTableState* defines = nullptr;
  /// Where a recursive reference would now stand, if that is not allowed there.
  std::string_view recursion_barrier;

  /// The subqueries of the select list and of the clauses that repeat it.
  std::vector<bound::QueryPtr> subqueries;
  /// The location of the first aggregate that belongs to this query.
  std::optional<int> first_aggregate;
  bool has_window_calls = false;
  /// The latest call of a set-returning function.
  ExprPtr last_set_call;
};

/// Gives a variable another value until the end of the block.
template <class T>
class Override {
 public:
  Override(T& variable, std::type_identity_t<T> value)
      : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = std::move(saved_); }

 private:
  T& variable_;
  T saved_;
};

inline constexpr ValueType boolean_type{oid::boolean};
inline constexpr ValueType int4_type{oid::int4};
inline constexpr ValueType int8_type{oid::int8};
inline constexpr ValueType record_type{oid::record};

/// Where the expression's text begins, or -1.
int start_of(const Expr& expr);
catalog::QualifiedName catalog_name(const syntax::QualifiedName& name);
std::string dotted(const syntax::QualifiedName& name);

}  // namespace pgwisp::binding
