#include "catalog/objects/statistics.h"
#include "sql/commands/kinds/usual.h"

namespace pgwisp::ddl {
namespace {

/// A drop waits for an ANALYZE of the table.
Target find_statistics(const Lookup& lookup) {
  catalog::Transaction& catalog = lookup.command.catalog;
  const Object* unlocked = catalog.find(lookup.kind, lookup.name);
  if (unlocked != nullptr && lookup.purpose == Purpose::drop &&
      catalog::has_privileges_of(catalog, catalog.role(), unlocked->owner))
    catalog.lock_relation(unlocked->as<catalog::StatisticsObject>()->table, LockMode::share_update_exclusive);
  return usual::find(lookup);
}

}  // namespace

constinit const KindCommands commands_for_statistics{
    .describe = usual::describe,
    .words = {ast::ObjectType::statistics},
    .find = find_statistics,
    .comment = usual::comment,
    .rename = usual::rename,
    .move = usual::move,
    .change_owner = usual::change_owner,
};

}  // namespace pgwisp::ddl
