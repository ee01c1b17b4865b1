#include "sql/commands/tables/exclusions.h"

#include <algorithm>

#include "sql/bind/expressions/overloads.h"
#include "sql/commands/naming.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/tables/indexes.h"
#include "sql/commands/tables/operator_classes.h"
#include "sql/deparse/names.h"
#include "types/index_method.h"

namespace pgwisp::ddl {
namespace {

void require_excluded_column(const Relation& table, std::string_view name) {
  if (table.find_column(name) == 0 && !is_system_column(table, name))
    throw SqlError(SqlState::undefined_column, "column \"{}\" named in key does not exist", name);
}

NewIndex bind_exclusion(Command& command, const Relation& table, const ast::Constraint& written) {
  std::vector<ast::IndexElement> included;
  included.reserve(written.included_columns.size());
  for (const std::string_view name : written.included_columns) {
    require_excluded_column(table, name);
    included.push_back({.column = name});
  }
  for (const ast::IndexElement& element : written.excluded) {
    if (element.expr == nullptr) require_excluded_column(table, element.column);
  }
  NewIndex index = bind_index(command,
                              {.name = written.name,
                               .method = written.method,
                               .keys = written.excluded,
                               .included = included,
                               .options = written.options,
                               .predicate = written.expr},
                              table);
  index.is_constraint = true;
  index.definition.deferrable = written.deferrable;
  index.definition.initially_deferred = written.initially_deferred;
  return index;
}

bool is_same_exclusion(const catalog::IndexDefinition& left, const catalog::IndexDefinition& right) {
  const auto is_same_key = [](const catalog::IndexKey& one, const catalog::IndexKey& other) {
    return equal(*one.expr, *other.expr) && one.collation == other.collation && one.order == other.order &&
           one.operator_class == other.operator_class && one.exclusion_operator == other.exclusion_operator;
  };
  const bool cover_same_rows =
      left.predicate && right.predicate ? equal(*left.predicate, *right.predicate) : left.predicate == right.predicate;
  return left.method == right.method && std::ranges::equal(left.keys, right.keys, is_same_key) && cover_same_rows &&
         left.included_columns == right.included_columns && left.deferrable == right.deferrable &&
         left.initially_deferred == right.initially_deferred;
}

}  // namespace

void add_exclusions(Command& command, Oid table_oid, const std::vector<const ast::Constraint*>& constraints,
                    Adding adding) {
  std::vector<NewIndex> indexes;
  for (const ast::Constraint* written : constraints) {
    if (written->form != ast::Constraint::exclusion) continue;
    NewIndex index = bind_exclusion(command, command.catalog.relation(table_oid), *written);
    const auto same = std::ranges::find_if(
        indexes, [&](const NewIndex& earlier) { return is_same_exclusion(earlier.definition, index.definition); });
    if (same == indexes.end()) {
      indexes.push_back(std::move(index));
    } else if (same->name.empty()) {
      same->name = index.name;
    }
  }
  for (NewIndex& index : indexes) {
    const Relation& table = command.catalog.relation(table_oid);
    index.only = adding == Adding::to_table_only;
    if (adding != Adding::to_new_table) {
      catalog::require_privilege(command.catalog, command.catalog.role(),
                                 command.catalog.get<catalog::Schema>(table.schema), catalog::privilege::create);
    }
    if (!index.name.empty()) {
      claim_name(command, ObjectKind::relation, table.schema, index.name);
      require_free_constraint_name(table, index.name);
    }
    create_index(command, table_oid, std::move(index));
  }
}

void require_period_type(const Command& command, const Column& column, int location) {
  const TypeKind kind = command.catalog.base_type(column.type.oid).kind;
  if (kind == TypeKind::range || kind == TypeKind::multirange) return;
  throw SqlError(SqlState::datatype_mismatch, "column \"{}\" in WITHOUT OVERLAPS is not a range or multirange type",
                 column.name)
      .at(location);
}

void exclude_overlaps(Command& command, catalog::IndexDefinition& index) {
  for (catalog::IndexKey& key : index.keys) {
    const bool is_period = &key == &index.keys.back();
    const Type& base = command.catalog.base_type(key.expr->type.oid);
    const OperatorClass& used = class_of_key(command.catalog, index_method(index.method).oid, base, key.operator_class);
    const std::string_view symbol = is_period ? "&&" : "=";
    if (used.search == nullptr || base.ops->compare == nullptr ||
        std::ranges::count(used.search->operators, symbol, &SearchOperator::symbol) == 0) {
      throw SqlError(SqlState::undefined_object, "could not identify an {} operator for type {}",
                     is_period ? "overlaps" : "equality", deparse::type_name(command.catalog, base.oid));
    }
    key.searched_class = used.oid;
    key.exclusion_operator = exclusion_operator_for(command, index.method, key, {.name = symbol});
  }
}

Oid exclusion_operator_for(Command& command, std::string_view method, const catalog::IndexKey& key,
                           const syntax::QualifiedName& symbol) {
  const Oid type = key.expr->type.oid;
  const Type& base = command.catalog.base_type(type);
  const catalog::Operator& chosen = binding::find_operator(binding::Binder(command.context), symbol, type, type);
  const std::string signature = deparse::operator_signature(command.catalog, chosen);
  if (chosen.commutator != chosen.oid) {
    throw SqlError(SqlState::wrong_object_type, "operator {} is not commutative", signature)
        .detail("Only commutative operators can be used in exclusion constraints.");
  }
  const bool is_ordered = index_method(method).structure == IndexStructure::ordered;
  const OperatorClass& used = class_of_key(command.catalog, index_method(method).oid, base, key.operator_class);
  if (is_ordered ? !is_equality_of(command.catalog, used, chosen.oid)
                 : search_operator(command.catalog, used, chosen.oid) == nullptr) {
    throw SqlError(SqlState::wrong_object_type, "operator {} is not a member of operator family \"{}\"", signature,
                   command.catalog.get<catalog::OperatorFamily>(used.family).name)
        .detail("The exclusion operator must be related to the index operator class for the constraint.");
  }
  // An ordered index compares keys as their own type does.
  if (is_ordered &&
      (base.ops->compare == nullptr || base.ops->compare != command.catalog.type(chosen.left).ops->compare))
    throw not_supported(fmt::format("an exclusion constraint by {} on type {}", signature, base.display_name()));
  return chosen.oid;
}

void retype_searched_keys(Command& command, catalog::IndexDefinition& index) {
  for (catalog::IndexKey& key : index.keys) {
    key.searched_class = searched_class_of(command, index.method, key);
    if (key.exclusion_operator == oid::none) continue;
    const std::string& symbol = command.catalog.get<catalog::Operator>(key.exclusion_operator).name;
    key.exclusion_operator = exclusion_operator_for(command, index.method, key, {.name = symbol});
  }
}

}  // namespace pgwisp::ddl
