#include <set>

#include "catalog/objects/operator_class.h"
#include "runtime/interrupts.h"
#include "sql/bind/binder.h"
#include "sql/commands/partitions/keys_and_bounds.h"
#include "sql/deparse/names.h"
#include "sql/deparse/partition_definitions.h"
#include "sql/exec/row_function.h"

namespace pgwisp::ddl {
namespace {

using catalog::PartitionBound;
using catalog::PartitionKey;
using catalog::PartitionStrategy;
using catalog::RangeLimit;

/// Keys are compared as their types do, which a class of another type may not.
void require_usual_order(const Command& command, const PartitionKey& key) {
  if (key.operator_class == oid::none || key.operator_class >= oid::first_user_object) return;
  const auto& named = command.catalog.get<catalog::OperatorClass>(key.operator_class);
  const Type& type = command.catalog.base_type(key.expr->type.oid);
  const bool is_same_type = named.type == type.oid || (named.type == oid::text && type.oid == oid::varchar);
  if (!is_same_type || named.comparison == KeyComparison::stored_image)
    throw not_supported(fmt::format("a partition under the order of operator class {}", named.name));
}

OwnedDatum bound_value(Command& command, const Relation& parent, const PartitionKey& key, const syntax::Expr& written) {
  check_interrupts();
  const bound::ExprPtr value =
      coerce(bind_expression(written, command.context, {.use = ExpressionUse::partition_bound}), key.expr->type,
             CastContext::assignment, command.context);
  if (value == nullptr) {
    throw SqlError(
        SqlState::datatype_mismatch, "specified value cannot be cast to type {} for column \"{}\"",
        deparse::type_name(command.catalog, key.expr->type.oid),
        key.column != 0 ? parent.column(key.column).name : deparse::expression(command.context, *key.expr, &parent))
        .at(written.location);
  }
  Arena arena;
  return OwnedDatum(evaluate_once(value, command.context, arena));
}

std::vector<OwnedDatum> list_values(Command& command, const Relation& parent, syntax::ExprList written) {
  const PartitionKey& key = parent.partitioning->keys[0];
  const auto comes_first = [&](const OwnedDatum& left, const OwnedDatum& right) {
    return !left.get().is_null() && (right.get().is_null() || key.compare(left.get(), right.get()) < 0);
  };
  std::set<OwnedDatum, decltype(comes_first)> seen(comes_first);
  std::vector<OwnedDatum> values;
  for (const syntax::Expr* item : written) {
    OwnedDatum value = bound_value(command, parent, key, *item);
    const auto [known, is_new] = seen.insert(value);
    if (is_new || *known != value) values.push_back(std::move(value));
  }
  return values;
}

RangeLimit::Kind limit_kind(const syntax::Expr& written) {
  const auto* word = written.as<syntax::ColumnRef>();
  if (word == nullptr || word->names.size() != 1) return RangeLimit::finite;
  return word->names[0] == "minvalue"   ? RangeLimit::lowest
         : word->names[0] == "maxvalue" ? RangeLimit::highest
                                        : RangeLimit::finite;
}

catalog::RangeLimits range_limits(Command& command, const Relation& parent, syntax::ExprList written) {
  catalog::RangeLimits limits(written.size());
  for (std::size_t part = 0; part < limits.size(); ++part) {
    limits[part].kind = limit_kind(*written[part]);
    if (limits[part].kind != RangeLimit::finite) continue;
    limits[part].value = bound_value(command, parent, parent.partitioning->keys[part], *written[part]);
    if (limits[part].value.get().is_null())
      throw SqlError(SqlState::invalid_object_definition, "cannot specify NULL in range bound");
  }
  for (std::size_t part = 1; part < limits.size(); ++part) {
    const RangeLimit::Kind before = limits[part - 1].kind;
    if (before == RangeLimit::finite || before == limits[part].kind) continue;
    throw SqlError(SqlState::datatype_mismatch, "every bound following {0} must also be {0}",
                   before == RangeLimit::lowest ? "MINVALUE" : "MAXVALUE")
        .at(written[part]->location);
  }
  return limits;
}

void require_fitting_form(const catalog::Partitioning& level, const ast::PartitionBound& written) {
  const auto refusal = [](std::string_view message) {
    return SqlError(SqlState::invalid_table_definition, "{}", message);
  };
  const bool hashes = level.strategy == PartitionStrategy::hash;
  if (written.strategy == 0) {
    if (hashes) throw refusal("a hash-partitioned table may not have a default partition");
    return;
  }
  if (written.strategy != static_cast<char>(level.strategy)) {
    const char* kind = hashes ? "hash" : level.strategy == PartitionStrategy::list ? "list" : "range";
    throw refusal(fmt::format("invalid bound specification for a {} partition", kind)).at(written.location);
  }
  if (hashes && written.modulus <= 0)
    throw refusal("modulus for hash partition must be an integer value greater than zero");
  if (hashes && written.remainder >= written.modulus)
    throw refusal("remainder for hash partition must be less than modulus");
  if (level.strategy != PartitionStrategy::range) return;
  if (written.lower.size() != level.keys.size())
    throw refusal("FROM must specify exactly one value per partitioning column");
  if (written.upper.size() != level.keys.size())
    throw refusal("TO must specify exactly one value per partitioning column");
}

/// It is enough to look at the two neighbours, since the others divide or are divided by those.
void require_fitting_modulus(const Command& command, const catalog::Partitioning& level, const PartitionBound& bound) {
  const std::size_t next = level.entries.partition_point([&](const catalog::Partitioning::Entry& entry) {
    return std::pair(entry.bound->modulus, entry.bound->remainder) <= std::pair(bound.modulus, bound.remainder);
  });
  const auto refusal = [&](std::string_view relation, std::size_t position) {
    return SqlError(SqlState::invalid_object_definition,
                    "every hash partition modulus must be a factor of the next larger modulus")
        .detail("The new modulus {} is not {} {}, the modulus of existing partition \"{}\".", bound.modulus, relation,
                level.entries[position].bound->modulus,
                command.catalog.relation(level.entries[position].partition).name);
  };
  if (next > 0 && bound.modulus % level.entries[next - 1].bound->modulus != 0) throw refusal("divisible by", next - 1);
  if (next < level.entries.size() && level.entries[next].bound->modulus % bound.modulus != 0)
    throw refusal("a factor of", next);
}

}  // namespace

std::shared_ptr<const PartitionBound> bind_partition_bound(Command& command, const Relation& parent,
                                                           const ast::PartitionBound& written) {
  require_fitting_form(*parent.partitioning, written);
  for (const PartitionKey& key : parent.partitioning->keys) require_usual_order(command, key);
  return std::make_shared<const PartitionBound>(PartitionBound{.is_default = written.strategy == 0,
                                                               .modulus = written.modulus,
                                                               .remainder = written.remainder,
                                                               .values = list_values(command, parent, written.values),
                                                               .lower = range_limits(command, parent, written.lower),
                                                               .upper = range_limits(command, parent, written.upper)});
}

void require_free_bound(Command& command, const Relation& parent, const PartitionBound& bound,
                        std::string_view new_name) {
  const catalog::Partitioning& level = *parent.partitioning;
  if (bound.is_default) {
    if (level.default_partition == oid::none) return;
    throw SqlError(SqlState::invalid_object_definition,
                   R"(partition "{}" conflicts with existing default partition "{}")", new_name,
                   command.catalog.relation(level.default_partition).name);
  }
  if (level.strategy == PartitionStrategy::hash) require_fitting_modulus(command, level, bound);
  if (level.strategy == PartitionStrategy::range && level.compare(bound.lower, bound.upper) >= 0) {
    throw SqlError(SqlState::invalid_object_definition, "empty range bound specified for partition \"{}\"", new_name)
        .detail("Specified lower bound {} is greater than or equal to upper bound {}.",
                deparse::range_limits(command.context, level, bound.lower),
                deparse::range_limits(command.context, level, bound.upper));
  }
  if (const Oid other = level.overlapped_by(bound); other != oid::none) {
    throw SqlError(SqlState::invalid_object_definition, R"(partition "{}" would overlap partition "{}")", new_name,
                   command.catalog.relation(other).name);
  }
}

}  // namespace pgwisp::ddl
