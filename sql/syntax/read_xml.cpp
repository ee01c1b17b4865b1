#include "sql/syntax/read_clauses.h"
#include "sql/syntax/syntax_query.h"

namespace pgwisp::syntax {
namespace {

XmlItem read_xml_item(pg::ResTarget& node, Reader& reader) {
  return {reader.text(take(node.name)), reader.expression(take(node.val)), node.location};
}

FromXmlTable::Column read_xml_column(pg::RangeTableFuncCol& node, Reader& reader) {
  ignore(node.for_ordinality);
  return {.name = reader.text(take(node.colname)),
          .type = reader.type_name(take(node.typeName)),
          .path = reader.expression(take(node.colexpr)),
          .default_value = reader.expression(take(node.coldefexpr)),
          .not_null = take(node.is_not_null),
          .location = node.location};
}

}  // namespace

const Expr* read_xml(pg::XmlExpr& node, Reader& reader) {
  auto* xml = reader.make<Xml>(node.location);
  xml->form =
      enumerator<Xml::Form>(take(node.op), {pg::IS_XMLCONCAT, pg::IS_XMLELEMENT, pg::IS_XMLFOREST, pg::IS_XMLPARSE,
                                            pg::IS_XMLPI, pg::IS_XMLROOT, pg::IS_XMLSERIALIZE, pg::IS_DOCUMENT});
  xml->name = reader.text(take(node.name));
  xml->items = reader.list(take(node.named_args), read_xml_item);
  xml->args = reader.expressions(take(node.args));
  xml->of_document = take(node.xmloption) == pg::XMLOPTION_DOCUMENT;
  return xml;
}

const Expr* read_xml_serialize(pg::XmlSerialize& node, Reader& reader) {
  auto* xml = reader.make<Xml>(node.location);
  xml->form = Xml::serialize;
  const std::span<const Expr*> args = reader.arena().make_array<const Expr*>(1);
  args[0] = reader.expression(take(node.expr));
  xml->args = args;
  xml->of_document = take(node.xmloption) == pg::XMLOPTION_DOCUMENT;
  xml->type = reader.type_name(take(node.typeName));
  xml->indents = take(node.indent);
  return xml;
}

FromXmlTable* read_xml_table(pg::RangeTableFunc& node, Reader& reader) {
  auto* table = reader.make<FromXmlTable>(node.location);
  table->namespaces = reader.list(take(node.namespaces), read_xml_item);
  table->row_path = reader.expression(take(node.rowexpr));
  table->document = reader.expression(take(node.docexpr));
  table->columns = reader.list(take(node.columns), read_xml_column);
  table->lateral = take(node.lateral);
  return table;
}

}  // namespace pgwisp::syntax
