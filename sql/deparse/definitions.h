#pragma once

#include "catalog/objects/relation.h"
#include "catalog/objects/routine.h"
#include "catalog/objects/statistics.h"
#include "sql/deparse/deparse.h"

/// The SQL that would make an object again, as the `pg_get_*` functions give it.
namespace pgwisp::deparse {

/// `table` is null for a domain's constraint.
std::string constraint_definition(StatementContext& context, const catalog::Constraint& constraint,
                                  const catalog::Relation* table, Style style = {});
std::string index_definition(StatementContext& context, const catalog::Relation& index, Style style = {});
/// Just the column or expression at this position, counted from 1; empty if there is none.
std::string index_column(StatementContext& context, const catalog::Relation& index, int position, Style style = {});
/// The view's query, with a semicolon.
std::string view_definition(StatementContext& context, const catalog::Relation& view, Style style = {});

/// Without a semicolon.
std::string statistics_definition(StatementContext& context, const catalog::StatisticsObject& object);
/// What follows ON there.
std::string statistics_elements(StatementContext& context, const catalog::StatisticsObject& object);
std::vector<std::string> statistics_expressions(StatementContext& context, const catalog::StatisticsObject& object);

std::string routine_definition(StatementContext& context, const catalog::Routine& routine);
std::string routine_parameters(StatementContext& context, const catalog::Routine& routine, bool with_defaults);
/// Empty if the parameter has none.
std::string parameter_default(StatementContext& context, const catalog::RoutineParameter& parameter);
/// What follows RETURNS.
std::string routine_result(StatementContext& context, const catalog::Routine& routine);
/// A body that was written as RETURN or BEGIN ATOMIC.
std::string routine_body(StatementContext& context, const catalog::Routine& routine);

}  // namespace pgwisp::deparse
