#include "sql/deparse/partition_definitions.h"

#include <fmt/format.h>

#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "sql/bind/partition_constraint.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/deparse/precedence.h"
#include "sql/deparse/printer.h"
#include "types/text/quoting.h"

namespace pgwisp::deparse {
namespace {

std::string key_value(StatementContext& context, const catalog::PartitionKey& key, const OwnedDatum& value) {
  Printer printer(context, {}, {});
  printer.bare_constant(*bound::make_constant(value.get(), key.expr->type));
  return printer.text().take();
}

}  // namespace

std::string partition_key(StatementContext& context, const catalog::Relation& table, const catalog::PartitionKey& key,
                          Style style) {
  if (key.column != 0) return quote_identifier(table.column(key.column).name);
  const std::string text = expression(context, *key.expr, &table, style);
  return looks_like_call(*key.expr) ? text : "(" + text + ")";
}

std::string partitioning(StatementContext& context, const catalog::Relation& table) {
  const catalog::Transaction& catalog = context.catalog();
  std::vector<std::string> keys;
  for (const catalog::PartitionKey& key : table.partitioning->keys) {
    std::string& text = keys.emplace_back(partition_key(context, table, key));
    if (key.collation != oid::none && key.collation != key.expr->type.collation)
      text += " COLLATE " + object_name(catalog, catalog.get<catalog::CollationDefinition>(key.collation));
    if (has_other_than_default_class(catalog, key))
      text += " " + object_name(catalog, catalog.get<catalog::OperatorClass>(key.operator_class));
  }
  const catalog::PartitionStrategy strategy = table.partitioning->strategy;
  const char* word = strategy == catalog::PartitionStrategy::list    ? "LIST"
                     : strategy == catalog::PartitionStrategy::range ? "RANGE"
                                                                     : "HASH";
  return fmt::format("{} ({})", word, fmt::join(keys, ", "));
}

std::string range_limits(StatementContext& context, const catalog::Partitioning& level,
                         const catalog::RangeLimits& limits) {
  std::vector<std::string> items(limits.size());
  for (std::size_t part = 0; part < items.size(); ++part) {
    const auto& [kind, value] = limits[part];
    items[part] = kind == catalog::RangeLimit::finite   ? key_value(context, level.keys[part], value)
                  : kind == catalog::RangeLimit::lowest ? "MINVALUE"
                                                        : "MAXVALUE";
  }
  return fmt::format("({})", fmt::join(items, ", "));
}

std::string partition_bound(StatementContext& context, const catalog::Relation& partition) {
  const catalog::PartitionBound& own = *partition.partition_bound;
  const catalog::Partitioning& level = *context.catalog().relation(partition.partition_parent()).partitioning;
  if (own.is_default) return "DEFAULT";
  if (level.strategy == catalog::PartitionStrategy::hash)
    return fmt::format("FOR VALUES WITH (modulus {}, remainder {})", own.modulus, own.remainder);
  if (level.strategy == catalog::PartitionStrategy::range)
    return fmt::format("FOR VALUES FROM {} TO {}", range_limits(context, level, own.lower),
                       range_limits(context, level, own.upper));
  std::vector<std::string> items(own.values.size());
  std::ranges::transform(own.values, items.begin(),
                         [&](const OwnedDatum& value) { return key_value(context, level.keys[0], value); });
  return fmt::format("FOR VALUES IN ({})", fmt::join(items, ", "));
}

std::string partition_constraint(StatementContext& context, const catalog::Relation& partition) {
  std::vector<std::string> conditions;
  for (const catalog::Relation* table = &partition; table->partition_bound != nullptr;) {
    const bound::ExprList own = partition_conditions(*table, context);
    table = &context.catalog().relation(table->partition_parent());
    for (auto condition = own.rbegin(); condition != own.rend(); ++condition)
      conditions.push_back(expression(context, **condition, table));
  }
  std::ranges::reverse(conditions);
  const std::string text = fmt::format("{}", fmt::join(conditions, " AND "));
  return conditions.size() > 1 ? "(" + text + ")" : text;
}

}  // namespace pgwisp::deparse
