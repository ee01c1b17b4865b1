#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "catalog/objects/rule.h"

namespace pgwisp {

class SqlError;
class StatementContext;

/// One of the statements that rules have made of a write.
struct RuleStep : catalog::RuleAction {
  /// Whether it is the write itself, or else the kind of rule that it comes from.
  enum Origin : std::uint8_t { original, also, instead, conditional_instead };
  Origin origin = original;
};

/// What runs in the place of a write.
struct RuleSteps {
  std::vector<RuleStep> steps;
  /// The step that gives the statement's count and its rows, if any does.
  std::optional<std::size_t> answering;
  /// The relations whose rules fired, which are locked for writing whether or not a step writes to them.
  std::vector<Oid> written;
};

/// What the planner takes.
struct RewrittenQuery {
  /// Each view that it reads has its expansion, and each table its policies. It writes to no view but one with an
  /// INSTEAD OF trigger.
  bound::QueryPtr query;
  /// The first privilege that is lacking, if any. As in PostgreSQL, that is an error only once the query is planned.
  std::shared_ptr<const SqlError> refusal;
  /// Set if rules have made anything of the statement but one query of its own command. `query` then has only that
  /// command and the columns of the result.
  std::shared_ptr<const RuleSteps> by_rules;
};

/// Looks into views, rules and policies as they are now, and locks what it finds there. The result holds for this
/// catalog, this user and these settings; it shares all that it leaves alone with `query`, which the catalog may keep.
RewrittenQuery rewrite_query(const bound::QueryPtr& query, StatementContext& context);
/// The same for the action of a foreign key, which FORCE ROW LEVEL SECURITY does not reach.
RewrittenQuery rewrite_referential_action(const bound::QueryPtr& query, StatementContext& context);

/// For a place that takes one query: raises 0A000 unless the steps are just that. `place` follows "not supported for".
void require_one_query(const std::vector<RuleStep>& steps, std::string_view place);

}  // namespace pgwisp
