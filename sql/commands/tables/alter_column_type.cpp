#include <map>
#include <ranges>

#include "base/arena.h"
#include "catalog/kinds/dependencies.h"
#include "catalog/objects/virtual_columns.h"
#include "sql/commands/events/event_log.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statistics/statistics_objects.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/alter_column.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/exclusions.h"
#include "sql/commands/tables/indexes.h"
#include "sql/commands/tables/operator_classes.h"
#include "sql/commands/tables/rewrites.h"
#include "sql/commands/tables/sequences.h"
#include "sql/commands/tables/stored_uses.h"
#include "sql/deparse/deparse.h"
#include "sql/deparse/names.h"
#include "sql/exec/write/table_rebuild.h"
#include "storage/transaction.h"

namespace pgwisp::ddl {
namespace {

bound::ExprPtr without_implicit_casts(bound::ExprPtr value) {
  for (;;) {
    const auto* call = value->as<bound::Call>();
    const auto* cast = value->as<bound::Cast>();
    const bound::Spelling spelling = call != nullptr   ? call->spelling
                                     : cast != nullptr ? cast->spelling
                                                       : bound::Spelling::function;
    if (spelling != bound::Spelling::implicit_cast) return value;
    value = value->args.front();
  }
}

/// Changes the types of some columns, and then all that reads them. Checks and index expressions are printed
/// and bound again, which picks the operators of the new types.
class TypeChange {
 public:
  TypeChange(Command& command, const Relation& original)
      : command_(command), original_(original), before_(command.catalog.relation(original.oid)) {}

  void run(const std::vector<const ast::AlterAction*>& actions) {
    command_.change<Relation>(before_.oid, [&](Relation& changed) {
      for (const ast::AlterAction* action : actions) retype(changed, *action);
    });
    require_row_type_unused(command_, before_);
    require_no_stored_rows();
    const auto changed_columns = std::views::keys(values_);
    retype_statistics(
        command_, before_.oid, {changed_columns.begin(), changed_columns.end()},
        [&](const bound::ExprPtr& expr) { return bind_again(expr, ExpressionUse::statistics_expression); });
    if (!before_.is_table() && !before_.is_foreign()) return;
    command_.change<Relation>(before_.oid, [&](Relation& changed) {
      for (Constraint& constraint : changed.constraints)
        constraint.check = bind_again(constraint.check, ExpressionUse::check_constraint);
    });
    std::vector<Oid> outdated;
    for (const Oid oid : before_.indexes) {
      const Relation& old = command_.catalog.relation(oid);
      const Relation& index = command_.change<Relation>(oid, [&](Relation& changed) { retype_index(changed); });
      if (!keeps_entries(old.index, index.index)) outdated.push_back(oid);
    }
    if (before_.is_partitioned() || before_.is_foreign()) return;
    if (!std::ranges::all_of(changed_columns, [&](int number) { return keeps_values_of(number); })) {
      rewrite();
    } else {
      for (const Oid index : outdated) refill_index(index);
    }
    revalidate();
  }

  bool keeps_keys() const {
    return std::ranges::all_of(std::views::keys(values_), [&](int number) { return keeps_order_of(number); });
  }

 private:
  const Relation& table() const { return command_.catalog.relation(before_.oid); }
  bool any_changed(const std::vector<int>& columns) const {
    return std::ranges::any_of(columns, [&](int number) { return values_.contains(number); });
  }

