#include "sql/commands/tables/rewrites.h"

#include "catalog/bound/walk.h"
#include "runtime/interrupts.h"
#include "sql/commands/ddl.h"
#include "sql/commands/tables/indexes.h"
#include "storage/transaction.h"

namespace pgwisp {
namespace ddl {
namespace {

/// Whether every value under the first modifier already fits the second.
bool modifier_widens(Oid type, std::int32_t from, std::int32_t to) {
  constexpr std::int32_t finest_time = 6;
  constexpr std::int32_t low_half = 0xffff;
  switch (type) {
    case oid::varchar:
    case oid::varbit: return from >= 0 && to >= from;
    // The precision is in the high half, and the scale in the low one.
    case oid::numeric: return from >= 0 && to >= from && (to & low_half) == (from & low_half);
    case oid::time:
    case oid::timetz:
    case oid::timestamp:
    case oid::timestamptz: return to >= (from < 0 ? finest_time : from);
    // The fields are in the high half, and the precision in the low one.
    case oid::interval: return from >= 0 && to >= from && to >> 16 == from >> 16;
    default: return false;
  }
}

bool is_needless_cast(const Command& command, const bound::Expr& call, const catalog::Routine& function) {
  if (function.builtin == nullptr || function.builtin->cast == CastContext::none) return false;
  const bound::ValueType& from = call.args.front()->type;
  const bound::ValueType& to = call.type;
  if (from.oid == to.oid) return modifier_widens(to.oid, from.typmod, to.typmod);
  if (to.oid == oid::bpchar) return from.oid == oid::text || from.oid == oid::varchar;
  const auto is_timestamp = [](Oid type) { return type == oid::timestamp || type == oid::timestamptz; };
  if (!is_timestamp(from.oid) || !is_timestamp(to.oid)) return false;
  constexpr std::string_view universal[] = {"UTC", "Etc/UTC", "GMT", "Etc/GMT", "<+00>-00"};
  return std::ranges::count(universal, command.context.setting("TimeZone")) != 0;
}

}  // namespace

void replace_rows(Command& command, Oid table_oid, catalog::StoreId rows, Uniqueness uniqueness, bool shows_rewrite) {
  const Relation& table = command.change<Relation>(table_oid, [&](Relation& changed) {
    command.context.transaction().drop(std::exchange(changed.store, rows));
    for (Column& column : changed.columns) column.missing_value = {};
    if (shows_rewrite) changed.file = command.catalog.new_oid();
  });
  for (const Oid oid : table.indexes) {
    const Relation& index = command.catalog.relation(oid);
    const bool refills =
        index.store != 0 || (!index.index.valid && (!index.index.unique || uniqueness == Uniqueness::checked));
    if (!refills && !shows_rewrite) continue;
    command.change<Relation>(oid, [&](Relation& changed) {
      if (refills) fill_index(command, table, changed, uniqueness);
      if (shows_rewrite) changed.file = command.catalog.new_oid();
    });
  }
}

void show_rewrite(Command& command, Oid relation) {
  const Relation& rewritten =
      command.change<Relation>(relation, [&](Relation& changed) { changed.file = command.catalog.new_oid(); });
  for (const Oid index : rewritten.indexes) show_rewrite(command, index);
}

bool keeps_stored_values(const Command& command, const bound::Expr& value, int column) {
  check_stack_depth();
  if (const auto* read = value.as<bound::Column>()) return read->number == column;
  const auto* cast = value.as<bound::Cast>();
  const auto* call = value.as<bound::Call>();
  bool keeps = value.is<bound::Collate>();
  if (call != nullptr) keeps = is_needless_cast(command, value, command.catalog.routine(call->function));
  if (cast != nullptr) {
    keeps = cast->method == bound::Cast::relabel ||
            (cast->method == bound::Cast::domain && !is_constrained_domain(command, value.type.oid));
  }
  return keeps && keeps_stored_values(command, *value.args.front(), column);
}

bool keeps_representation(const Command& command, const bound::Expr& value, int column) {
  // A `character` value has a count of its last blanks in their place.
  const auto is_padding = [](const bound::Expr& part) {
    return part.is<bound::Call>() && part.type.oid == oid::bpchar;
  };
  return keeps_stored_values(command, value, column) && !bound::contains(value, is_padding);
}

bool is_constrained_domain(const Command& command, Oid type) {
  for (const auto* domain = command.catalog.find<UserType>(type);
       domain != nullptr && domain->type.kind == TypeKind::domain;
       domain = command.catalog.find<UserType>(domain->type.element)) {
    if (domain->not_null || !domain->constraints.empty()) return true;
  }
  return false;
}

}  // namespace ddl

void show_table_rewrite(StatementContext& context, Oid table) {
  ddl::Command command(context);
  ddl::show_rewrite(command, table);
}

}  // namespace pgwisp
