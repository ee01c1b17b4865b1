#pragma once

#include "base/pg_version.h"

/// How the descriptions of objects differ between versions.
namespace pgwisp::changes {

/// An array type whose name is taken gets a number after it, rather than more underscores before it.
inline constexpr Versions numbered_array_names = since(16);
/// A domain's NOT NULL is one of its constraints, with a name.
inline constexpr Versions named_domain_not_null = since(17);
/// So is a column's.
inline constexpr Versions named_not_null = since(18);
/// information_schema shows just a check's condition, without the rest of its definition.
inline constexpr Versions bare_check_clauses = since(17);
/// `pg_publication_tables` lists generated columns, although they are not published.
inline constexpr Versions generated_columns_seem_published = until(15);
/// A publication may list stored generated columns, or ask for them all.
inline constexpr Versions published_generated_columns = since(18);

}  // namespace pgwisp::changes
