#include <map>

#include "base/arena.h"
#include "catalog/kinds/dependencies.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/alter_column.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/indexes.h"
#include "sql/commands/tables/operator_classes.h"
#include "sql/commands/tables/rewrites.h"
#include "sql/commands/tables/sequences.h"
#include "sql/commands/tables/stored_uses.h"
#include "sql/deparse/deparse.h"
#include "sql/deparse/names.h"
#include "sql/exec/write/table_rebuild.h"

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
    if (!before_.is_table()) return;
    command_.change<Relation>(before_.oid, [&](Relation& changed) {
      for (Constraint& constraint : changed.constraints)
        constraint.check = bind_again(constraint.check, ExpressionUse::check_constraint);
    });
    for (const Oid index : before_.indexes)
      command_.change<Relation>(index, [&](Relation& changed) { retype_index(changed); });
    if (before_.is_partitioned()) return;
    rewrite();
    revalidate();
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
        if (dependency.dependent.object_class == catalog::ObjectClass::trigger) {
          throw SqlError(SqlState::feature_not_supported, "cannot alter type of a column used in a trigger definition")
              .detail("{} depends on column \"{}\"", describe(command_, dependency.dependent),
                      before_.column(number).name);
        }
        std::string_view user;
        if (dependency.dependent.object_class == catalog::ObjectClass::rule) user = "a view or rule";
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
      value = converted(bind_over(command_, *action.expr, original_, {.use = ExpressionUse::alter_using}), column,
                        "result of USING clause for ");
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
    index.index.predicate = bind_again(index.index.predicate, ExpressionUse::index_predicate);
    for (catalog::IndexKey& key : index.index.keys) {
      if (!any_changed(columns_read(key.expr))) continue;
      const bool follows_collation = key.collation == key.expr->type.collation;
      key.expr = key.column != 0 ? column_reference(table(), key.column)
                                 : bind_again(key.expr, ExpressionUse::index_expression);
      if (follows_collation || key.expr->type.collation == oid::none) key.collation = key.expr->type.collation;
      const std::string_view method = index.index.method;
      key.operator_class = choose_operator_class(
          command_, method, command_.catalog.find<OperatorClass>(key.operator_class), key.expr->type.oid);
    }
    require_usual_equality(command_, index.index);
    retype_index_columns(index, table());
  }

  void rewrite() {
    bound::ExprList row;
    for (int number = 1; number <= before_.column_count(); ++number) {
      const auto changed = values_.find(number);
      row.push_back(changed != values_.end()         ? changed->second
                    : before_.column(number).dropped ? nullptr
                                                     : column_reference(before_, number));
    }
    replace_rows(command_, before_.oid, rewrite_table(command_.context, original_, row));
    const auto is_kept = [&](const auto& entry) { return keeps_stored_values(command_, *entry.second, entry.first); };
    if (!std::ranges::all_of(values_, is_kept)) show_rewrite(command_, before_.oid);
  }

  void revalidate() {
    const Relation& rewritten = table();
    for (const auto& [number, value] : values_) {
      if (rewritten.column(number).not_null) validate_not_null(command_.context, rewritten, number);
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

void change_column_types(Command& command, const Relation& original,
                         const std::vector<const ast::AlterAction*>& actions) {
  TypeChange(command, original).run(actions);
}

}  // namespace pgwisp::ddl
