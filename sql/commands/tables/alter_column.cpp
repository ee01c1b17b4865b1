#include "sql/commands/tables/alter_column.h"

#include <array>

#include "base/arena.h"
#include "catalog/objects/changes.h"
#include "catalog/objects/inheritance.h"
#include "sql/commands/events/event_log.h"
#include "sql/commands/objects/removal.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/generated_columns.h"
#include "sql/commands/tables/not_null.h"
#include "sql/commands/tables/partition_identity.h"
#include "sql/commands/tables/rewrites.h"
#include "sql/commands/tables/sequences.h"
#include "sql/commands/tables/storage_options.h"
#include "sql/commands/tables/stored_uses.h"
#include "sql/exec/row_function.h"
#include "sql/exec/write/table_oid.h"
#include "sql/exec/write/table_rebuild.h"

namespace pgwisp::ddl {
namespace {

using Form = ast::AlterAction::Form;
using catalog::Identity;

/// What the existing rows get in a new column; null for NULL. A domain checks even that.
bound::ExprPtr initial_value(Command& command, const Column& column) {
  if (column.default_value) return column.default_value;
  const auto* domain = command.catalog.find<UserType>(column.type.oid);
  if (domain != nullptr && domain->base) return domain->default_value;
  if (domain == nullptr || domain->type.kind != TypeKind::domain) return nullptr;
  const bound::ExprPtr value = domain->default_value
                                   ? domain->default_value
                                   : bound::make_constant(Datum::null(), {command.catalog.base_type(domain->oid).oid});
  return coerce(value, column.type, CastContext::assignment, command.context);
}

void fill_new_column(Command& command, const Relation& before, const Column& column) {
  const bound::ExprPtr value = initial_value(command, column);
  if (!value) return;
  if (column.is_virtual) {
    // Planning it raises the errors of its constant parts.
    plan_row_function(std::array{with_table_oid(value, before.oid)}, command.context);
    return;
  }
  if (column.default_value || column.not_null) require_row_type_unused(command, before);
  if (!column.generated && !is_constrained_domain(command, column.type.oid) &&
      volatility_of(*value, command.context) != Volatility::is_volatile) {
    Arena arena;
    const OwnedDatum missing(evaluate_once(value, command.context, arena));
    command.change<Relation>(before.oid, [&](Relation& changed) { changed.columns.back().missing_value = missing; });
    return;
  }
  bound::ExprList values = stored_values(before);
  values.push_back(value);
  replace_rows(command, before.oid, rewrite_table(command.context, before, values));
  show_rewrite(command, before.oid);
  note_rewrite(command, before.oid, RewriteReason::column_default);
}

void fill_last_column(Command& command, const Relation& before) {
  if (before.is_partitioned() || before.is_foreign()) return;
  const Column& column = command.catalog.relation(before.oid).columns.back();
  fill_new_column(command, before, column);
  if (column.not_null)
    validate_not_null(command.context, command.catalog.relation(before.oid), before.column_count() + 1);
}

int altered_column(const Relation& relation, const ast::AlterAction& action) {
  if (!action.name.empty()) return column_number(relation, action.name);
  if (!relation.is_index())
    throw SqlError(SqlState::feature_not_supported, "cannot refer to non-index column by number");
  if (action.column_number > relation.column_count()) {
    throw SqlError(SqlState::undefined_column, "column number {} of relation \"{}\" does not exist",
                   action.column_number, relation.name);
  }
  return action.column_number;
}

/// Carries out an action on a copy of the relation's description.
class ColumnChange {
 public:
  ColumnChange(Command& command, Relation& relation, const ast::AlterAction& action)
      : command_(command),
        relation_(relation),
        action_(action),
        number_(altered_column(relation, action)),
        column_(relation.column(number_)) {}

  void apply() {
    switch (action_.form) {
      case Form::set_default: return change_default();
      case Form::drop_not_null: return drop_not_null();
      case Form::drop_expression: return drop_expression();
      case Form::add_identity: return make_identity();
      case Form::set_identity: return change_identity();
      case Form::drop_identity: return drop_identity();
      case Form::set_statistics: return set_statistics();
      case Form::set_storage: column_.storage = storage_code(command_, column_, action_.word); return;
      case Form::set_column_options: return set_column_options(column_, action_.options);
      case Form::reset_column_options: return reset_options(column_.options, action_.options);
      default: column_.compression = compression_code(command_, column_, action_.word);
    }
  }

 private:
  SqlError error(SqlState state, std::string_view what) const {
    return {state, "column \"{}\" of relation \"{}\" {}", column_.name, relation_.name, what};
  }
  SqlError wrong_state(std::string_view what) const { return error(SqlState::object_not_in_prerequisite_state, what); }

  void change_default() {
    if (column_.identity != Identity::none) throw error(SqlState::syntax_error, "is an identity column");
    if (column_.generated) throw error(SqlState::syntax_error, "is a generated column");
    if (action_.expr == nullptr && column_.default_oid != oid::none)
      note_dropped(command_, {catalog::ObjectClass::column_default, column_.default_oid});
    set_default(command_, column_, action_.expr != nullptr ? bind_default(command_, *action_.expr, column_) : nullptr);
  }

