#pragma once

#include "sql/syntax/reader.h"

/// What the readers of expressions and of queries share.
namespace pgwisp::syntax {

List<Selector> read_selectors(Node nodes, Reader& reader);
SortItem read_sort_item(pg::SortBy& node, Reader& reader);
Window read_window(pg::WindowDef& node, Reader& reader);

}  // namespace pgwisp::syntax
