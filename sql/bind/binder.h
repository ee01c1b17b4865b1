#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "catalog/bound/query.h"

/// Resolves the names and types in syntax. What PostgreSQL refuses is refused with its SQLSTATE and location.
namespace pgwisp {

class SqlError;
class StatementContext;

class Variables;

namespace catalog {
struct Routine;
}
namespace syntax {
struct Call;
struct Expr;
struct QualifiedName;
struct Query;
struct TypeName;
}  // namespace syntax

/// The types of `$1`, `$2` and so on.
struct ParameterTypes {
  std::vector<Oid> types;
  /// The statement may use more of them, and binding fills in those that are none or unknown, or raises 42P18.
  bool infers = false;
  /// Those of the routine that runs the statement, which turn names into further parameters.
  Variables* variables = nullptr;
};

/// Names that stand for values from outside a statement, such as a routine's arguments.
class Variables {
 public:
  /// What a dotted name stands for, usually a `bound::Parameter` or a field of one; null if nothing.
  virtual bound::ExprPtr find(std::span<const std::string_view> names, int location) = 0;
  /// Whether a name that is also a column's is the variable.
  virtual bool hides_columns() const { return false; }
  /// Whether a name that is also a column's is an error, rather than the column.
  /// Is shown each query that has been bound with these names.
  virtual void note_query(const bound::Query&) {}
  virtual bool conflicts_with_columns() const = 0;
  /// The transition table of this name, in the function of a trigger that has one.
  virtual std::optional<bound::TransitionSource> find_transition_table(std::string_view) const { return std::nullopt; }

 protected:
  ~Variables() = default;
};

struct BindOptions {
  /// With none, `$1` raises 42P02.
  ParameterTypes* parameters = nullptr;
  Variables* variables = nullptr;
  /// The catalog will keep the query: see `bound::Modification::is_stored`.
  bool is_stored = false;
};

/// Locks the relations that it names. It looks into no view.
bound::QueryPtr bind_query(const syntax::Query& query, StatementContext& context, const BindOptions& options = {});

/// Where an expression stands outside a query. That decides what it may contain (never an aggregate, a window
/// function or a set) and the words of the errors. Index and generation expressions must be immutable.
enum class ExpressionUse : std::uint8_t {
  column_default,
  check_constraint,
  domain_check,
  index_expression,
  index_predicate,
  statistics_expression,
  generated_column,
  alter_using,
  parameter_default,
  execute_argument,
  call_argument,
  publication_where,
  copy_where,
  trigger_when,
  partition_key,
  partition_bound,
};

/// A table whose columns an expression may read. It need not be in the catalog yet.
struct ExpressionTable {
  std::string_view name;
  /// Column 1 comes first, and dropped ones keep their places.
  std::span<const bound::SourceColumn> columns;
  /// The type of a reference to the whole row.
  Oid row_type = oid::record;
};

struct ExpressionOptions {
  ExpressionUse use = ExpressionUse::column_default;
  /// Sources 0, 1 and so on.
  std::span<const ExpressionTable> tables;
  /// The type of VALUE in a domain's check.
  bound::ValueType subject;
  /// Unless its OID is none, the result is converted to this as an assignment would, or 42804 is raised.
  /// Checks, predicates and conditions are boolean without it; other literals stay of unknown type.
  bound::ValueType type;
  /// The column that errors name.
  std::string_view column;
  BindOptions names;
};

bound::ExprPtr bind_expression(const syntax::Expr& expr, StatementContext& context, const ExpressionOptions& options);

/// The `bound::Call` of a procedure, with one argument for each parameter, OUT ones too.
bound::ExprPtr bind_procedure_call(const syntax::Call& call, StatementContext& context, const BindOptions& options);
/// What a type of the routine stands for in a call whose inputs have these types.
Oid actual_type(Oid declared, const catalog::Routine& routine, std::span<const Oid> inputs, StatementContext& context);

/// The type, its modifier and its default collation. It ignores SETOF, and does not know `serial`.
bound::ValueType bind_type(const syntax::TypeName& name, StatementContext& context);
/// The same, but nothing rather than an error if there is no such type or schema.
std::optional<bound::ValueType> find_type(const syntax::TypeName& name, StatementContext& context);
/// The same for a name in text, such as "character varying(10)[]".
bound::ValueType bind_type(std::string_view text, StatementContext& context);
std::optional<bound::ValueType> find_type(std::string_view text, StatementContext& context);

Oid bind_collation(const syntax::QualifiedName& name, StatementContext& context);

/// The value converted to a type and its modifier by the casts that `cast` allows; null if there is no way.
bound::ExprPtr coerce(const bound::ExprPtr& value, bound::ValueType type, CastContext cast, StatementContext& context);
bool can_coerce(Oid source, Oid target, CastContext cast, StatementContext& context);

/// The name that a select list would give the expression; empty where that is "?column?".
std::string_view column_name_of(const syntax::Expr& expr);

/// The error for an ON CONFLICT that no index fits.
SqlError no_arbiter();

/// The most volatile thing that the expression does, outside its subqueries.
Volatility volatility_of(const bound::Expr& expr, StatementContext& context);

}  // namespace pgwisp