  void drop_not_null() {
    if (column_.identity != Identity::none) throw error(SqlState::syntax_error, "is an identity column");
    // A named constraint is checked and dropped afterwards.
    const bool is_named = changes::named_not_null.apply();
    if (!is_named) require_nullable_in_keys(command_, relation_, number_);
    if (relation_.is_partition) {
      const Relation& parent = command_.catalog.open_relation(relation_.partition_parent(), LockMode::access_share);
      if (parent.refuses_null(parent.find_column(column_.name)))
        throw SqlError(SqlState::invalid_table_definition, "column \"{}\" is marked NOT NULL in parent table",
                       column_.name);
    }
    if (!is_named) column_.not_null = false;
  }

  void drop_expression() {
    if (column_.is_virtual) throw refusal_for_virtual(relation_, column_, "DROP EXPRESSION");
    if (!column_.generated) {
      return command_.skip_or_raise(action_.lenient,
                                    wrong_state(changes::virtual_columns.apply() ? "is not a generated column"
                                                                                 : "is not a stored generated column"));
    }
    column_.generated = false;
    set_default(command_, column_, nullptr);
  }

  void make_identity() {
    const bool had_default = column_.default_value != nullptr;
    if (column_.identity != Identity::none) throw wrong_state("is already an identity column");
    add_identity(command_, relation_, number_, action_.constraint.identity_always, action_.constraint.options);
    if (const Constraint* constraint = relation_.not_null_constraint(number_))
      require_validated(relation_, *constraint);
    if (!column_.not_null) throw wrong_state("must be declared NOT NULL before identity can be added");
    if (had_default) throw wrong_state("already has a default value");
  }

  void change_identity() {
    if (column_.identity == Identity::none) throw wrong_state("is not an identity column");
    require_distinct(action_.options);
    if (const auto* when = find_option(action_.options, "generated"))
      column_.identity = static_cast<Identity>(when->value);
    alter_sequence(command_, column_.identity_sequence, action_.options);
  }

  void drop_identity() {
    if (column_.identity == Identity::none)
      return command_.skip_or_raise(action_.lenient, wrong_state("is not an identity column"));
    const Oid sequence = std::exchange(column_.identity_sequence, oid::none);
    column_.identity = Identity::none;
    column_.default_value = nullptr;
    command_.change<Relation>(sequence, [](Relation& changed) { changed.sequence.is_identity = false; });
    remove(command_, {{catalog::ObjectClass::relation, sequence}}, Dependents::refuse_quietly);
  }

  void set_statistics() {
    constexpr int highest = 10'000;
    if (action_.number < -1)
      throw SqlError(SqlState::invalid_parameter_value, "statistics target {} is too low", action_.number);
    if (column_.is_virtual)
      throw SqlError(SqlState::feature_not_supported, "cannot alter statistics on virtual generated column \"{}\"",
                     column_.name);
    const std::vector<catalog::IndexKey>& keys = relation_.index.keys;
    if (relation_.is_index() && (number_ > std::ssize(keys) || keys[number_ - 1].column != 0)) {
      throw SqlError(SqlState::feature_not_supported, "cannot alter statistics on {} column \"{}\" of index \"{}\"",
                     number_ > std::ssize(keys) ? "included" : "non-expression", column_.name, relation_.name);
    }
    if (action_.number > highest)
      command_.notify({SqlState::invalid_parameter_value, "lowering statistics target to {}", highest},
                      Severity::warning);
    column_.statistics_target = std::min(action_.number, highest);
  }

  Command& command_;
  Relation& relation_;
  const ast::AlterAction& action_;
  int number_;
  Column& column_;
};

}  // namespace

void add_column(Command& command, Oid oid, const ast::ColumnDefinition& definition) {
  const Relation& before = command.catalog.relation(oid);
  command.change<Relation>(
      oid, [&](Relation& changed) { append_column(command, changed, describe_column(command, changed, definition)); });
  if (!before.is_table() && !before.is_foreign()) return;
  command.change<Relation>(
      oid, [&](Relation& changed) { complete_column(command, changed, changed.column_count(), definition); });
  fill_last_column(command, before);
}

void add_inherited_column(Command& command, Oid child, const Relation& parent) {
  const Relation& before = command.catalog.relation(child);
  const Column& model = parent.columns.back();
  command.change<Relation>(child, [&](Relation& changed) {
    append_column(command, changed,
                  {.name = model.name,
                   .type = model.type,
                   .dimensions = model.dimensions,
                   .not_null = model.not_null && !changes::named_not_null.apply(),
                   .is_local = false,
                   .inherited_count = 1,
                   .generated = model.generated,
                   .is_virtual = model.is_virtual,
                   .storage = model.storage,
                   .compression = model.compression});
    if (model.identity != Identity::none) return copy_identity(model, changed.columns.back());
    set_default(command, changed.columns.back(), renumber_columns(model.default_value, column_map(parent, changed)));
  });
  fill_last_column(command, before);
}

void alter_column(Command& command, Oid relation, const ast::AlterAction& action) {
  command.change<Relation>(relation, [&](Relation& changed) { ColumnChange(command, changed, action).apply(); });
}

}  // namespace pgwisp::ddl
