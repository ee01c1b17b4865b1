#pragma once

#include "sql/syntax/reader.h"

/// What the readers of expressions and of queries share.
namespace pgwisp::syntax {

struct FromXmlTable;

List<Selector> read_selectors(Node nodes, Reader& reader);
SortItem read_sort_item(pg::SortBy& node, Reader& reader);
Window read_window(pg::WindowDef& node, Reader& reader);
const Expr* read_xml(pg::XmlExpr& node, Reader& reader);
const Expr* read_xml_serialize(pg::XmlSerialize& node, Reader& reader);
/// It leaves the alias to the caller.
FromXmlTable* read_xml_table(pg::RangeTableFunc& node, Reader& reader);

}  // namespace pgwisp::syntax
