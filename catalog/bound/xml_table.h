#pragma once

#include "catalog/bound/expression.h"

namespace pgwisp::bound {

/// XMLTABLE is a `FunctionSource` whose one item is a call of `Intrinsic::xml_table`. These are that call's args.
struct XmlTable {
  struct Namespace {
    /// Empty for DEFAULT.
    std::string prefix;
    ExprPtr uri;
  };
  struct Column {
    std::string name;
    ValueType type;
    bool is_ordinality = false;
    bool not_null = false;
    /// Each is null unless it was written.
    ExprPtr path;
    ExprPtr default_value;
  };

  ExprPtr row_path;
  ExprPtr document;
  std::vector<Namespace> namespaces;
  std::vector<Column> columns;

  /// What is no expression becomes constants, which every rewriting of the call leaves as they are.
  ExprList to_args() const;
  static XmlTable from_args(const ExprList& args);
};

}  // namespace pgwisp::bound