  void require_no_dependents(int number) const {
    for (const Object* object : command_.catalog.objects().dependents(before_.oid)) {
      for (const catalog::Dependency& dependency : catalog::dependencies_of(*object)) {
        if (dependency.referenced.oid != before_.oid || dependency.referenced.column != number) continue;
        const bool is_policy = dependency.dependent.object_class == catalog::ObjectClass::policy;
        if (is_policy || dependency.dependent.object_class == catalog::ObjectClass::trigger) {
          throw SqlError(SqlState::feature_not_supported, "cannot alter type of a column used in a {} definition",
                         is_policy ? "policy" : "trigger")
              .detail("{} depends on column \"{}\"", describe(command_, dependency.dependent),
                      before_.column(number).name);
        }
        std::string_view user;
        if (dependency.dependent.object_class == catalog::ObjectClass::rule) user = "a view or rule";
        if (object->object_kind == ObjectKind::published_table) user = "a publication WHERE clause";
        if (dependency.dependent.object_class == catalog::ObjectClass::routine) user = "a function or procedure";
        if (dependency.dependent.object_class == catalog::ObjectClass::column_default &&
            dependency.kind == catalog::DependencyKind::normal)
          user = "a generated column";
        if (user.empty()) continue;
        throw SqlError(SqlState::feature_not_supported, "cannot alter type of a column used by {}", user)
            .detail("{} depends on column \"{}\"", describe(command_, dependency.dependent),
                    before_.column(number).name);
      }
    }
  }

  /// A stored expression that builds rows of this type, or reads a changed field, was bound for the old types.
  void require_no_stored_rows() const {
    for (const Object* object : command_.catalog.objects().dependents(before_.row_type)) {
      const auto* routine = object->as<catalog::Routine>();
      for (const auto& [dependent, referenced, kind] : catalog::dependencies_of(*object)) {
        const bool is_expression =
            dependent != address_of(*object) ? dependent.column == 0 : routine != nullptr && !routine->body.empty();
        if (referenced.oid != before_.row_type ||
            (referenced.column == 0 ? !is_expression : !values_.contains(referenced.column)))
          continue;
        throw not_supported(fmt::format("changing a column's type in \"{}\" while \"{}\" computes with its rows",
                                        before_.name, object->name));
      }
    }
  }

  bound::ExprPtr converted(const bound::ExprPtr& value, const Column& column, std::string_view what) const {
    if (bound::ExprPtr result = coerce(value, column.type, CastContext::assignment, command_.context)) return result;
    throw SqlError(SqlState::datatype_mismatch, "{}column \"{}\" cannot be cast automatically to type {}", what,
                   column.name, deparse::type_name(command_.catalog, column.type.oid));
  }

  void retype(Relation& relation, const ast::AlterAction& action) {
    const int number = column_number(relation, action.name);
    Column& column = relation.column(number);
    if (values_.contains(number))
      throw SqlError(SqlState::feature_not_supported, "cannot alter type of column \"{}\" twice", column.name);
    if (column.generated && action.expr != nullptr)
      throw SqlError(SqlState::invalid_column_definition,
                     "cannot specify USING when altering type of generated column");
    if (relation.is_foreign() && action.expr != nullptr) throw wrong_kind(relation, "a table");
    column.type = bind_column_type(command_, action.column);
    column.dimensions = action.column.type->array_dimensions;
    column.storage = column.compression = 0;
    require_storable(command_, relation, column);
    if (column.identity != catalog::Identity::none) {
      const syntax::Option as{.name = "as", .kind = syntax::Option::type, .type_name = action.column.type};
      alter_sequence(command_, column.identity_sequence, {&as, 1});
    }
    bound::ExprPtr& value = values_[number];
    if (action.expr != nullptr) {
      const bound::ExprPtr written = bind_over(command_, *action.expr, original_, {.use = ExpressionUse::alter_using});
      value = converted(catalog::with_virtual_values(written, original_), column, "result of USING clause for ");
    } else if (column.is_virtual) {
      value = column_reference(relation, number);
    } else if (relation.is_table()) {
      value = converted(column_reference(before_, number), column, "");
    }
    if (column.default_value) {
      column.default_value = converted(without_implicit_casts(column.default_value), column,
                                       column.generated ? "generation expression for " : "default for ");
    }
    require_no_dependents(number);
  }

  bound::ExprPtr bind_again(const bound::ExprPtr& expr, ExpressionUse use) const {
    if (!any_changed(columns_read(expr))) return expr;
    Arena arena;
    try {
      return bind_over(command_, parse_expression(deparse::expression(command_.context, *expr, &before_), arena),
                       table(), {.use = use});
    } catch (SqlError& error) {
      error.fields().location = -1;
      throw;
    }
  }

