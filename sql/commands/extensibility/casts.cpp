#include "catalog/representations.h"
#include "sql/commands/extensibility/definition_options.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"
#include "sql/deparse/names.h"
#include "sql/exec/footprint/type_traits.h"

namespace pgwisp::ddl {
namespace {

SqlError invalid_cast(std::string_view why) { return {SqlState::invalid_object_definition, "{}", why}; }

/// The value goes in and comes out as it is.
bool passes_unconverted(const catalog::Transaction& catalog, Oid source, Oid target) {
  if (!is_binary_coercible(catalog, source, target)) return false;
  if (catalog.type(target).kind == TypeKind::pseudo || is_held_alike(catalog, source, target)) return true;
  throw not_supported(fmt::format("a cast function that takes {} for {}", deparse::type_name(catalog, source),
                                  deparse::type_name(catalog, target)));
}

void check_cast_function(const catalog::Transaction& catalog, const catalog::Cast& cast) {
  const catalog::Routine& function = catalog.routine(cast.function);
  const std::vector<Oid>& inputs = function.input_types;
  if (inputs.empty() || inputs.size() > 3) throw invalid_cast("cast function must take one to three arguments");
  if (!passes_unconverted(catalog, cast.source, inputs[0]))
    throw invalid_cast("argument of cast function must match or be binary-coercible from source data type");
  if (inputs.size() > 1 && inputs[1] != oid::int4)
    throw invalid_cast("second argument of cast function must be type integer");
  if (inputs.size() > 2 && inputs[2] != oid::boolean)
    throw invalid_cast("third argument of cast function must be type boolean");
  if (!passes_unconverted(catalog, function.result, cast.target))
    throw invalid_cast("return data type of cast function must match or be binary-coercible to target data type");
  if (function.kind != catalog::RoutineKind::function) throw invalid_cast("cast function must be a normal function");
  if (function.returns_set) throw invalid_cast("cast function must not return a set");
}

/// Whether `bound::Cast::stored_bytes` can take or give the type: PostgreSQL stores it as a word, or as its bytes.
bool shows_stored_bytes(const catalog::Transaction& catalog, Oid oid) {
  const Type& type = stored_as(catalog, oid);
  if (storage_traits(catalog, type.oid).by_value) return type.ops->send != nullptr && type.oid != oid::boolean;
  return type.oid == oid::text || type.oid == oid::varchar || type.oid == oid::json || type.oid == oid::bytea ||
         is_held_alike(catalog, oid::text, type.oid);
}

void check_binary_cast(const Command& command, const catalog::Cast& cast) {
  const catalog::Transaction& catalog = command.catalog;
  require_superuser_to(command, "create a cast WITHOUT FUNCTION");
  const StorageTraits from = storage_traits(catalog, cast.source);
  const StorageTraits to = storage_traits(catalog, cast.target);
  if (from.length != to.length || from.by_value != to.by_value || from.alignment != to.alignment)
    throw invalid_cast("source and target data types are not physically compatible");
  for (const Type* side : {&catalog.type(cast.source), &catalog.type(cast.target)}) {
    if (side->kind == TypeKind::composite) throw invalid_cast("composite data types are not binary-compatible");
    if (side->kind == TypeKind::enumeration) throw invalid_cast("enum data types are not binary-compatible");
    if (side->is_array()) throw invalid_cast("array data types are not binary-compatible");
    if (side->kind == TypeKind::domain) throw invalid_cast("domain data types must not be marked binary-compatible");
  }
  if (is_held_alike(catalog, cast.source, cast.target) ||
      (shows_stored_bytes(catalog, cast.source) && shows_stored_bytes(catalog, cast.target)))
    return;
  throw not_supported(fmt::format("a cast from {} to {} WITHOUT FUNCTION", deparse::type_name(catalog, cast.source),
                                  deparse::type_name(catalog, cast.target)));
}

Oid cast_side(const Command& command, const syntax::TypeName& name, std::string_view side) {
  const Oid type = bind_type(name, command.context).oid;
  if (command.catalog.type(type).kind != TypeKind::pseudo) return type;
  throw SqlError(SqlState::wrong_object_type, "{} data type {} is a pseudo-type", side, name.name);
}

}  // namespace

void run(const ast::CreateCast& statement, Command& command) {
  catalog::Transaction& catalog = command.catalog;
  const Oid source = cast_side(command, *statement.source, "source");
  const Oid target = cast_side(command, *statement.target, "target");
  require_owner_of_either(command, source, target);
  for (const Oid type : {source, target}) catalog::require_type_usage(catalog, type);
  const bool is_from_domain = catalog.type(source).kind == TypeKind::domain;
  if (is_from_domain || catalog.type(target).kind == TypeKind::domain) {
    command.notify({SqlState::wrong_object_type, "cast will be ignored because the {} data type is a domain",
                    is_from_domain ? "source" : "target"},
                   Severity::warning);
  }

  const auto cast = command.make<catalog::Cast>(oid::none, catalog::Cast::name_for(source, target));
  cast->source = source;
  cast->target = target;
  cast->context = static_cast<CastContext>(statement.context);
  if (statement.function) {
    cast->function = find_target(command, *statement.function, LockMode::access_share).object->oid;
    check_cast_function(catalog, *cast);
  } else if (statement.through_text) {
    cast->method = CastDefinition::Method::through_text;
  } else {
    cast->method = CastDefinition::Method::binary;
    check_binary_cast(command, *cast);
  }
  // Only a function that takes a modifier can make a cast from a type to itself.
  if (source == target && (!statement.function || catalog.routine(cast->function).input_types.size() < 2))
    throw invalid_cast("source data type and target data type are the same");
  catalog.reserve_name(ObjectKind::cast, oid::none, cast->name);
  if (catalog.find_cast(source, target) != nullptr) {
    throw SqlError(SqlState::duplicate_object, "cast from type {} to type {} already exists",
                   deparse::type_name(catalog, source), deparse::type_name(catalog, target));
  }
  catalog.put(cast);
}

}  // namespace pgwisp::ddl
