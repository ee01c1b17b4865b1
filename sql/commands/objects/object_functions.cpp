#include "sql/commands/objects/lookup.h"
#include "types/define.h"

namespace pgwisp::ddl {
namespace {

using catalog::ObjectClass;

bool exists(const catalog::Transaction& catalog, const catalog::Address& address) {
  if (address.object_class == ObjectClass::type) return catalog.find_type(address.oid) != nullptr;
  const Object* object = catalog.find(address.oid);
  if (object == nullptr) object = catalog.objects().find_holder(address.oid);
  if (object == nullptr) return false;
  if (object->oid != address.oid) {
    return std::ranges::any_of(catalog::dependencies_of(*object),
                               [&](const catalog::Dependency& one) { return one.dependent == address; });
  }
  const auto* relation = object->as<Relation>();
  return class_of(object->object_kind) == address.object_class &&
         (address.column == 0 ||
          (relation != nullptr && address.column > 0 && address.column <= relation->column_count()));
}

std::optional<Text> describe_object(CallFrame& frame, Oid object_class, Oid object, std::int32_t column) {
  const Command command(statement_context(frame));
  const catalog::Address address{static_cast<ObjectClass>(object_class), object, column};
  if (exists(command.catalog, address)) return frame.arena().copy(describe(command, address));
  if (object != oid::none && object < oid::first_user_object && address.object_class != ObjectClass::relation)
    throw not_supported("describing this built-in object");
  return std::nullopt;
}

constexpr auto functions = builtins(function<describe_object>("pg_describe_object").stable());

}  // namespace

extern constinit const Module object_function_module{.functions = functions};

}  // namespace pgwisp::ddl
