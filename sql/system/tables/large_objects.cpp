#include "catalog/large_objects.h"

#include <limits>

#include "sql/context/statement_context.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"

namespace pgwisp::system_tables {
namespace {

void pg_largeobject_metadata(SystemRows& rows) {
  for (const catalog::LargeObject& object : rows.large_objects("oid"))
    rows.add({{"oid", object.oid}, {"lomowner", object.owner}, {"lomacl", object.acl}});
}

void pg_largeobject(SystemRows& rows) {
  const std::optional<Oid> key = rows.key_oid("loid");
  catalog::LargeObjects(rows.context().snapshot())
      .for_each_page(
          key.value_or(0), key.value_or(std::numeric_limits<Oid>::max()), [&](const catalog::LargeObjects::Page& page) {
            rows.add({{"loid", page.object}, {"pageno", page.number}, {"data", Datum::of_bytes(page.bytes)}});
          });
}

constexpr SystemTable large_object_table_list[] = {
    {2613, "pg_largeobject", 10025, 10024, "*loid oid, pageno int4, data bytea", pg_largeobject, 100},
    {2995, "pg_largeobject_metadata", 10023, 10022, "*oid oid, lomowner oid, lomacl _aclitem?", pg_largeobject_metadata,
     10},
};

}  // namespace

constinit const Group large_object_tables = large_object_table_list;

}  // namespace pgwisp::system_tables
