#include "sql/commands/kinds/kind_commands.h"

namespace pgwisp::ddl {
namespace {

std::string describe_language(const Command&, const catalog::Address& address) {
  return fmt::format("language {}", language_name(catalog::Language{address.oid}));
}

}  // namespace

constinit const KindCommands commands_for_language{.describe = describe_language};

}  // namespace pgwisp::ddl