  void retype_index(Relation& index) const {
    if (index.index.without_overlaps) require_period_type(command_, table().column(index.index.keys.back().column));
    index.index.predicate = bind_again(index.index.predicate, ExpressionUse::index_predicate);
    for (catalog::IndexKey& key : index.index.keys) {
      if (!any_changed(columns_read(key.expr))) continue;
      const bool follows_collation = key.collation == key.expr->type.collation;
      key.expr = key.column != 0 ? column_reference(table(), key.column)
                                 : bind_again(key.expr, ExpressionUse::index_expression);
      if (follows_collation || key.expr->type.collation == oid::none) key.collation = key.expr->type.collation;
      const std::string_view method = index.index.method;
      key.operator_class = choose_operator_class(
          command_, method, command_.catalog.find<OperatorClass>(key.written_class()), key.expr->type.oid);
    }
    retype_searched_keys(command_, index.index);
    require_usual_equality(command_, index.index);
    retype_index_columns(index, table());
  }

  bool keeps_values_of(int number) const {
    const auto changed = values_.find(number);
    return changed == values_.end() || (changed->second && keeps_representation(command_, *changed->second, number));
  }

  /// Whether the column's values are also ordered and told apart as they were.
  bool keeps_order_of(int number) const {
    const bound::ValueType& from = before_.column(number).type;
    const bound::ValueType& to = table().column(number).type;
    const TypeOps& old_ops = *command_.catalog.type(from.oid).ops;
    const TypeOps& new_ops = *command_.catalog.type(to.oid).ops;
    return keeps_values_of(number) && from.collation == to.collation && old_ops.compare == new_ops.compare &&
           old_ops.order_prefix == new_ops.order_prefix && old_ops.hash == new_ops.hash;
  }

  bool keeps_entries(const catalog::IndexDefinition& before, const catalog::IndexDefinition& after) const {
    const auto is_same = [&](const catalog::IndexKey& was, const catalog::IndexKey& is) {
      if (!any_changed(columns_read(was.expr)) && !reads_column(was.expr, bound::column_number::whole_row)) return true;
      return was.column != 0 && keeps_order_of(was.column) && was.collation == is.collation &&
             was.operator_class == is.operator_class;
    };
    return !any_changed(columns_read(before.predicate)) && std::ranges::equal(before.keys, after.keys, is_same);
  }

  void refill_index(Oid oid) {
    command_.change<Relation>(oid, [&](Relation& index) {
      if (index.store != storage::no_store) command_.context.transaction().drop(std::exchange(index.store, 0));
      fill_index(command_, table(), index);
      index.file = command_.catalog.new_oid();
    });
  }

  void rewrite() {
    bound::ExprList row = stored_values(before_);
    for (const auto& [number, value] : values_) row[number - 1] = value;
    replace_rows(command_, before_.oid, rewrite_table(command_.context, original_, row));
    const auto is_kept = [&](const auto& entry) { return keeps_stored_values(command_, *entry.second, entry.first); };
    if (std::ranges::all_of(values_, is_kept)) return;
    show_rewrite(command_, before_.oid);
    note_rewrite(command_, before_.oid, RewriteReason::column_type);
  }

  void revalidate() {
    const Relation& rewritten = table();
    for (const auto& [number, value] : values_) {
      if (rewritten.column(number).not_null && (rewritten.column(number).is_virtual || !keeps_values_of(number)))
        validate_not_null(command_.context, rewritten, number, Checks::doubted);
    }
    for (const Constraint& constraint : rewritten.constraints) {
      if (!any_changed(constraint.columns)) continue;
      if (constraint.check && constraint.validated) validate_check(command_.context, rewritten, constraint);
    }
  }

  Command& command_;
  const Relation& original_;
  /// Without the columns and constraints that the statement has dropped.
  const Relation& before_;
  /// By the number of each changed column, its new value over the old row.
  std::map<int, bound::ExprPtr> values_;
};

}  // namespace

bool change_column_types(Command& command, const Relation& original,
                         const std::vector<const ast::AlterAction*>& actions) {
  TypeChange change(command, original);
  change.run(actions);
  return change.keeps_keys();
}

}  // namespace pgwisp::ddl
