#include "sql/commands/definitions/types.h"

#include "catalog/objects/cast.h"
#include "catalog/objects/generated_name.h"
#include "sql/commands/access/acl.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/operator_classes.h"
#include "types/containers/multirange.h"
#include "types/registry.h"

/// Composite types, ranges and multiranges.
namespace pgwisp::ddl {

constinit const Builtin range_constructor{.name = "range_constructor", .strict = false, .call = construct_range};
constinit const Builtin multirange_constructor{.name = "multirange_constructor", .call = construct_multirange};

namespace {

const syntax::TypeName& name_in(const syntax::Option& option) {
  if (option.type_name == nullptr) throw SqlError(SqlState::syntax_error, "argument of {} must be a name", option.name);
  return *option.type_name;
}

Oid range_difference(const Command& command, const syntax::QualifiedName& name, Oid subtype) {
  for (const catalog::Routine* routine : command.catalog.find_routines(name_of(name))) {
    if (routine->input_types != std::vector{subtype, subtype}) continue;
    if (routine->result == oid::float8 && routine->volatility == Volatility::immutable) return routine->oid;
    throw SqlError(SqlState::invalid_object_definition,
                   "range subtype diff function {} must be immutable and return double precision", name.name);
  }
  throw SqlError(SqlState::undefined_function, "function {} of two values of the subtype does not exist", name.name);
}

void apply_range_option(Command& command, UserType& range, const syntax::Option& option) {
  if (option.name == "collation") {
    if (range.range_collation == oid::none)
      throw SqlError(SqlState::wrong_object_type, "range collation specified but subtype does not support collation");
    range.range_collation = bind_collation(name_in(option), command.context);
  } else if (option.name == "subtype_opclass") {
    const OperatorClass& named = named_operator_class(command.catalog, "btree", name_of(name_in(option)));
    if (choose_operator_class(command, "btree", &named, range.type.element) != oid::none)
      throw not_supported("a range with an operator class other than the default");
  } else if (option.name == "subtype_diff") {
    range.range_difference = range_difference(command, name_in(option), range.type.element);
  } else if (option.name == "canonical") {
    throw not_supported("a range with a canonical function");
  } else if (option.name != "subtype" && option.name != "multirange_type_name") {
    throw SqlError(SqlState::syntax_error, "type attribute \"{}\" not recognized", option.name);
  }
}

Oid add_constructor(Command& command, const UserType& type, const Builtin& code, const std::vector<Oid>& inputs,
                    bool is_variadic = false) {
  if (find_routine(command, type.schema, type.name, inputs) != nullptr)
    throw SqlError(SqlState::duplicate_function, "function \"{}\" already exists with same argument types", type.name);
  const auto routine = command.make<catalog::Routine>(type.schema, type.name);
  routine->owner = catalog::bootstrap_superuser;
  routine->input_types = inputs;
  routine->is_variadic = is_variadic;
  const auto mode = is_variadic ? catalog::ParameterMode::variadic : catalog::ParameterMode::in;
  for (const Oid input : inputs) routine->parameters.push_back({.type = input, .mode = mode});
  routine->result = type.oid;
  routine->volatility = Volatility::immutable;
  routine->strict = code.strict;
  routine->parallel = 's';
  routine->cost = 1;
  routine->builtin = &code;
  routine->source = fmt::format("{}{}", code.name, is_variadic ? 2 : inputs.size());
  command.catalog.put(routine);
  return routine->oid;
}

void add_range_constructors(Command& command, const UserType& range) {
  const Builtin& code = range_constructor;
  const Oid subtype = range.type.element;
  add_constructor(command, range, code, {subtype, subtype});
  add_constructor(command, range, code, {subtype, subtype, oid::text});
}

std::string multirange_name(std::string range) {
  constexpr std::string_view suffix = "_multirange";
  const std::size_t word = range.find("range");
  if (word != std::string::npos)
    return std::string(catalog::clip_name(range.insert(word, "multi"), catalog::max_name_length));
  return std::string(catalog::clip_name(range, catalog::max_name_length - suffix.size())).append(suffix);
}

void add_multirange_cast(Command& command, Oid range, Oid multirange, Oid function) {
  const auto cast = command.make<catalog::Cast>(oid::none, catalog::Cast::name_for(range, multirange));
  cast->source = range;
  cast->target = multirange;
  cast->function = function;
  cast->is_part_of_target = true;
  command.catalog.put(cast);
}

void add_multirange(Command& command, const UserType& range, const syntax::Option* named) {
  const Builtin& code = multirange_constructor;
  const std::string usual_name = multirange_name(range.name);
  const std::shared_ptr<UserType> type = make_type(
      command, named != nullptr
                   ? static_cast<const syntax::QualifiedName&>(name_in(*named))
                   : syntax::QualifiedName{.schema = command.catalog.schema_name(range.schema), .name = usual_name});
  type->type = {.kind = TypeKind::multirange,
                .category = TypeCategory::range,
                .element = range.oid,
                .ops = command.catalog.type(oid::anymultirange).ops};
  command.catalog.put(type);
  command.change<UserType>(range.oid, [&](UserType& changed) { changed.type.multirange = type->oid; });
  add_constructor(command, *type, code, {});
  const Oid from_range = add_constructor(command, *type, code, {range.oid});
  add_constructor(command, *type, code, {range.type.array}, true);
  add_multirange_cast(command, type->type.element, type->oid, from_range);
}

}  // namespace

std::shared_ptr<UserType> make_type(Command& command, const syntax::QualifiedName& name) {
  const Oid schema = creation_schema(command, name);
  const auto* shell = command.catalog.objects().find<UserType>(schema, name.name);
  if (shell != nullptr && shell->is_shell) {
    command.require_owner(*shell);
    command.note_subject(address_of(*shell));
    std::shared_ptr<UserType> type = command.catalog.edit<UserType>(shell->oid);
    if (std::exchange(type->is_shell, false)) return type;
  }
  claim_name(command, ObjectKind::type, schema, name.name);
  std::shared_ptr<UserType> type = command.make<UserType>(schema, name.name);
  apply_default_privileges(command, *type);
  return type;
}

void run(const ast::CreateComposite& statement, Command& command) {
  const Oid schema = creation_schema(command, statement.name);
  claim_name(command, ObjectKind::type, schema, statement.name.name);
  claim_name(command, ObjectKind::relation, schema, statement.name.name);
  const std::shared_ptr<Relation> fields =
      make_relation(command, RelationKind::composite_type, schema, statement.name.name);
  for (const ast::ColumnDefinition& field : statement.fields)
    append_column(command, *fields, describe_column(command, *fields, field));
  command.catalog.put(fields);
}

void run(const ast::CreateRange& statement, Command& command) {
  const std::shared_ptr<UserType> type = make_type(command, statement.name);
  require_distinct(statement.options);
  const syntax::Option* written = find_option(statement.options, "subtype");
  if (written == nullptr) throw SqlError(SqlState::syntax_error, "type attribute \"subtype\" is required");
  const bound::ValueType subtype = bind_type(name_in(*written), command.context);
  if (command.catalog.type(subtype.oid).kind == TypeKind::pseudo)
    throw SqlError(SqlState::datatype_mismatch, "range subtype cannot be {}", command.catalog.type(subtype.oid).name);
  if (choose_operator_class(command, "btree", nullptr, subtype.oid) != oid::none)
    throw not_supported("a range over a type with a user's operator class");
  type->type = {.kind = TypeKind::range,
                .category = TypeCategory::range,
                .element = subtype.oid,
                .ops = &registry::ops_of(oid::anyrange)};
  type->range_collation = subtype.collation;
  for (const syntax::Option& option : statement.options) apply_range_option(command, *type, option);
  command.catalog.put(type);
  add_range_constructors(command, *type);
  add_multirange(command, *type, find_option(statement.options, "multirange_type_name"));
}

}  // namespace pgwisp::ddl
