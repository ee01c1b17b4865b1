#include <numeric>

#include "sql/commands/statements.h"
#include "sql/commands/text_search/text_objects.h"

namespace pgwisp::ddl {
namespace {

using text_search::token_names;

/// Their numbers, each once; all if the statement names none.
std::vector<std::size_t> token_types_of(const ast::AlterTextMapping& statement) {
  std::vector<std::size_t> types;
  for (const std::string_view alias : statement.token_types) {
    const auto* found = std::ranges::find(token_names, alias, &text_search::TokenName::alias);
    if (found == token_names.end())
      throw SqlError(SqlState::invalid_parameter_value, "token type \"{}\" does not exist", alias);
    const auto type = static_cast<std::size_t>(found - token_names.begin());
    if (std::ranges::count(types, type) == 0) types.push_back(type);
  }
  if (types.empty()) {
    types.resize(token_names.size());
    std::iota(types.begin(), types.end(), 0);
  }
  return types;
}

}  // namespace

void run(const ast::AlterTextMapping& statement, Command& command) {
  using Action = ast::AlterTextMapping::Action;
  const Oid oid = owned_text_object(command, ObjectKind::text_configuration, statement.name);
  const std::vector<std::size_t> types = token_types_of(statement);
  std::vector<Oid> named;
  for (const syntax::QualifiedName& name : statement.dictionaries)
    named.push_back(named_text_object(command, ObjectKind::text_dictionary, name_of(name)).oid);
  command.change<catalog::TextConfiguration>(oid, [&](catalog::TextConfiguration& configuration) {
    for (const std::size_t type : types) {
      std::vector<Oid>& mapped = configuration.dictionaries[type];
      if (statement.action == Action::add && !mapped.empty()) {
        throw duplicate_in_system_table("pg_ts_config_map", "pg_ts_config_map_index", "mapcfg, maptokentype, mapseqno",
                                        fmt::format("{}, {}, 1", oid, type));
      }
      if (statement.action == Action::drop && mapped.empty()) {
        command.skip_or_raise(
            statement.if_exists,
            {SqlState::undefined_object, "mapping for token type \"{}\" does not exist", token_names[type].alias});
      }
      if (statement.action == Action::replace) {
        std::ranges::replace(mapped, named[0], named[1]);
      } else {
        mapped = named;
      }
    }
  });
}

}  // namespace pgwisp::ddl
