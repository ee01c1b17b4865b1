#pragma once

#include "sql/ddl/command.h"

namespace pgwisp::ddl {

/// What an index method can do.
struct IndexMethod {
  std::string_view name;
  bool is_ordered = false;
  bool takes_several_keys = false;
  bool takes_included_columns = false;
};

/// Raises 42704 if there is none.
const IndexMethod& index_method(std::string_view name);

/// Checks that the class, or with no name the default one, serves the type. Returns the name to record, which is
/// empty for the default.
std::string choose_operator_class(const Command& command, std::string_view method, std::string_view name, Oid type);

}  // namespace pgwisp::ddl
