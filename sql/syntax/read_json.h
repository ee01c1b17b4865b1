#pragma once

#include "sql/syntax/reader.h"

namespace pgwisp::syntax {

struct FromJsonTable;

/// Null unless the node is a form of SQL/JSON.
const Expr* read_json_expression(Node node, Reader& reader);
/// It leaves the alias to the caller.
FromJsonTable* read_json_table(pg::JsonTable& node, Reader& reader);

}  // namespace pgwisp::syntax
