#include "sql/bind/expressions/xml.h"

#include <set>

#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/expression.h"
#include "types/registry.h"
#include "types/xml/forms.h"
#include "types/xml/markup.h"

namespace pgwisp::binding {
namespace {

ExprPtr xml_name(std::string_view identifier, xml::Escaping escaping = xml::Escaping::partly) {
  return bound::make_constant(Datum::of_bytes(xml::escaped_name(identifier, escaping)), {oid::name});
}

/// Appends a name and a value for each attribute of an element, or each element of a forest.
void add_xml_items(Scope& scope, const syntax::Xml& written, ExprList& args) {
  const bool are_attributes = written.form == syntax::Xml::element;
  std::set<std::string_view> names;
  for (const syntax::XmlItem& item : written.items) {
    ExprPtr value = bind_value(scope, *item.value);
    if (item.name.empty() && !item.value->is<syntax::ColumnRef>()) {
      throw SqlError(SqlState::syntax_error, "unnamed XML {} value must be a column reference",
                     are_attributes ? "attribute" : "element")
          .at(item.location);
    }
    args.push_back(item.name.empty() ? xml_name(column_name_of(*item.value), xml::Escaping::fully)
                                     : xml_name(item.name));
    const std::string_view name = args.back()->as<bound::Constant>()->value.get().bytes();
    if (are_attributes && !names.insert(name).second)
      throw SqlError(SqlState::syntax_error, "XML attribute name \"{}\" appears more than once", name)
          .at(item.location);
    args.push_back(std::move(value));
  }
}

ExprPtr bind_xml_serialize(Scope& scope, const syntax::Xml& written) {
  Binder& binder = scope.binder;
  const ExprPtr value = bind_xml_operand(scope, *written.args[0], {oid::xml}, "XMLSERIALIZE");
  const ValueType type = bind_type(*written.type, binder.context);
  const ExprPtr text = call_xml_form(
      binder, Intrinsic::xml_serialize,
      {value, integer_constant(written.of_document ? 1 : 0, boolean_type), integer_constant(type.oid, {oid::oid}),
       integer_constant(type.typmod), integer_constant(written.indents ? 1 : 0, boolean_type)},
      written.location);
  if (ExprPtr converted = convert(binder, text, type, CastContext::implicit)) return converted;
  throw SqlError(SqlState::cannot_coerce, "cannot cast XMLSERIALIZE result to {}", binder.name_of(type.oid))
      .at(written.location);
}

}  // namespace

ExprPtr bind_xml(Scope& scope, const syntax::Xml& written) {
  const auto operand = [&](std::size_t index, Oid type, std::string_view construct) {
    return bind_xml_operand(scope, *written.args[index], {type}, construct);
  };
  const auto call = [&](Intrinsic form, ExprList args) {
    return call_xml_form(scope.binder, form, std::move(args), written.location);
  };
  ExprList args;
  switch (written.form) {
    case syntax::Xml::concat:
      while (args.size() < written.args.size()) args.push_back(operand(args.size(), oid::xml, "XMLCONCAT"));
      return call(Intrinsic::xml_concat, std::move(args));
    case syntax::Xml::element:
      args = {xml_name(written.name), integer_constant(std::ssize(written.items))};
      add_xml_items(scope, written, args);
      for (const syntax::Expr* content : written.args) args.push_back(bind_value(scope, *content));
      return call(Intrinsic::xml_element, std::move(args));
    case syntax::Xml::forest: add_xml_items(scope, written, args); return call(Intrinsic::xml_forest, std::move(args));
    case syntax::Xml::parse:
      return call(Intrinsic::xml_parse,
                  {operand(0, oid::text, "XMLPARSE"), integer_constant(written.of_document ? 1 : 0, boolean_type),
                   integer_constant(written.args[1]->as<syntax::Literal>()->value, boolean_type)});
    case syntax::Xml::pi:
      args = {xml_name(written.name)};
      if (!written.args.empty()) args.push_back(operand(0, oid::text, "XMLPI"));
      return call(Intrinsic::xml_pi, std::move(args));
    case syntax::Xml::root:
      return call(Intrinsic::xml_root, {operand(0, oid::xml, "XMLROOT"), operand(1, oid::text, "XMLROOT"),
                                        integer_constant(written.args[2]->as<syntax::Literal>()->value)});
    case syntax::Xml::serialize: return bind_xml_serialize(scope, written);
    case syntax::Xml::is_document: break;
  }
  return call(Intrinsic::xml_is_document, {operand(0, oid::xml, "IS DOCUMENT")});
}

ExprPtr bind_xml_operand(Scope& scope, const syntax::Expr& expr, ValueType type, std::string_view construct) {
  const ExprPtr set_call_before = scope.last_set_call;
  const ExprPtr value = bind_value(scope, expr);
  const ExprPtr converted = convert_for(scope.binder, value, type.oid, construct);
  if (scope.last_set_call != set_call_before)
    throw SqlError(SqlState::datatype_mismatch, "argument of {} must not return a set", construct).at(start_of(*value));
  return type.typmod < 0 || value->type.oid == type.oid
             ? converted
             : convert(scope.binder, scope.binder.reuse(value), type, CastContext::assignment);
}

ExprPtr call_xml_form(Binder& binder, Intrinsic form, ExprList args, int location) {
  const registry::Function& function = registry::functions_named(xml::name_of(form)).front();
  return make_expr(bound::Call{.function = function.oid, .spelling = bound::Spelling::keyword},
                   binder.value_type(function.builtin->result), std::move(args), location);
}

}  // namespace pgwisp::binding
