#include "sql/commands/objects/lookup.h"

#include "sql/commands/tables/constraints.h"
#include "sql/deparse/names.h"

namespace pgwisp::ddl {
namespace {

using ast::ObjectType;
using catalog::Routine;

std::optional<RelationKind> relation_kind(ObjectType type) {
  switch (type) {
    case ObjectType::table: return RelationKind::table;
    case ObjectType::index: return RelationKind::index;
    case ObjectType::sequence: return RelationKind::sequence;
    case ObjectType::view: return RelationKind::view;
    case ObjectType::materialized_view: return RelationKind::materialized_view;
    case ObjectType::type: return RelationKind::composite_type;
    default: return std::nullopt;
  }
}

class Finder {
 public:
  Finder(Command& command, const ast::ObjectName& target, bool if_exists)
      : command_(command),
        catalog_(command.catalog),
        target_(target),
        if_exists_(if_exists),
        name_(name_of(target.type_name != nullptr ? *target.type_name : target.name)) {
    name_.location = -1;
  }

  Target find(LockMode mode) {
    if (!name_.schema.empty() && catalog_.find_schema(name_.schema) == nullptr)
      return {missing({SqlState::invalid_schema_name, "schema \"{}\" does not exist", name_.schema})};
    switch (target_.type) {
      case ObjectType::type:
      case ObjectType::domain: return {type()};
      case ObjectType::domain_constraint: return domain_constraint();
      case ObjectType::function:
      case ObjectType::procedure:
      case ObjectType::routine: return {routine()};
      case ObjectType::schema:
        return {or_missing(catalog_.find_schema(name_.name), SqlState::invalid_schema_name, "schema")};
      case ObjectType::collation:
        return {or_missing(catalog_.find_collation(name_), SqlState::undefined_object, "collation")};
      case ObjectType::extension:
        return {or_missing(catalog_.find(ObjectKind::extension, oid::none, name_.name), SqlState::undefined_object,
                           "extension")};
      case ObjectType::role: return {or_missing(catalog_.find_role(name_.name), SqlState::undefined_object, "role")};
      case ObjectType::database: return {find_database(command_, name_.name, if_exists_)};
      default: return relation_or_part(mode);
    }
  }

 private:
  const Object* missing(const SqlError& error) const {
    command_.skip_or_raise(if_exists_, error);
    return nullptr;
  }

  const Object* or_missing(const Object* found, SqlState state, std::string_view noun) const {
    return found != nullptr ? found : missing({state, "{} \"{}\" does not exist", noun, name_.text()});
  }

  Target relation_or_part(LockMode mode) const {
    const Relation* relation = catalog_.try_open_relation(name_, mode);
    if (relation == nullptr) return {or_missing(nullptr, SqlState::undefined_table, "relation")};
    if (target_.type == ObjectType::column) return {relation, column_number(*relation, target_.part)};
    if (target_.type == ObjectType::table_constraint) return {relation, 0, &constraint_named(*relation, target_.part)};
    if (target_.type != ObjectType::trigger) return {relation};
    if (const catalog::Trigger* trigger = relation->find_trigger(target_.part))
      return {.object = relation, .trigger = trigger};
    return {missing({SqlState::undefined_object, "trigger \"{}\" for {} \"{}\" does not exist", target_.part,
                     if_exists_ ? "relation" : "table", if_exists_ ? name_.text() : relation->name})};
  }

  const Object* type() const {
    const Type* found = catalog_.find_type(name_);
    if (target_.type_name != nullptr) {
      const auto written = find_type(*target_.type_name, command_.context);
      found = written ? &catalog_.type(written->oid) : nullptr;
    }
    if (found == nullptr) return or_missing(nullptr, SqlState::undefined_object, "type");
    if (target_.type != ObjectType::type && found->kind != TypeKind::domain)
      throw SqlError(SqlState::wrong_object_type, "\"{}\" is not a domain", name_.text());
    const Object* object = catalog_.find<UserType>(found->oid);
    if (object == nullptr) throw not_supported("changing a built-in type");
    return object;
  }

