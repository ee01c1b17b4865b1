#include "sql/statements/unindexed_scans.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "sql/bind/binder.h"
#include "sql/deparse/names.h"
#include "sql/plan/unindexed_tables.h"
#include "sql/statements/portal.h"
#include "sql/statements/run_context.h"

namespace pgwisp {
namespace {

std::vector<const catalog::Relation*> scanned_without_index(const Portal& portal, RunContext& session) {
  const ParsedText parsed(portal.text());
  const auto* query = parsed.statements.size() == 1 ? parsed.statements[0].as<syntax::Query>() : nullptr;
  if (query == nullptr) return {};
  ParameterTypes types{portal.statement().parameter_types};
  const RewrittenQuery rewritten = rewrite_query(bind_query(*query, session, {&types}), session);
  std::vector<const catalog::Relation*> tables;
  const auto add_those_of = [&](const bound::QueryPtr& part) {
    if (part != nullptr)
      plan::add_scanned_tables(plan::choose_indexed_plan(*part, session, portal.parameters()), tables);
  };
  if (rewritten.by_rules == nullptr) {
    add_those_of(rewritten.query);
  } else {
    for (const RuleStep& step : rewritten.by_rules->steps) add_those_of(step.query);
  }
  return tables;
}

}  // namespace

std::vector<std::string> unindexed_tables(const Portal& portal, RunContext& session) {
  std::vector<std::string> names;
  if (portal.statement().relations.empty()) return names;
  try {
    for (const catalog::Relation* table : scanned_without_index(portal, session))
      names.push_back(deparse::object_name(session.catalog(), *table));
  } catch (const SqlError& error) {
    // Folding with these values may meet an error, which is for the run to raise if it gets that far.
    if (!is_repeatable(error)) throw;
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace pgwisp
