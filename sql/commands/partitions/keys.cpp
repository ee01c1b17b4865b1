#include "catalog/operator_classes.h"
#include "catalog/user_classes.h"
#include "sql/commands/partitions/keys_and_bounds.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/operator_classes.h"
#include "sql/deparse/names.h"
#include "types/hashing/stable_hash.h"

namespace pgwisp::ddl {
namespace {

bound::ExprPtr key_column(const Relation& table, const ast::PartitionBy::Key& written) {
  if (const int number = table.find_column(written.column); number != 0) return column_reference(table, number);
  if (is_system_column(table, written.column)) {
    throw SqlError(SqlState::invalid_object_definition, "cannot use system column \"{}\" in partition key",
                   written.column)
        .at(written.location);
  }
  throw SqlError(SqlState::undefined_column, "column \"{}\" named in partition key does not exist", written.column)
      .at(written.location);
}

bound::ExprPtr key_expression(Command& command, const Relation& table, const syntax::Expr& written,
                              std::size_t number) {
  bound::ExprPtr expr = bind_over(command, written, table, {.use = ExpressionUse::partition_key});
  if (command.catalog.base_type(expr->type.oid).kind == TypeKind::pseudo) {
    throw SqlError(SqlState::invalid_table_definition, "partition key column {} has pseudo-type {}", number,
                   deparse::type_name(command.catalog, expr->type.oid));
  }
  if (columns_read(expr).empty())
    throw SqlError(SqlState::invalid_object_definition, "cannot use constant expression as partition key");
  return expr;
}

/// A row is routed before they are computed.
void refuse_generated_columns(const Relation& table, const bound::ExprPtr& key, int location) {
  const bool reads_all = reads_column(key, bound::column_number::whole_row);
  for (int number = 1; number <= table.column_count(); ++number) {
    if (!table.column(number).generated || (!reads_all && !reads_column(key, number))) continue;
    throw SqlError(SqlState::invalid_object_definition, "cannot use generated column in partition key")
        .detail("Column \"{}\" is a generated column.", table.column(number).name)
        .at(location);
  }
}

void choose_comparison(Command& command, catalog::PartitionKey& key, const ast::PartitionBy::Key& written,
                       bool hashes) {
  const Oid type = key.expr->type.oid;
  if (!written.collation.name.empty()) key.collation = bind_collation(written.collation, command.context);
  if (command.catalog.type(type).collation == oid::none) {
    if (key.collation != oid::none) {
      throw SqlError(SqlState::datatype_mismatch, "collations are not supported by type {}",
                     deparse::type_name(command.catalog, type));
    }
  } else if (key.collation == oid::none) {
    throw SqlError(SqlState::indeterminate_collation,
                   "could not determine which collation to use for partition expression")
        .hint("Use the COLLATE clause to set the collation explicitly.");
  }
  const std::string_view method = hashes ? "hash" : "btree";
  const OperatorClass* named = written.operator_class.name.empty()
                                   ? nullptr
                                   : &named_operator_class(command.catalog, method, name_of(written.operator_class));
  key.operator_class = choose_operator_class(command, method, named, type);
  key.ops = command.catalog.base_type(type).ops;
  const bool is_bytewise = named != nullptr && named->comparison == KeyComparison::characters_bytewise;
  key.text_order = key.collation == oid::none || is_bytewise ? nullptr : command.catalog.collation(key.collation);
  const Type& base = command.catalog.base_type(type);
  const auto* used = command.catalog.find<OperatorClass>(key.operator_class);
  if (used != nullptr && !used->is_system() && (hashes || has_own_order(command.catalog, *used, base))) {
    key.class_order = functions_of_class(command.catalog, *used, base);
    key.class_order.collation = key.collation;
    return;
  }
  require_usual_parts(command.catalog, base);
  if (hashes && !has_stable_hash(*key.ops))
    throw not_supported(fmt::format("hash partitioning by type {}", deparse::type_name(command.catalog, type)));
}

}  // namespace

std::shared_ptr<const catalog::Partitioning> bind_partitioning(Command& command, const Relation& table,
                                                               const ast::PartitionBy& written) {
  auto level = std::make_shared<catalog::Partitioning>();
  level->strategy = static_cast<catalog::PartitionStrategy>(written.strategy);
  if (written.keys.size() > catalog::max_index_columns)
    throw SqlError(SqlState::too_many_columns, "cannot partition using more than {} columns",
                   catalog::max_index_columns);
  if (level->strategy == catalog::PartitionStrategy::list && written.keys.size() > 1)
    throw SqlError(SqlState::invalid_object_definition,
                   "cannot use \"list\" partition strategy with more than one column");
  for (const ast::PartitionBy::Key& element : written.keys) {
    catalog::PartitionKey& key = level->keys.emplace_back();
    key.expr = element.expr != nullptr ? key_expression(command, table, *element.expr, level->keys.size())
                                       : key_column(table, element);
    refuse_generated_columns(table, key.expr, element.location);
    key.collation = key.expr->type.collation;
    while (key.expr->is<bound::Collate>()) key.expr = key.expr->args.front();
    if (const auto* column = key.expr->as<bound::Column>()) key.column = column->number;
    choose_comparison(command, key, element, level->strategy == catalog::PartitionStrategy::hash);
  }
  return level;
}

}  // namespace pgwisp::ddl
