#pragma once

#include <span>

#include "catalog/objects/object.h"
#include "sql/system/system_table.h"

/// The system tables that each file of `tables/`, `information_schema/` and `absent/` defines.
namespace pgwisp::system_tables {

using Group = std::span<const SystemTable>;

using catalog::default_tablespace;
using catalog::global_tablespace;

extern const Group relations, constraints, types, routines, access_methods, objects, cluster, triggers, absent_features;
extern const Group extension_tables;
extern const Group idle_views, unreadable_tables;
extern const Group value_statistics;
extern const Group statement_history;
extern const Group large_object_tables;
extern const Group text_search_tables;
extern const Group rules_and_policies;
extern const Group relation_views, activity_views, statistics_views;
extern const Group foreign_data, publications, role_dependencies, standard_foreign_data;
extern const Group standard_relations, standard_constraints, standard_objects, standard_privileges, standard_types,
    standard_usage;

}  // namespace pgwisp::system_tables
