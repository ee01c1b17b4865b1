#include "sql/commands/tables/views.h"

#include "catalog/bound/substitute.h"
#include "catalog/bound/walk.h"
#include "sql/commands/extensions/members.h"
#include "sql/commands/naming.h"
#include "sql/commands/statements.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/storage_options.h"
#include "sql/deparse/names.h"
#include "sql/rewrite/views.h"

namespace pgwisp::ddl {
namespace {

/// A replacement may only add columns at the end. The old ones keep their defaults, privileges and comments.
void keep_old_columns(const Command& command, Relation& view, const std::vector<Column>& old_columns) {
  if (view.columns.size() < old_columns.size())
    throw SqlError(SqlState::invalid_table_definition, "cannot drop columns from view");
  auto column = view.columns.begin();
  for (const Column& old : old_columns) {
    if (column->name != old.name)
      throw SqlError(SqlState::invalid_table_definition, "cannot change name of view column \"{}\" to \"{}\"", old.name,
                     column->name);
    if (column->type != old.type) {
      throw SqlError(SqlState::invalid_table_definition, "cannot change data type of view column \"{}\" from {} to {}",
                     old.name, deparse::type_name(command.catalog, old.type.oid, old.type.typmod),
                     deparse::type_name(command.catalog, column->type.oid, column->type.typmod));
    }
    *column++ = old;
  }
}

void define_view(Command& command, Relation& view, const ast::CreateView& statement, const bound::QueryPtr& query) {
  const std::vector<Column> old_columns = std::exchange(view.columns, {});
  append_query_columns(command, view, *query, statement.column_names);
  keep_old_columns(command, view, old_columns);
  view.query = query;
  if (view.rule == oid::none) view.rule = command.catalog.new_oid();
  std::vector<syntax::Option> options(statement.options.begin(), statement.options.end());
  if (!statement.check_option.empty())
    options.push_back({.name = "check_option", .kind = syntax::Option::string, .text = statement.check_option});
  view.options.clear();
  set_storage_options(view, options);
  require_checkable(command, view);
}

}  // namespace

bound::QueryPtr bind_view_query(Command& command, const syntax::Query& query) {
  bound::QueryPtr bound = bound::without_locations(bind_query(query, command.context));
  bound::for_each_query(*bound, [](const bound::Query& part, int) {
    if (part.modification)
      throw SqlError(SqlState::feature_not_supported, "views must not contain data-modifying statements in WITH");
  });
  return bound;
}

bool reads_temporary_relation(const Command& command, const bound::Query& query) {
  bool found = false;
  bound::for_each_query(query, [&](const bound::Query& part, int) {
    for (const bound::Source& source : part.sources) {
      const auto* named = std::get_if<bound::RelationSource>(&source.what);
      found = found || (named != nullptr && command.catalog.relation(named->relation).is_temporary());
    }
  });
  return found;
}

void append_query_columns(Command& command, Relation& relation, const bound::Query& query, syntax::Names names) {
  if (names.size() > query.targets.size())
    throw SqlError(SqlState::syntax_error, "too many column names were specified");
  for (const bound::Target& target : query.targets) {
    catalog::require_type_usage(command.catalog, target.expr->type.oid);
    const std::size_t place = relation.columns.size();
    append_column(command, relation,
                  {.name = place < names.size() ? std::string(names[place]) : target.name, .type = target.expr->type});
  }
}

void require_checkable(const Command& command, const Relation& view) {
  if (view.check_option == catalog::CheckOption::none) return;
  const std::string_view obstacle = rewrite::why_not_updatable(*view.query, command.catalog);
  if (obstacle.empty()) return;
  throw SqlError(SqlState::feature_not_supported,
                 "WITH CHECK OPTION is supported only on automatically updatable views")
      .hint("{}", obstacle);
}

void run(const ast::CreateView& statement, Command& command) {
  const bound::QueryPtr query = bind_view_query(command, *statement.query);
  syntax::RelationName name = statement.name;
  if (name.persistence == syntax::RelationName::unlogged)
    throw SqlError(SqlState::syntax_error, "views cannot be unlogged because they do not have storage");
  if (name.persistence == syntax::RelationName::permanent && reads_temporary_relation(command, *query)) {
    name.persistence = syntax::RelationName::temporary;
    command.notify({SqlState::successful_completion, "view \"{}\" will be a temporary view", name.name});
  }
  const Oid schema = relation_schema(command, name);
  if (const Object* existing =
          statement.or_replace ? command.catalog.find(ObjectKind::relation, schema, name.name) : nullptr) {
    command.require_owner(*existing);
    const Relation& view = command.catalog.open_relation(existing->oid, LockMode::access_exclusive);
    if (view.kind != RelationKind::view) throw wrong_kind(view, "a view");
    command.require_idle(view, "CREATE OR REPLACE VIEW");
    require_replaceable_in_script(command, view);
    command.note_subject(address_of(view));
    command.change<Relation>(view.oid, [&](Relation& changed) { define_view(command, changed, statement, query); });
    return;
  }
  claim_relation_name(command, RelationKind::view, schema, name.name);
  const std::shared_ptr<Relation> view = make_relation(command, RelationKind::view, schema, name.name);
  define_view(command, *view, statement, query);
  command.catalog.put(view);
}

}  // namespace pgwisp::ddl
