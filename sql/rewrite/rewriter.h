#pragma once

#include <map>

#include "base/sql_error.h"
#include "catalog/objects/relation.h"
#include "sql/rewrite/rewrite.h"

namespace pgwisp::catalog {
class Transaction;
}

namespace pgwisp::rewrite {

/// Who uses the sources of a query, and how.
struct Access {
  Oid role = oid::none;
  /// An outer query's locking clause covers them all.
  bool locks_rows = false;
};

/// One pass over one statement, from the outside in.
class Rewriter {
 public:
  explicit Rewriter(StatementContext& context);

  bound::QueryPtr rewrite(const bound::QueryPtr& query, Access access);
  /// Rewrites the subqueries of a part of a view's definition.
  bound::ExprPtr rewrite_part(const catalog::Relation& view, const bound::ExprPtr& part);
  /// Raises an error if the view may not be used at all.
  void require_unrestricted(const catalog::Relation& view) const;

  /// Keeps the 42501 of the first check that fails.
  template <class Check>
  void check_privileges(const Check& check) {
    try {
      if (refusal == nullptr) check();
    } catch (const SqlError& error) {
      if (error.state() != SqlState::insufficient_privilege) throw;
      refusal = std::make_shared<const SqlError>(error);
    }
  }

  StatementContext& context;
  catalog::Transaction& objects;
  std::shared_ptr<const SqlError> refusal;

 private:
  using Replacements = std::map<const bound::Query*, bound::QueryPtr>;

  void check_sources(const bound::Query& query, Access access);
  Replacements rewrite_nested(const bound::Query& query, Access access);
  void expand_views(bound::Query& query, Access access);
  bound::QueryPtr expansion_of(const catalog::Relation& view, bool locks_rows);

  /// By view, and by whether its rows are locked. Null while it is being made.
  std::map<std::pair<Oid, bool>, bound::QueryPtr> expansions_;
};

SqlError infinite_recursion(const catalog::Relation& view);

/// Makes a write to a view one to the table under it, or to the first view on the way that has an INSTEAD OF trigger.
void write_through_views(bound::Query& query, Rewriter& rewriter);

}  // namespace pgwisp::rewrite
