#include "sql/commands/definitions/schemas.h"

#include "sql/commands/access/acl.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/ownership.h"
#include "sql/commands/statements.h"
#include "types/text/quoting.h"

namespace pgwisp::ddl {
namespace {

/// The elements run kind by kind, so that most of them may refer to later ones.
int rank_of(const syntax::DdlStatement* element) {
  static constexpr std::string_view order[] = {"CREATE SEQUENCE", "CREATE TABLE", "CREATE VIEW", "CREATE INDEX"};
  return static_cast<int>(std::ranges::find(order, element->tag) - std::begin(order));
}

/// Runs them as the schema's owner, with the schema first in the search path.
void run_elements(Command& command, const catalog::Schema& schema, syntax::List<const syntax::DdlStatement*> written) {
  std::vector<const syntax::DdlStatement*> elements(written.begin(), written.end());
  std::ranges::stable_sort(elements, {}, rank_of);
  const std::string path = command.context.setting("search_path");
  const Oid role = command.catalog.role();
  const auto restore = [&] {
    command.catalog.set_role(role);
    command.catalog.set_search_path(path);
  };
  command.enclosing_schema = schema.oid;
  command.catalog.set_search_path(quote_identifier(schema.name) + "," + path);
  command.catalog.set_role(schema.owner);
  try {
    for (const syntax::DdlStatement* element : elements) run(*element, command);
  } catch (...) {
    restore();
    throw;
  }
  restore();
}

}  // namespace

void require_right_to_name_schema(const Command& command, std::string_view name) {
  catalog::require_privilege(command.catalog, command.catalog.role(), command.catalog.database(),
                             catalog::privilege::create);
  if (name.starts_with("pg_"))
    throw SqlError(SqlState::reserved_name, "unacceptable schema name \"{}\"", name)
        .detail("Names that start with \"pg_\" are reserved.");
}

void run(const ast::CreateSchema& statement, Command& command) {
  const catalog::Role& owner = command.role(
      statement.owner.form != ast::RoleName::absent ? statement.owner : ast::RoleName{ast::RoleName::current_user});
  const std::string_view name = statement.name.empty() ? owner.name : statement.name;
  require_right_to_name_schema(command, name);
  require_member_of(command, owner.oid);
  if (!claim_name(command, ObjectKind::schema, oid::none, name, statement.if_not_exists)) return;
  const auto schema = command.make<catalog::Schema>(oid::none, name);
  schema->owner = owner.oid;
  apply_default_privileges(command, *schema);
  command.catalog.put(schema);
  if (!statement.elements.empty()) run_elements(command, *schema, statement.elements);
}

}  // namespace pgwisp::ddl
