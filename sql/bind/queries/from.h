#pragma once

#include "sql/bind/scope.h"

namespace pgwisp::catalog {
struct Relation;
}

/// FROM, and USING in DELETE.
namespace pgwisp::binding {

/// Adds the items to the query's `from` and makes their names visible.
void bind_from(Scope& scope, syntax::FromList items);

/// Raises 42P10 if the alias names too many columns. `name` is used where there is no alias.
RangeVariable& add_aliased_source(Scope& scope, bound::Source source, const syntax::Alias& alias,
                                  std::string_view name);
RangeVariable& add_relation(Scope& scope, const catalog::Relation& relation, const syntax::Alias& alias);
RangeVariable& add_function(Scope& scope, const syntax::FromFunction& function);
RangeVariable& add_xml_table(Scope& scope, const syntax::FromXmlTable& table);

/// Raises 42809 for a relation that has no rows, such as an index.
void require_rows(const catalog::Relation& relation, int location);

/// What the name stands for if it is that of a transition table, which hides any relation.
std::optional<bound::TransitionSource> find_transition_table(const Scope& scope, const syntax::FromTable& table);

}  // namespace pgwisp::binding
