#pragma once

#include "types/search/values/query.h"

namespace pgwisp::text_search {

/// `ts_rewrite`: a query in which parts are replaced, by one rule after another.
class QueryRewriter {
 public:
  /// These copy what they need of their arguments.
  explicit QueryRewriter(TsQuery query);
  /// An empty substitute takes the target out.
  void replace(TsQuery target, TsQuery substitute);
  /// Brings the query into the form in which targets are found, which it has at first.
  void tidy();
  TsQuery finish(Arena& arena);

  struct Tree;

 private:
  Arena arena_;
  /// Null if the query is empty.
  Tree* root_;
};

}  // namespace pgwisp::text_search
