#pragma once

#include "catalog/bound/json_forms.h"
#include "sql/bind/scope.h"
#include "sql/syntax/syntax_json.h"

/// What goes into the forms of SQL/JSON, and what comes out of them.
namespace pgwisp::binding {

/// Binds an operand, whose literal becomes text.
ExprPtr bind_json_operand(Scope& scope, const syntax::Expr& expr);
/// What a constructor takes. It keeps its type unless it has a FORMAT, which makes it json.
ExprPtr bind_json_element(Scope& scope, const syntax::JsonValue& written);
/// The operand of JSON_SERIALIZE, as json or jsonb.
ExprPtr bind_json_text(Scope& scope, const syntax::JsonValue& written);
/// A value that is cast to json or jsonb.
ExprPtr bind_json_document(Scope& scope, const syntax::JsonValue& written, Oid type);
std::vector<bound::JsonArgument> bind_json_passing(Scope& scope, syntax::List<syntax::JsonValue> passing);
/// A string, or a bytea that holds one, as text. Any other value is left as it is.
ExprPtr json_source_as_text(Scope& scope, const ExprPtr& value, sql_json::Format format);

/// The type that RETURNING names.
ValueType bind_json_returning(Scope& scope, const syntax::JsonReturning& returning);

/// The steps of a cast, all spelled as implicit, so that the value under them can be told again; null if there is no
/// cast.
ExprPtr convert_unseen(Binder& binder, const ExprPtr& value, ValueType type, CastContext context);
/// The same for `convert_from` or `convert_to`.
ExprPtr recode_unseen(Scope& scope, std::string_view function, const ExprPtr& value, sql_json::Format format);
/// A call or a cast over other operands, and spelled another way. Any other node is given back.
ExprPtr spelled_as(bound::Spelling spelling, const ExprPtr& step, ExprList args);

bool is_string_type(const Binder& binder, Oid type);

}  // namespace pgwisp::binding
