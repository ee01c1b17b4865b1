#pragma once

#include <initializer_list>

#include "sql/syntax/reader.h"

/// What the readers of expressions and of queries share.
namespace pgwisp::syntax {

/// The enumerator whose number is the place of the node's text among the names.
template <class Enum>
Enum enumerator(Node node, std::initializer_list<std::string_view> names) {
  int number = 0;
  for (const std::string_view name : names) {
    if (name == node.text()) return static_cast<Enum>(number);
    ++number;
  }
  throw not_supported(node.text());
}

List<Selector> read_selectors(Node nodes, Reader& reader);
List<SortItem> read_sort_items(Node nodes, Reader& reader);
/// A FuncCall, which need not be wrapped in its kind.
const Call* read_function_call(Node node, Reader& reader);
Window read_window(Node node, Reader& reader);

}  // namespace pgwisp::syntax
