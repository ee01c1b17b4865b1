#include "sql/commands/kinds/usual.h"
#include "sql/deparse/names.h"

namespace pgwisp::ddl {
namespace {

std::string describe_text_object(const Command& command, const catalog::Address& address) {
  const Object& object = *command.catalog.find(address.oid);
  return fmt::format("{} {}", catalog::kind_name(object), deparse::object_name(command.catalog, object));
}

/// A built-in one that has been altered is in the catalog, but must keep its name and its place.
Target find_text_object(const Lookup& lookup) {
  const Target target = usual::find(lookup);
  const bool changes = lookup.purpose == Purpose::alter || lookup.purpose == Purpose::drop;
  if (changes && target.object != nullptr && target.object->is_system() && target.object->extension.empty()) {
    require_control(lookup.command, *target.object);
    throw not_supported("changing a built-in object");
  }
  return target;
}

void require_superuser_for_text_object(const Command& command, const Object&) {
  if (!command.is_superuser()) throw SqlError(SqlState::insufficient_privilege, "must be superuser");
}

constexpr KindCommands text_object_commands(ast::ObjectType word, bool has_owner) {
  return {.describe = describe_text_object,
          .words = {word},
          .find = find_text_object,
          .comment = usual::comment,
          .rename = usual::rename,
          .move = usual::move,
          .change_owner = has_owner ? usual::change_owner : nullptr,
          .require_control = has_owner ? nullptr : require_superuser_for_text_object};
}

}  // namespace

constinit const KindCommands commands_for_text_parser =
    text_object_commands(ast::ObjectType::text_search_parser, false);
constinit const KindCommands commands_for_text_template =
    text_object_commands(ast::ObjectType::text_search_template, false);
constinit const KindCommands commands_for_text_dictionary =
    text_object_commands(ast::ObjectType::text_search_dictionary, true);
constinit const KindCommands commands_for_text_configuration =
    text_object_commands(ast::ObjectType::text_search_configuration, true);

}  // namespace pgwisp::ddl
