#pragma once

#include "base/pg_version.h"

/// How the statements on tables differ between versions.
namespace pgwisp::changes {

/// A child's column is generated just if its parent's is, and may have an expression of its own.
inline constexpr Versions own_generation_in_children = since(16);
/// A primary key cannot adopt an index with NULLS NOT DISTINCT.
inline constexpr Versions primary_keys_have_distinct_nulls = since(16);
/// A rule on SELECT makes a view of an empty table.
inline constexpr Versions tables_become_views = until(15);
/// A storage parameter for a partitioned table raises 42809 rather than being unknown.
inline constexpr Versions partitioned_parameters_refused = since(16);
/// STORAGE can be DEFAULT, which is that of the column's type.
inline constexpr Versions default_storage = since(16);
inline constexpr Versions truncate_triggers_on_foreign_tables = since(16);

/// Partitions share the identity columns of their parent, and have none of their own.
inline constexpr Versions partitions_share_identity = since(17);
inline constexpr Versions partitioned_exclusions = since(17);
inline constexpr Versions partitioned_access_methods = since(17);

/// A partition's own exclusion constraint can become its part of the parent's.
inline constexpr Versions exclusions_become_parts = since(18);
/// A partitioned table can have a foreign key that is NOT VALID, and a partition's such key can become a part.
inline constexpr Versions unvalidated_partitioned_keys = since(18);
/// A part of a foreign key that cannot have the key's name gets that with a number.
inline constexpr Versions numbered_key_parts = since(18);
/// The two sides of a foreign key have one collation, unless both are deterministic.
inline constexpr Versions matching_key_collations = since(18);
/// ALTER CONSTRAINT changes only what it names, which may be enforcement or inheritance.
inline constexpr Versions constraint_alterations = since(18);
/// ALTER TABLE ONLY can take a constraint from a table that has partitions.
inline constexpr Versions partitions_keep_constraints = since(18);
inline constexpr Versions unlogged_partitioned_tables = until(17);
/// ATTACH and DETACH PARTITION on a plain table fail as any action on the wrong kind of relation does.
inline constexpr Versions partition_actions_by_kind = since(18);
inline constexpr Versions like_in_foreign_tables = since(18);
/// Messages speak of generated columns, where they spoke of stored ones.
inline constexpr Versions virtual_columns = since(18);
/// Renaming a trigger that a partition has from its parent raises 0A000 rather than XX000.
inline constexpr Versions cloned_trigger_renames_unsupported = since(18);

}  // namespace pgwisp::changes
