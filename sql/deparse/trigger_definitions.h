#pragma once

#include "catalog/objects/key_triggers.h"
#include "sql/deparse/deparse.h"

namespace pgwisp::deparse {

/// As `pg_get_triggerdef`.
std::string trigger_definition(StatementContext& context, const catalog::Relation& relation,
                               const catalog::Trigger& trigger, Style style = {});
std::string trigger_definition(StatementContext& context, const catalog::KeyTriggerEntry& entry, Style style = {});

/// What stands in the parentheses after WHEN.
std::string trigger_condition(StatementContext& context, const catalog::Relation& relation,
                              const catalog::Trigger& trigger, Style style = {});
/// From EXECUTE FUNCTION to the end.
std::string trigger_action(StatementContext& context, const catalog::Trigger& trigger);

}  // namespace pgwisp::deparse
