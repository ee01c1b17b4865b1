#pragma once

#include "sql/bind/scope.h"

/// Binds queries of every kind, and the parts of SELECT that have no file of their own.
namespace pgwisp::binding {

struct Nesting {
  /// Literals and parameters in the select list stay without a type, for the outer query to give them one.
  bool keeps_unknowns = false;
  CommonTableState* defines = nullptr;
};

/// Fills in the query of a new scope.
void bind_into(Scope& scope, const syntax::Query& query, bool keeps_unknowns = false);
std::shared_ptr<bound::Query> bind_nested_query(Scope& outer, const syntax::Query& query, Nesting nesting = {});

/// A select list or RETURNING.
void bind_targets(Scope& scope, syntax::List<syntax::Target> targets, const Clause& clause);
/// Gives the targets that still have no type the type text, and finds the table columns that they show.
void finish_targets(Scope& scope, bool keeps_unknowns = false);
/// Makes each column of a source a target.
void select_all(Scope& scope, const RangeVariable& variable);
std::vector<bound::SourceColumn> output_columns(const bound::Query& query);
/// The rows of VALUES must be equally long.
void check_row_length(const ExprList& row, std::size_t length, syntax::ExprList written);

void bind_set_operation(Scope& scope, const syntax::Select& select);

}  // namespace pgwisp::binding
