#include "base/arena.h"
#include "catalog/objects/changes.h"
#include "runtime/interrupts.h"
#include "sql/commands/definitions/changes.h"
#include "sql/commands/definitions/types.h"
#include "sql/commands/events/event_log.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/stored_uses.h"
#include "sql/deparse/names.h"
#include "sql/exec/row_function.h"
#include "sql/exec/scans/relation_scan.h"
#include "sql/exec/scans/whole_rows.h"
#include "storage/snapshot.h"

namespace pgwisp::ddl {
namespace {

using Form = ast::Constraint::Form;
using StoredColumns = std::vector<std::pair<Oid, int>>;

bound::ValueType base_of(const UserType& domain) {
  return {domain.type.element, domain.type.base_typmod, domain.type.collation};
}

/// What VALUE is in a check: it has the base type's collation, not the domain's.
bound::ValueType checked_type(const Command& command, const UserType& domain) {
  return {domain.type.element, domain.type.base_typmod, command.catalog.type(domain.type.element).collation};
}

/// Locks and lists the stored columns of a domain and of the domains over it. Values inside arrays, ranges and
/// composite values cannot be checked, as in PostgreSQL.
void find_columns(Command& command, const UserType& domain, StoredColumns& found) {
  check_stack_depth();
  for (const Object* dependent : command.catalog.objects().dependents(domain.oid)) {
    const auto* type = dependent->as<UserType>();
    const auto* relation = dependent->as<Relation>();
    if (type != nullptr && type->type.kind == TypeKind::domain && type->type.element == domain.oid) {
      find_columns(command, *type, found);
      continue;
    }
    if (type != nullptr && type->type.element != domain.oid) continue;
    if (relation != nullptr &&
        std::ranges::count(relation->columns, domain.oid, [](const Column& one) { return one.type.oid; }) == 0)
      continue;
    const Oid container = relation != nullptr ? relation->row_type : type != nullptr ? type->oid : oid::none;
    if (const auto [table, column] = find_stored_use(command, container); table != nullptr)
      throw SqlError(SqlState::feature_not_supported, "cannot alter type \"{}\" because column \"{}.{}\" uses it",
                     domain.name, table->name, column->name);
    if (relation == nullptr || relation->store == 0) continue;
    const Relation& table = command.catalog.open_relation(relation->oid, LockMode::share);
    for (int number = 1; number <= table.column_count(); ++number) {
      if (table.column(number).type.oid == domain.oid) found.emplace_back(table.oid, number);
    }
  }
}

/// Raises an error if a stored value fails the check or, with no check, is NULL.
void validate_stored_values(Command& command, const UserType& domain, const bound::ExprPtr& check) {
  StoredColumns columns;
  find_columns(command, domain, columns);
  const std::shared_ptr<const RowFunction> function = check ? plan_row_function({&check, 1}, command.context) : nullptr;
  const storage::Snapshot snapshot(command.context.transaction(), storage::Snapshot::Kind::latest);
  Arena arena;
  RowEvaluator* evaluator = check ? &RowEvaluator::start(*function, command.context, arena) : nullptr;
  for (const auto& [oid, number] : columns) {
    const Relation& table = command.catalog.relation(oid);
    const Column& column = table.column(number);
    const catalog::StoreSet stores(table);
    RelationScan scan(stores, command.catalog, snapshot);
    for (storage::RowBuffer<1> row; scan.next(row.batch()) != 0;) {
      const Datum value = column_value(stores.member_of(row[0]), row[0], number - 1);
      const Datum verdict = check ? evaluator->evaluate({&value, 1}).front() : Datum::of_bool(!value.is_null());
      if (verdict.is_null() || verdict.is_true()) continue;
      throw SqlError(check ? SqlState::check_violation : SqlState::not_null_violation,
                     "column \"{}\" of table \"{}\" contains {}", column.name, table.name,
                     check ? "values that violate the new constraint" : "null values")
          .on_table(command.catalog.schema_name(table.schema), table.name)
          .on_column(column.name);
    }
  }
}

void set_domain_default(Command& command, UserType& domain, const syntax::Expr* expr) {
  domain.default_value =
      expr != nullptr ? bind_default(command, *expr, {.name = domain.name, .type = base_of(domain)}) : nullptr;
  const auto* constant = domain.default_value ? domain.default_value->as<bound::Constant>() : nullptr;
  if (constant != nullptr && constant->value.get().is_null()) domain.default_value = nullptr;
}

SqlError unfit_for_domain(const ast::Constraint& written) {
  if (written.form < Form::check && changes::stricter_domains.apply())
    return SqlError(SqlState::feature_not_supported, "specifying GENERATED not supported for domains")
        .at(written.location);
  if (written.form < Form::check)
    return SqlError(SqlState::syntax_error, "a domain can have no generated values").at(written.location);
  constexpr std::string_view kinds[] = {"primary key", "unique", "exclusion", "foreign key"};
  return SqlError(SqlState::syntax_error, "{} constraints not possible for domains",
                  kinds[written.form - Form::primary_key])
      .at(written.location);
}

std::string domain_constraint_name(Command& command, const UserType& domain, std::string_view written,
                                   std::string_view label) {
  if (written.empty()) return choose_name(command, Among::constraints, domain.schema, domain.name, {}, label);
  if (std::ranges::count(domain.constraints, written, &Constraint::name) != 0)
    throw SqlError(SqlState::duplicate_object, "constraint \"{}\" for domain \"{}\" already exists", written,
                   domain.name);
  return std::string(written);
}

void name_domain_not_null(Command& command, UserType& domain, std::string_view name) {
  if (!changes::named_domain_not_null.apply()) return;
  domain.constraints.push_back({.oid = command.catalog.new_oid(),
                                .name = domain_constraint_name(command, domain, name, "not_null"),
                                .kind = ConstraintKind::not_null});
}

void set_domain_not_null(Command& command, UserType& domain, std::string_view name) {
  if (std::exchange(domain.not_null, true)) return;
  name_domain_not_null(command, domain, name);
  validate_stored_values(command, domain, nullptr);
}

void drop_domain_not_null(UserType& domain) {
  domain.not_null = false;
  std::erase_if(domain.constraints, [](const Constraint& one) { return one.kind == ConstraintKind::not_null; });
}

const Constraint& add_domain_check(Command& command, UserType& domain, const ast::Constraint& written) {
  if (written.form != Form::check) throw unfit_for_domain(written);
  return domain.constraints.emplace_back(Constraint{
      .oid = command.catalog.new_oid(),
      .name = domain_constraint_name(command, domain, written.name, "check"),
      .check = bind_expression(*written.expr, command.context,
                               {.use = ExpressionUse::domain_check, .subject = checked_type(command, domain)}),
      .validated = !written.not_valid});
}

void apply_to_constraint(Command& command, UserType& domain, const ast::AlterAction& action) {
  const auto found = std::ranges::find(domain.constraints, action.name, &Constraint::name);
  if (found == domain.constraints.end()) {
    command.skip_or_raise(
        action.lenient,
        {SqlState::undefined_object, "constraint \"{}\" of domain \"{}\" does not exist", action.name, domain.name});
  } else if (action.form == ast::AlterAction::drop_constraint) {
    note_dropped(command, {catalog::ObjectClass::constraint, found->oid});
    if (found->kind == ConstraintKind::not_null) domain.not_null = false;
    domain.constraints.erase(found);
  } else if (found->kind != ConstraintKind::check) {
    throw SqlError(SqlState::wrong_object_type, R"(constraint "{}" of domain "{}" is not a check constraint)",
                   action.name, domain.name);
  } else {
    validate_stored_values(command, domain, found->check);
    found->validated = true;
  }
}

void apply(Command& command, UserType& domain, const ast::AlterAction& action) {
  switch (action.form) {
    case ast::AlterAction::set_default: return set_domain_default(command, domain, action.expr);
    case ast::AlterAction::set_not_null: return set_domain_not_null(command, domain, {});
    case ast::AlterAction::drop_not_null: return drop_domain_not_null(domain);
    case ast::AlterAction::add_constraint:
      if (action.constraint.form == Form::not_null) return set_domain_not_null(command, domain, action.constraint.name);
      if (const Constraint& check = add_domain_check(command, domain, action.constraint); check.validated)
        validate_stored_values(command, domain, check.check);
      return;
    default: return apply_to_constraint(command, domain, action);
  }
}

void apply_default_and_nullability(Command& command, UserType& domain, syntax::List<ast::Constraint> constraints) {
  bool has_default = false;
  bool is_nullable = false;
  for (const ast::Constraint& constraint : constraints) {
    if (constraint.form == Form::default_value) {
      if (std::exchange(has_default, true)) throw SqlError(SqlState::syntax_error, "multiple default expressions");
      set_domain_default(command, domain, constraint.expr);
    }
    const bool is_not_null = constraint.form == Form::not_null;
    if (is_not_null && domain.not_null && changes::stricter_domains.apply())
      throw SqlError(SqlState::invalid_object_definition, "redundant NOT NULL constraint definition")
          .at(constraint.location);
    if (constraint.no_inherit)
      throw SqlError(SqlState::invalid_object_definition, "{} constraints for domains cannot be marked NO INHERIT",
                     is_not_null ? "not-null" : "check");
    is_nullable = is_nullable || constraint.form == Form::null;
    domain.not_null = domain.not_null || is_not_null;
    if (is_nullable && domain.not_null) throw SqlError(SqlState::syntax_error, "conflicting NULL/NOT NULL constraints");
  }
}

}  // namespace

void run(const ast::CreateDomain& statement, Command& command) {
  const std::shared_ptr<UserType> domain = make_type(command, statement.name);
  const bound::ValueType written = bind_column_type(command, statement.definition);
  const Type& base = command.catalog.type(written.oid);
  if (base.kind == TypeKind::pseudo)
    throw SqlError(SqlState::datatype_mismatch, "\"{}\" is not a valid base type for a domain",
                   deparse::type_name(command.catalog, base.oid));
  domain->type = {.kind = TypeKind::domain,
                  .category = base.category,
                  .length = base.length,
                  .element = base.oid,
                  .base_typmod = written.typmod,
                  .collation = written.collation,
                  .ops = base.ops};
  if (const auto* inner = command.catalog.find<UserType>(base.oid)) domain->default_value = inner->default_value;
  apply_default_and_nullability(command, *domain, statement.definition.constraints);
  command.catalog.put(domain);
  for (const ast::Constraint& constraint : statement.definition.constraints) {
    if (constraint.form == Form::not_null)
      command.change<UserType>(domain->oid,
                               [&](UserType& changed) { name_domain_not_null(command, changed, constraint.name); });
    if (constraint.form > Form::default_value)
      command.change<UserType>(domain->oid, [&](UserType& changed) { add_domain_check(command, changed, constraint); });
  }
}

void run(const ast::AlterDomain& statement, Command& command) {
  const UserType& domain = owned_type(command, statement.name);
  if (domain.type.kind != TypeKind::domain)
    throw SqlError(SqlState::wrong_object_type, "{} is not a domain", domain.name);
  command.change<UserType>(domain.oid, [&](UserType& changed) { apply(command, changed, statement.action); });
}

}  // namespace pgwisp::ddl
