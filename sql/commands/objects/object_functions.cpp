#include "sql/commands/objects/lookup.h"
#include "types/define.h"

namespace pgwisp::ddl {
namespace {

using catalog::ObjectClass;

std::optional<Text> describe_object(CallFrame& frame, Oid object_class, Oid object, std::int32_t column) {
  const Command command(statement_context(frame));
  const catalog::Address address{static_cast<ObjectClass>(object_class), object, column};
  if (exists(command.catalog, address)) return frame.arena().copy(describe(command, address));
  if (object != oid::none && object < oid::first_user_object && !catalog::kind_of_class(address.object_class))
    throw not_supported("describing this built-in object");
  return std::nullopt;
}

constexpr auto functions = builtins(function<describe_object>("pg_describe_object").stable());

}  // namespace

extern constinit const Module object_function_module{.functions = functions};

}  // namespace pgwisp::ddl
