#pragma once

#include <map>
#include <set>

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

/// A write on its way to the relation that takes it. All that it reads has been rewritten, but for its target.
struct Write {
  std::shared_ptr<bound::Query> query;
  /// Whose policies apply to the target.
  Oid role = oid::none;
  /// The statement reads the target, and so sees only the rows that it could select.
  bool reads_target = false;
  /// A view on the way had WITH CASCADED CHECK OPTION.
  bool cascades_checks = false;
  RuleStep::Origin origin = RuleStep::original;
};

/// One pass over one statement, from the outside in.
class Rewriter {
 public:
  explicit Rewriter(StatementContext& context);

  RewrittenQuery rewrite_statement(const bound::QueryPtr& query);
  bound::QueryPtr rewrite(const bound::QueryPtr& query, Access access);
  /// Rewrites the subqueries of a part of a definition, for the role that reads them.
  bound::ExprPtr rewrite_part(const bound::ExprPtr& part, Oid role);
  /// Rewrites all of a query but the target of its write, if it has one. Gives null if there was nothing to do.
  std::shared_ptr<bound::Query> rewrite_reads(const bound::Query& query, Access access);
  /// Gives a relation that the query scans its view's query, or the policies for reading it.
  void open_scan(bound::Query& query, int source, Oid role, bool locks_rows);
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
  /// No policy applies to a table's owner, even if it is forced.
  bool exempts_owners = false;
  /// The tables whose policies are being rewritten.
  std::set<Oid> open_policies;
  /// The writes that are being replaced, by a rule or by the relation under a view.
  std::set<std::pair<Oid, bound::Command>> open_writes;
  /// Those whose rules have fired.
  std::vector<Oid> ruled_relations;

 private:
  using Replacements = std::map<const bound::Query*, bound::QueryPtr>;

  void check_sources(const bound::Query& query, Access access);
  Replacements rewrite_nested(const bound::Query& query, Access access);
  bound::QueryPtr expansion_of(const catalog::Relation& view, bool locks_rows);

  /// By view, and by whether its rows are locked. Null while it is being made.
  std::map<std::pair<Oid, bool>, bound::QueryPtr> expansions_;
};

SqlError infinite_recursion(const catalog::Relation& relation);

/// For a query from `rewrite_reads`; `bound` is what that was given.
Write start_write(std::shared_ptr<bound::Query> query, const bound::Query& bound, Oid role);
/// Follows a write through rules and views, and appends the statements that come of it, in the order in which they run.
void route_write(Write write, Rewriter& rewriter, std::vector<RuleStep>& steps);

/// The first of the query's commands, or of its actions if it is a MERGE, for which the relation is a view with no
/// INSTEAD OF trigger.
std::optional<bound::Command> command_passed_on(const catalog::Relation& relation, const bound::Query& query);
/// Makes a write to a view one to the relation under it.
void write_through_view(Write& write, const catalog::Relation& view, Rewriter& rewriter);
/// The error for a view that does not take a command.
SqlError unwritable_view(const catalog::Relation& view, bound::Command command, std::string_view why);

/// Null stands for true.
bound::ExprPtr conjunction_of(bound::ExprPtr first, bound::ExprPtr second);
/// An expression over one relation, with another source in place of source 0.
bound::ExprPtr as_read_from(const bound::ExprPtr& part, int source);

}  // namespace pgwisp::rewrite
