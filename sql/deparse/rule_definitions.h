#pragma once

#include "catalog/objects/relation.h"
#include "sql/deparse/deparse.h"

namespace pgwisp::deparse {

/// As `pg_get_ruledef`.
std::string rule_definition(StatementContext& context, const catalog::Relation& relation, const catalog::Rule& rule,
                            Style style = {});

}  // namespace pgwisp::deparse
