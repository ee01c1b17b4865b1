#pragma once

#include <cstdint>

#include "types/oid.h"

/// The table of the kinds of objects. A row is a kind's name and the OID of the system table that lists it.
/// It makes an enumerator of each enum below, and names the two descriptions that the kind must have:
/// `catalog::kind_NAME` (kind.h) and `ddl::commands_for_NAME` (sql/commands/kinds/kind_commands.h).
#define PGWISP_OBJECT_KINDS(ROW)  \
  ROW(schema, 2615)               \
  ROW(extension, 3079)            \
  ROW(collation, 3456)            \
  ROW(type, 1247)                 \
  ROW(routine, 1255)              \
  ROW(operator_, 2617)            \
  ROW(cast, 2605)                 \
  ROW(operator_class, 2616)       \
  ROW(operator_family, 2753)      \
  ROW(family_operator, 2602)      \
  ROW(family_function, 2603)      \
  ROW(language, 2612)             \
  ROW(access_method, 2601)        \
  ROW(foreign_data_wrapper, 2328) \
  ROW(foreign_server, 1417)       \
  ROW(user_mapping, 1418)         \
  ROW(publication, 6104)          \
  ROW(published_table, 6106)      \
  ROW(published_schema, 6237)     \
  ROW(text_parser, 3601)          \
  ROW(text_template, 3764)        \
  ROW(text_dictionary, 3600)      \
  ROW(text_configuration, 3602)   \
  ROW(event_trigger, 3466)        \
  ROW(tablespace, 1213)           \
  ROW(parameter_acl, 6243)        \
  ROW(statistics, 3381)           \
  ROW(large_object, 2613)         \
  ROW(relation, 1259)             \
  ROW(default_privileges, 826)    \
  ROW(amendment, 0)               \
  ROW(role, 1260)                 \
  ROW(database, 1262)             \
  ROW(column_default, 2604)       \
  ROW(constraint, 2606)           \
  ROW(trigger, 2620)              \
  ROW(policy, 3256)               \
  ROW(rule, 2618)

namespace pgwisp::catalog {

// NOLINTBEGIN(bugprone-macro-parentheses): these make enumerators
#define PGWISP_KIND(name, table) name,
#define PGWISP_CLASS(name, table) name = table,
#define PGWISP_EACH_KIND(name, table) ObjectKind::name,
#define PGWISP_EACH_CLASS(name, table) ObjectClass::name,
// NOLINTEND(bugprone-macro-parentheses)

/// A row's place in the table. Each kind has its own names.
enum class ObjectKind : std::uint8_t { PGWISP_OBJECT_KINDS(PGWISP_KIND) };
/// The same kinds as clients see them, in `pg_depend.classid` and the like.
enum class ObjectClass : Oid { PGWISP_OBJECT_KINDS(PGWISP_CLASS) };

inline constexpr ObjectKind object_kinds[] = {PGWISP_OBJECT_KINDS(PGWISP_EACH_KIND)};
inline constexpr ObjectClass object_classes[] = {PGWISP_OBJECT_KINDS(PGWISP_EACH_CLASS)};

#undef PGWISP_KIND
#undef PGWISP_CLASS
#undef PGWISP_EACH_KIND
#undef PGWISP_EACH_CLASS

constexpr ObjectClass class_of(ObjectKind kind) { return object_classes[static_cast<std::size_t>(kind)]; }

}  // namespace pgwisp::catalog
