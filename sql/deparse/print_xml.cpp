#include "base/ascii.h"
#include "catalog/bound/xml_table.h"
#include "sql/deparse/changes.h"
#include "sql/deparse/names.h"
#include "sql/deparse/printer.h"
#include "types/text/quoting.h"
#include "types/xml/changes.h"
#include "types/xml/forms.h"
#include "types/xml/markup.h"

namespace pgwisp::deparse {

using namespace bound;

namespace {

Datum xml_constant(const ExprPtr& constant) { return constant->as<Constant>()->value.get(); }

std::string xml_identifier(const ExprPtr& name) {
  return quote_identifier(xml::unescaped_name(xml_constant(name).bytes()));
}

}  // namespace

void Printer::xml_items(ExprSpan pairs) {
  for (std::size_t index = 0; index < pairs.size(); index += 2) {
    if (index > 0) out_ << ", ";
    expression(*pairs[index + 1], Casts::shown);
    out_ << " AS " << xml_identifier(pairs[index]);
  }
}

void Printer::xml_element(ExprSpan args) {
  const ExprSpan attributes = args.subspan(2, 2 * xml_constant(args[1]).integer());
  const ExprSpan contents = args.subspan(2 + attributes.size());
  out_ << "NAME " << xml_identifier(args[0]);
  if (!attributes.empty()) {
    out_ << ", XMLATTRIBUTES(";
    xml_items(attributes);
    out_ << ")";
  }
  if (!contents.empty()) out_ << ", ";
  list(contents);
}

void Printer::xml_root(ExprSpan args) {
  constexpr std::string_view standalone[] = {", STANDALONE YES", ", STANDALONE NO", ", STANDALONE NO VALUE", ""};
  expression(*args[0], Casts::shown);
  out_ << ", VERSION ";
  if (args[1]->is<Constant>() && xml_constant(args[1]).is_null()) {
    out_ << "NO VALUE";
  } else {
    expression(*args[1], Casts::hidden);
  }
  out_ << standalone[xml_constant(args[2]).integer()];
}

void Printer::xml_form(const Expr& call, Intrinsic form) {
  const ExprList& args = call.args;
  if (form == Intrinsic::xml_table) return xml_table(call);
  if (form == Intrinsic::xml_is_document && changes::bare_document_test.apply()) {
    parenthesized(*args[0], style_.pretty, Casts::hidden);
    out_ << " IS DOCUMENT";
    return;
  }
  if (form == Intrinsic::xml_is_document) {
    open();
    operand(*args[0], call, Casts::hidden);
    out_ << " IS DOCUMENT";
    close();
    return;
  }
  out_ << ascii::to_upper(xml::name_of(form)) << "(";
  if (form == Intrinsic::xml_parse || form == Intrinsic::xml_serialize) {
    out_ << (xml_constant(args[1]).is_true() ? "DOCUMENT " : "CONTENT ");
    expression(*args[0], Casts::shown);
  }
  switch (form) {
    case Intrinsic::xml_element: xml_element(args); break;
    case Intrinsic::xml_forest: xml_items(args); break;
    case Intrinsic::xml_root: xml_root(args); break;
    case Intrinsic::xml_parse:
      out_ << (xml_constant(args[2]).is_true() ? " PRESERVE" : " STRIP") << " WHITESPACE";
      break;
    case Intrinsic::xml_pi:
      out_ << "NAME " << xml_identifier(args[0]) << (args.size() > 1 ? ", " : "");
      list(ExprSpan(args).subspan(1));
      break;
    case Intrinsic::xml_serialize:
      out_ << " AS "
           << type_name(catalog_, static_cast<Oid>(xml_constant(args[2]).integer()),
                        static_cast<std::int32_t>(xml_constant(args[3]).integer()));
      if (changes::xml_indentation.apply()) out_ << (xml_constant(args[4]).is_true() ? " INDENT" : " NO INDENT");
      break;
    default: list(args);
  }
  out_ << ")";
}

void Printer::xml_table(const Expr& call) {
  const XmlTable table = XmlTable::from_args(call.args);
  const auto clause = [&](std::string_view keyword, const ExprPtr& value) {
    if (!value) return;
    out_ << keyword;
    parenthesized(*value, true, Casts::shown);
  };
  out_ << "XMLTABLE(";
  for (const XmlTable::Namespace& each : table.namespaces) {
    out_ << (&each == table.namespaces.data() ? "XMLNAMESPACES (" : "") << (each.prefix.empty() ? "DEFAULT " : "");
    expression(*each.uri, Casts::shown);
    if (!each.prefix.empty()) out_ << " AS " << quote_identifier(each.prefix);
    out_ << (&each == &table.namespaces.back() ? "), " : ", ");
  }
  clause("", table.row_path);
  clause(" PASSING ", table.document);
  for (const XmlTable::Column& column : table.columns) {
    out_ << (&column == table.columns.data() ? " COLUMNS " : ", ") << quote_identifier(column.name) << " "
         << (column.is_ordinality ? "FOR ORDINALITY" : type_name(catalog_, column.type.oid, column.type.typmod));
    clause(" DEFAULT ", column.default_value);
    clause(" PATH ", column.path);
    if (column.not_null) out_ << " NOT NULL";
  }
  out_ << ")";
}

}  // namespace pgwisp::deparse
