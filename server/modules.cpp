#include "server/modules.h"

#include "types/extension.h"

// Each line both declares and lists what one folder defines.
// clang-format off
#define PGWISP_FAMILIES(EACH) \
  EACH(number_family) \
  EACH(text_family) \
  EACH(time_family) \
  EACH(container_family) \
  EACH(json_family) \
  EACH(search_family) \
  EACH(network_family) \
  EACH(geometry_family) \
  EACH(uuid_family) \
  EACH(xml_family) \
  EACH(hashing_family) \
  EACH(support_family) \
  EACH(snapshot_family) \
  EACH(executor_family) \
  EACH(session_family) \
  EACH(command_family) \
  EACH(configured_search_family) \
  EACH(system_family)

#define PGWISP_EXTENSIONS(EACH) \
  EACH(bloom_extension) \
  EACH(btree_gin_extension) \
  EACH(btree_gist_extension) \
  EACH(citext_extension) \
  EACH(cube_extension) \
  EACH(dblink_extension) \
  EACH(earthdistance_extension) \
  EACH(file_fdw_extension) \
  EACH(fuzzystrmatch_extension) \
  EACH(hstore_extension) \
  EACH(intarray_extension) \
  EACH(isn_extension) \
  EACH(lo_extension) \
  EACH(ltree_extension) \
  EACH(moddatetime_extension) \
  EACH(pg_stat_statements_extension) \
  EACH(pg_trgm_extension) \
  EACH(pgcrypto_extension) \
  EACH(pgstattuple_extension) \
  EACH(plpgsql_extension) \
  EACH(postgres_fdw_extension) \
  EACH(tablefunc_extension) \
  EACH(tsm_system_rows_extension) \
  EACH(unaccent_extension) \
  EACH(uuid_ossp_extension) \
  EACH(vector_extension)
// clang-format on

#define PGWISP_DECLARE_FAMILY(name) Family name();
#define PGWISP_DECLARE_EXTENSION(name) extern const ExtensionDescriptor name;
#define PGWISP_LIST_FAMILY(name) name(),
#define PGWISP_LIST_EXTENSION(name) &(name),

namespace pgwisp {

PGWISP_FAMILIES(PGWISP_DECLARE_FAMILY)
PGWISP_EXTENSIONS(PGWISP_DECLARE_EXTENSION)

registry::Assembly all_modules() {
  return {.families = {PGWISP_FAMILIES(PGWISP_LIST_FAMILY)}, .extensions = {PGWISP_EXTENSIONS(PGWISP_LIST_EXTENSION)}};
}

}  // namespace pgwisp
