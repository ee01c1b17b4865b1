#pragma once

#include "sql/bind/scope.h"

/// The forms of SQL/XML, which become the calls that `types/xml/forms.h` describes.
namespace pgwisp::binding {

ExprPtr bind_xml(Scope& scope, const syntax::Xml& written);

/// An operand of the construct, converted as an assignment would. Raises 42804 if it cannot be, or if it is a set.
ExprPtr bind_xml_operand(Scope& scope, const syntax::Expr& expr, ValueType type, std::string_view construct);
ExprPtr call_xml_form(Binder& binder, Intrinsic form, ExprList args, int location);

}  // namespace pgwisp::binding
