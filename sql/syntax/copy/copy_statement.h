#pragma once

#include "sql/syntax/syntax_expression.h"

namespace pgwisp::syntax {

struct CopyStatement {
  enum Endpoint : std::uint8_t { client, file, program };

  bool is_from = false;
  Endpoint endpoint = client;
  /// Unless there is a query.
  RelationName table;
  Names columns;
  const Query* query = nullptr;
  List<Option> options;
  const Expr* where = nullptr;
};

}  // namespace pgwisp::syntax
