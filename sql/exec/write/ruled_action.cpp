#include "sql/exec/write/ruled_action.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/bind/binder.h"
#include "sql/deparse/names.h"
#include "sql/exec/rule_plan.h"
#include "sql/exec/write/own_snapshot.h"
#include "sql/syntax/parser.h"
#include "types/text/quoting.h"

namespace pgwisp {
namespace {

struct UnreadRows final : RowSink {
  void accept(std::span<const Datum* const>) override {}
};

bool removes_children(const catalog::Constraint& key, bool after_delete) {
  return after_delete && key.references.on_delete == catalog::ReferentialAction::cascade;
}

std::string action_assignments(const catalog::Relation& child, const catalog::Constraint& key, bool after_delete) {
  const catalog::ForeignKey& reference = key.references;
  const catalog::ReferentialAction kind = after_delete ? reference.on_delete : reference.on_update;
  const std::vector<int>& columns =
      after_delete && !reference.delete_sets.empty() ? reference.delete_sets : key.columns;
  std::string text;
  for (std::size_t pair = 0; pair < columns.size(); ++pair) {
    const std::string value = kind == catalog::ReferentialAction::cascade
                                  ? fmt::format("${}", columns.size() + pair + 1)
                              : kind == catalog::ReferentialAction::set_null ? "NULL"
                                                                             : "DEFAULT";
    text +=
        fmt::format("{} {} = {}", pair == 0 ? " SET" : ",", quote_identifier(child.column(columns[pair]).name), value);
  }
  return text;
}

std::string action_text(const catalog::Relation& child, const catalog::Constraint& key, const catalog::Relation& parent,
                        bool after_delete, const catalog::Transaction& catalog) {
  const bool removes = removes_children(key, after_delete);
  std::string text =
      fmt::format("{} {}{}{}", removes ? "DELETE FROM" : "UPDATE", child.is_partitioned() ? "" : "ONLY ",
                  deparse::qualified_name(catalog, child), removes ? "" : action_assignments(child, key, after_delete));
  for (std::size_t pair = 0; pair < key.columns.size(); ++pair) {
    // An extension has its own equality, whatever the search path is.
    const Type& type = catalog.base_type(parent.column(key.references.columns[pair]).type.oid);
    const Oid schema = type.extension.empty() ? catalog::system_schema : catalog.schema_of(type);
    text += fmt::format(" {} ${} OPERATOR({}.=) {}", pair == 0 ? "WHERE" : "AND", pair + 1,
                        quote_identifier(catalog.schema_name(schema)),
                        quote_identifier(child.column(key.columns[pair]).name));
  }
  return text;
}

}  // namespace

bool RuledAction::is_needed(const catalog::Relation& child, const catalog::Constraint& key, bool after_delete) {
  const auto event = removes_children(key, after_delete) ? bound::Command::delete_rows : bound::Command::update;
  return std::ranges::count(child.rules, event, &catalog::Rule::event) != 0;
}

RuledAction::RuledAction(const catalog::Relation& child, const catalog::Constraint& key,
                         const catalog::Relation& parent, bool after_delete, StatementContext& context)
    : child_(child), key_(key), parent_(parent), context_(context) {
  ParameterTypes parameters;
  for (int copies = after_delete ? 1 : 2; copies > 0; --copies) {
    for (const int column : key.references.columns)
      parameters.types.push_back(context.base_type(parent.column(column).type.oid).oid);
  }
  const ActingAs owner(child.owner, context);
  Arena arena;
  const syntax::Statement& statement =
      parse(action_text(child, key, parent, after_delete, context.catalog()), arena).front();
  plan_ = plan_query(
      rewrite_referential_action(bind_query(*statement.as<syntax::Query>(), context, {&parameters}), context), context);
}

void RuledAction::run(std::span<const Datum> old_row, std::span<const Datum> new_row) const {
  std::vector<Datum> parameters;
  for (const std::span<const Datum> row : {old_row, new_row}) {
    if (row.empty()) continue;
    for (const int column : key_.references.columns) parameters.push_back(row[column - 1]);
  }
  const ActingAs owner(child_.owner, context_);
  lock_relations(*plan_, context_);
  const OwnSnapshot snapshot(context_, storage::Snapshot::Kind::latest);
  Arena arena;
  UnreadRows unread;
  Execution::start(*plan_, parameters, context_, arena).run(unread);
  if (plan_->by_rules == nullptr || std::ranges::any_of(plan_->by_rules->steps, &RulePlan::Step::answers)) return;
  throw SqlError(SqlState::internal_error,
                 R"(referential integrity query on "{}" from constraint "{}" on "{}" gave unexpected result)",
                 parent_.name, key_.name, child_.name)
      .hint("This is most likely due to a rule having rewritten the query.");
}

}  // namespace pgwisp
