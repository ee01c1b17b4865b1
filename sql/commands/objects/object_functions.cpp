#include "catalog/changes.h"
#include "sql/commands/objects/identity.h"
#include "sql/commands/objects/identity_values.h"
#include "sql/commands/objects/lookup.h"
#include "types/containers/define_records.h"
#include "types/define.h"
#include "types/text/quoting.h"

namespace pgwisp::ddl {
namespace {

using catalog::ObjectClass;

/// A row of `pg_auth_members`, which is a part of a role rather than an object of its own.
bool is_membership(Oid object_class) { return object_class == 1261 && changes::role_grant_options.apply(); }

/// Empty if there is none.
std::string describe_membership(const catalog::Transaction& catalog, Oid oid) {
  for (const auto* member : catalog.cluster_objects().all<catalog::Role>()) {
    const auto found = std::ranges::find(member->member_of, oid, &catalog::Role::Membership::oid);
    if (found == member->member_of.end()) continue;
    return fmt::format("membership of role {} in role {}", member->name, catalog.get<catalog::Role>(found->role).name);
  }
  return {};
}

std::optional<Text> describe_object(CallFrame& frame, Oid object_class, Oid object, std::int32_t column) {
  const Command command(statement_context(frame));
  const catalog::Address address{static_cast<ObjectClass>(object_class), object, column};
  if (is_membership(object_class))
    return text_unless_empty(frame.arena(), describe_membership(command.catalog, object));
  if (exists(command.catalog, address)) return frame.arena().copy(describe(command, address));
  if (object != oid::none && object < oid::first_user_object && !catalog::kind_of_class(address.object_class))
    throw not_supported("describing this built-in object");
  return std::nullopt;
}

/// Just a type, if nothing is at the address.
ObjectIdentity identity_at(const Command& command, Oid object_class, Oid object, std::int32_t column) {
  const catalog::Address address{static_cast<ObjectClass>(object_class), object, column};
  const std::optional<ObjectKind> kind = catalog::kind_of_class(address.object_class);
  if (is_membership(object_class))
    return {.type = "role membership", .text = describe_membership(command.catalog, object)};
  if (!kind || kind == ObjectKind::amendment) {
    if (object_class != oid::none && object_class < oid::first_user_object &&
        command.catalog.find<Relation>(object_class) != nullptr)
      throw not_supported("identifying an object of this class");
    throw SqlError(SqlState::internal_error, "unrecognized object class: {}", object_class);
  }
  if (exists(command.catalog, address)) return identify(command, address);
  if (kind == ObjectKind::relation && exists(command.catalog, {address.object_class, object}))
    return {identify(command, {address.object_class, object}).type + " column"};
  if (kind == ObjectKind::default_privileges) return {"default acl"};
  return {kind == ObjectKind::routine ? "routine" : std::string(catalog::kind_of(*kind).noun)};
}

Record identify_object(CallFrame& frame, Oid object_class, Oid object, std::int32_t column) {
  const Command command(statement_context(frame));
  const ObjectIdentity identity = identity_at(command, object_class, object, column);
  Arena& arena = frame.arena();
  const auto quoted = [&](std::string_view name) {
    return text_unless_empty(arena, name.empty() ? "" : quote_identifier(name));
  };
  return record_of(arena, Text(identity.type),
                   quoted(identity.schema != oid::none ? command.catalog.schema_name(identity.schema) : ""),
                   quoted(identity.name), text_unless_empty(arena, identity.text));
}

Record identify_as_address(CallFrame& frame, Oid object_class, Oid object, std::int32_t column) {
  const ObjectIdentity identity = identity_at(Command(statement_context(frame)), object_class, object, column);
  const auto list = [&](const std::vector<std::string>& texts) {
    return identity.text.empty() ? std::nullopt : std::optional(text_array_of(frame.arena(), texts));
  };
  return record_of(frame.arena(), Text(identity.type), list(identity.names), list(identity.arguments));
}

std::vector<std::string_view> words_of(const TextArray& array) {
  std::vector<std::string_view> words;
  for (const Datum word : array) {
    if (word.is_null())
      throw SqlError(SqlState::invalid_parameter_value, "name or argument lists may not contain nulls");
    words.push_back(word.bytes());
  }
  return words;
}

Record object_address(CallFrame& frame, Text type, TextArray names, TextArray arguments) {
  Command command(statement_context(frame));
  const catalog::Address address = locate(command, type, words_of(names), words_of(arguments));
  return record_of(frame.arena(), static_cast<Oid>(address.object_class), address.oid, std::int32_t{address.column});
}

constexpr auto functions =
    builtins(function<describe_object>("pg_describe_object").stable(),
             record_function<identify_object, oid::text, oid::text, oid::text, oid::text>(
                 "pg_identify_object", "classid,objid,objsubid", "type,schema,name,identity"),
             record_function<identify_as_address, oid::text, oid::text_array, oid::text_array>(
                 "pg_identify_object_as_address", "classid,objid,objsubid", "type,object_names,object_args"),
             record_function<object_address, oid::oid, oid::oid, oid::int4>(
                 "pg_get_object_address", "type,object_names,object_args", "classid,objid,objsubid"));

}  // namespace

extern constinit const Module object_function_module{.functions = functions};

}  // namespace pgwisp::ddl