  Target domain_constraint() const {
    const Object* domain = type();
    if (domain == nullptr) return {};
    const std::vector<Constraint>& constraints = domain->as<UserType>()->constraints;
    const auto found = std::ranges::find(constraints, target_.part, &Constraint::name);
    if (found != constraints.end()) return {domain, 0, &*found};
    return {missing(
        {SqlState::undefined_object, "constraint \"{}\" for domain {} does not exist", target_.part, domain->name})};
  }

  bool is_of_named_kind(const Routine& routine) const {
    return target_.type == ObjectType::routine ||
           (target_.type == ObjectType::procedure) == (routine.kind == catalog::RoutineKind::procedure);
  }

  const Object* routine() const {
    const std::string_view noun = target_.type == ObjectType::procedure ? "procedure" : "function";
    const std::vector<const Routine*> candidates = catalog_.find_routines(name_);
    if (!target_.arguments) return only_routine(candidates, noun);
    std::vector<Oid> inputs;
    std::string spelled;
    for (const syntax::TypeName* argument : *target_.arguments) {
      if (if_exists_ && !find_type(*argument, command_.context))
        return missing({SqlState::undefined_object, "type \"{}\" does not exist", name_of(*argument).text()});
      inputs.push_back(bind_type(*argument, command_.context).oid);
      spelled.append(spelled.empty() ? "" : ", ").append(deparse::type_name(catalog_, inputs.back()));
    }
    auto found = std::ranges::find(candidates, inputs, &Routine::input_types);
    // A procedure may be named with the types of its outputs too.
    for (auto other = candidates.begin(); other != candidates.end(); ++other) {
      if (!target_.lacks_modes || target_.type == ObjectType::function || !is_of_named_kind(**other) ||
          !std::ranges::equal((*other)->parameters, inputs, {}, &catalog::RoutineParameter::type))
        continue;
      if (found == candidates.end()) found = other;
      if ((*found)->input_types != (*other)->input_types)
        throw SqlError(SqlState::ambiguous_function, "{} name \"{}\" is not unique", noun, name_.text());
    }
    if (found == candidates.end())
      return missing({SqlState::undefined_function, "{} {}({}) does not exist", noun, name_.text(), spelled});
    if (!is_of_named_kind(**found))
      throw SqlError(SqlState::wrong_object_type, "{}({}) is not a {}", name_.text(), spelled, noun);
    return *found;
  }

  const Object* only_routine(const std::vector<const Routine*>& candidates, std::string_view noun) const {
    const Routine* found = nullptr;
    for (const Routine* candidate : candidates) {
      if (!is_of_named_kind(*candidate)) continue;
      if (found == nullptr) found = candidate;
      if (found->input_types != candidate->input_types)
        throw SqlError(SqlState::ambiguous_function, "{} name \"{}\" is not unique", noun, name_.text())
            .hint("Give its argument types.");
    }
    return found != nullptr
               ? found
               : missing({SqlState::undefined_function, "could not find a {} named \"{}\"", noun, name_.text()});
  }

