#pragma once

#include "sql/commands/command.h"
#include "sql/commands/tables/constraints.h"

/// Exclusion constraints. Each is an index whose keys have operators.
namespace pgwisp::ddl {

/// Makes those among the constraints, but for one that repeats another, and validates the table's rows.
void add_exclusions(Command& command, Oid table, const std::vector<const ast::Constraint*>& constraints, Adding adding);
/// Raises 42804 unless the column can be WITHOUT OVERLAPS.
void require_period_type(const Command& command, const Column& column, int location = -1);
/// Gives the keys of such an index their operators: `&&` for the last, and `=` for the others.
void exclude_overlaps(Command& command, catalog::IndexDefinition& index);

/// The operator of that name for the key's type. Raises 42809 unless it is commutative and in the key's class.
Oid exclusion_operator_for(Command& command, std::string_view method, const catalog::IndexKey& key,
                           const syntax::QualifiedName& symbol);

/// Once keys have other types, gives them the searched classes and the exclusion operators of those.
void retype_searched_keys(Command& command, catalog::IndexDefinition& index);

}  // namespace pgwisp::ddl
