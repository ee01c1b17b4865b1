#include "sql/ddl/definitions/types.h"

#include <set>

#include "sql/ddl/access/acl.h"
#include "sql/ddl/naming.h"
#include "sql/ddl/objects/lookup.h"
#include "sql/ddl/statements.h"
#include "sql/ddl/tables/columns.h"
#include "sql/ddl/tables/operator_classes.h"
#include "types/containers/range.h"
#include "types/registry.h"

/// Enums, composite types and ranges.
namespace pgwisp::ddl {
namespace {

using Labels = std::vector<UserType::Label>;

void require_valid_label(std::string_view label) {
  if (label.size() > catalog::max_name_length)
    throw SqlError(SqlState::invalid_name, "invalid enum label \"{}\"", label)
        .detail("A label has at most {} bytes.", catalog::max_name_length);
}

Labels::iterator existing_label(Labels& labels, std::string_view name) {
  const auto found = std::ranges::find(labels, name, &UserType::Label::name);
  if (found == labels.end())
    throw SqlError(SqlState::invalid_parameter_value, "\"{}\" is not an existing enum label", name);
  return found;
}

/// Stored values carry their label's sort order, so the other labels are never renumbered to make room.
float sort_order_at(const Labels& labels, Labels::const_iterator place) {
  if (labels.empty()) return 1;
  if (place == labels.end()) return labels.back().sort_order + 1;
  if (place == labels.begin()) return labels.front().sort_order - 1;
  const float before = std::prev(place)->sort_order;
  const float middle = (before + place->sort_order) / 2;
  if (middle == before || middle == place->sort_order)
    throw not_supported("adding so many enum labels between the same two");
  return middle;
}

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
    range.range_collation = range.type.collation = bind_collation(name_in(option), command.context);
  } else if (option.name == "subtype_opclass") {
    if (!choose_operator_class(command, "btree", option.as_text(), range.type.element).empty())
      throw not_supported("a range with an operator class other than the default");
  } else if (option.name == "subtype_diff") {
    range.range_difference = range_difference(command, name_in(option), range.type.element);
  } else if (option.name == "canonical") {
    throw not_supported("a range with a canonical function");
  } else if (option.name != "subtype" && option.name != "multirange_type_name") {
    throw SqlError(SqlState::syntax_error, "type attribute \"{}\" not recognized", option.name);
  }
}

/// `name(lower, upper)` and `name(lower, upper, bounds)`.
void add_range_constructors(Command& command, const UserType& range) {
  static constexpr Builtin constructor{.name = "range_constructor", .strict = false, .call = construct_range};
  const Oid subtype = range.type.element;
  for (const std::vector<Oid>& inputs : {std::vector{subtype, subtype}, std::vector{subtype, subtype, oid::text}}) {
    if (find_routine(command, range.schema, range.name, inputs) != nullptr)
      throw SqlError(SqlState::duplicate_function, "function \"{}\" already exists with same argument types",
                     range.name);
    const auto routine = command.make<catalog::Routine>(range.schema, range.name);
    routine->owner = catalog::bootstrap_superuser;
    routine->input_types = inputs;
    for (const Oid input : inputs) routine->parameters.push_back({.type = input});
    routine->result = range.oid;
    routine->volatility = Volatility::immutable;
    routine->builtin = &constructor;
    command.catalog.put(routine);
  }
}

}  // namespace

std::shared_ptr<UserType> make_type(Command& command, const syntax::QualifiedName& name) {
  const Oid schema = creation_schema(command, name);
  claim_name(command, ObjectKind::type, schema, name.name);
  std::shared_ptr<UserType> type = command.make<UserType>(schema, name.name);
  apply_default_privileges(command, *type);
  return type;
}

void run(const ast::CreateEnum& statement, Command& command) {
  const std::shared_ptr<UserType> type = make_type(command, statement.name);
  type->type = {.kind = TypeKind::enumeration,
                .category = TypeCategory::enumeration,
                .length = 4,
                .ops = &registry::ops_of(oid::anyenum)};
  std::set<std::string_view> seen;
  for (const std::string_view label : statement.labels) {
    require_valid_label(label);
    if (!seen.insert(label).second)
      throw SqlError(SqlState::unique_violation, "enum label \"{}\" is given more than once", label);
    type->labels.push_back(
        {std::string(label), command.catalog.new_oid(), sort_order_at(type->labels, type->labels.end())});
  }
  command.catalog.put(type);
}

void run(const ast::AlterEnum& statement, Command& command) {
  const UserType& found = owned_type(command, statement.name);
  if (found.type.kind != TypeKind::enumeration)
    throw SqlError(SqlState::wrong_object_type, "{} is not an enum", found.name);
  require_valid_label(statement.label);
  command.change<UserType>(found.oid, [&](UserType& type) {
    Labels& labels = type.labels;
    const auto renamed = statement.renamed_from ? existing_label(labels, *statement.renamed_from) : labels.end();
    if (std::ranges::count(labels, statement.label, &UserType::Label::name) != 0) {
      command.skip_or_raise(statement.if_not_exists,
                            {SqlState::duplicate_object, "enum label \"{}\" already exists", statement.label});
    } else if (statement.renamed_from) {
      renamed->name = statement.label;
    } else {
      const auto place =
          statement.neighbour ? existing_label(labels, *statement.neighbour) + (statement.after ? 1 : 0) : labels.end();
      labels.insert(place, {std::string(statement.label), command.catalog.new_oid(), sort_order_at(labels, place)});
    }
  });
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
  choose_operator_class(command, "btree", {}, subtype.oid);
  type->type = {.kind = TypeKind::range,
                .category = TypeCategory::range,
                .element = subtype.oid,
                .ops = &registry::ops_of(oid::anyrange)};
  type->range_collation = subtype.collation;
  for (const syntax::Option& option : statement.options) apply_range_option(command, *type, option);
  command.catalog.put(type);
  add_range_constructors(command, *type);
}

}  // namespace pgwisp::ddl