  Command& command_;
  catalog::Transaction& catalog_;
  const ast::ObjectName& target_;
  bool if_exists_;
  catalog::QualifiedName name_;
};

std::string describe_part(const Command& command, const catalog::Address& address) {
  const Object& holder = *command.catalog.objects().find_holder(address.oid);
  if (const auto* domain = holder.as<UserType>())
    return "constraint " + std::ranges::find(domain->constraints, address.oid, &Constraint::oid)->name;
  const Relation& relation = *holder.as<Relation>();
  const std::string whole = describe(command, address_of(relation));
  if (address.object_class == catalog::ObjectClass::rule) return "rule _RETURN on " + whole;
  if (const catalog::Trigger* trigger = relation.find_trigger(address.oid))
    return fmt::format("trigger {} on {}", trigger->name, whole);
  if (const Constraint* constraint = relation.find_constraint(address.oid))
    return fmt::format("constraint {} on {}", constraint->name, whole);
  return fmt::format("default value for column {} of {}",
                     std::ranges::find(relation.columns, address.oid, &Column::default_oid)->name, whole);
}

std::string describe_defaults(const catalog::Transaction& catalog, const catalog::DefaultPrivileges& defaults) {
  constexpr std::string_view nouns[] = {"relations", "sequences", "functions", "types", "schemas"};
  return fmt::format("default privileges on new {} belonging to role {}{}",
                     nouns[std::string_view("rSfTn").find(defaults.object_type)],
                     catalog.get<catalog::Role>(defaults.owner).name,
                     defaults.schema != oid::none ? " in schema " + catalog.schema_name(defaults.schema) : "");
}

}  // namespace

Target find_target(Command& command, const ast::ObjectName& name, LockMode mode, bool if_exists) {
  return Finder(command, name, if_exists).find(mode);
}

Target find_owned_target(Command& command, const ast::ObjectName& name, LockMode mode, bool if_exists) {
  // Checked first as well, so that a stranger cannot queue for a relation's lock.
  if (const Relation* unlocked =
          name.type <= ObjectType::trigger ? command.catalog.find_relation(name_of(name.name)) : nullptr)
    command.require_owner(*unlocked);
  const Target target = find_target(command, name, mode, if_exists);
  if (target.object != nullptr) command.require_owner(*target.object);
  return target;
}

const UserType& owned_type(Command& command, const syntax::QualifiedName& name) {
  return *find_owned_target(command, {ObjectType::type, name}, LockMode::access_share).object->as<UserType>();
}

const catalog::DatabaseDefinition* find_database(const Command& command, std::string_view name, bool if_exists) {
  const auto* database = command.catalog.cluster_objects().find<catalog::DatabaseDefinition>(oid::none, name);
  if (database == nullptr)
    command.skip_or_raise(if_exists, {SqlState::invalid_catalog_name, "database \"{}\" does not exist", name});
  return database;
}

const Routine* find_routine(const Command& command, Oid schema, std::string_view name, std::span<const Oid> inputs) {
  for (const Routine* routine :
       command.catalog.find_routines({.schema = command.catalog.schema_name(schema), .name = name})) {
    if (std::ranges::equal(routine->input_types, inputs)) return routine;
  }
  return nullptr;
}

void require_kind(const Object& object, ObjectType type) {
  const auto* relation = object.as<Relation>();
  const std::optional<RelationKind> kind = relation_kind(type);
  if (relation != nullptr && kind && relation->kind != *kind)
    throw wrong_kind(object, fmt::format("{} {}", type == ObjectType::index ? "an" : "a", catalog::kind_name(*kind)));
}

void require_alterable_as(const Object& object, ObjectType type) {
  const auto* relation = object.as<Relation>();
  if (type != ObjectType::table) return require_kind(object, type);
  if (relation != nullptr && relation->kind == RelationKind::composite_type)
    throw SqlError(SqlState::wrong_object_type, "\"{}\" is a composite type", object.name)
        .hint("Use ALTER TYPE instead.");
}

std::string describe(const Command& command, const catalog::Address& address) {
  const catalog::Transaction& catalog = command.catalog;
  if (address.object_class == catalog::ObjectClass::type) return "type " + deparse::type_name(catalog, address.oid);
  const Object* object = catalog.find(address.oid);
  if (object == nullptr) return describe_part(command, address);
  if (const auto* routine = object->as<Routine>()) return "function " + deparse::routine_signature(catalog, *routine);
  if (const auto* defaults = object->as<catalog::DefaultPrivileges>()) return describe_defaults(catalog, *defaults);
  const std::string whole =
      fmt::format("{} {}", catalog::kind_name(*object),
                  object->schema != oid::none ? deparse::object_name(catalog, *object) : object->name);
  return address.column == 0
             ? whole
             : fmt::format("column {} of {}", object->as<Relation>()->column(address.column).name, whole);
}

}  // namespace pgwisp::ddl
