#pragma once

#include <functional>

#include "catalog/bound/json_forms.h"
#include "sql/bind/scope.h"
#include "sql/syntax/syntax_json.h"

/// The forms of SQL/JSON.
namespace pgwisp::binding {

ExprPtr bind_json_constructor(Scope& scope, const syntax::JsonConstructor& written);
ExprPtr bind_json_test(Scope& scope, const syntax::JsonTest& written);
ExprPtr bind_json_query(Scope& scope, const syntax::JsonQuery& written);
RangeVariable& add_json_table(Scope& scope, const syntax::FromJsonTable& written);

/// Completes a query function or a column of JSON_TABLE, of which `query` has all but what the clauses say.
ExprPtr bind_json_clauses(Scope& scope, const syntax::JsonClauses& clauses, bound::JsonQuery query, int location);

/// Whether the call of a form is immutable, leaving aside its operands. `has_unstable_text` is asked of their types.
bool is_immutable_json_form(const Expr& call, const std::function<bool(Oid type)>& has_unstable_text);

}  // namespace pgwisp::binding
