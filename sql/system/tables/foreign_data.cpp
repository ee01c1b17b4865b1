#include "catalog/objects/foreign_data.h"
#include "catalog/privileges.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"

namespace pgwisp::system_tables {
namespace {

void pg_foreign_data_wrapper(SystemRows& rows) {
  for (const auto* wrapper : rows.objects<catalog::ForeignDataWrapper>()) {
    rows.add({{"oid", wrapper->oid},
              {"fdwname", wrapper->name},
              {"fdwowner", wrapper->owner},
              {"fdwhandler", wrapper->handler},
              {"fdwvalidator", wrapper->validator},
              {"fdwacl", wrapper->acl},
              {"fdwoptions", wrapper->options}});
  }
}

void pg_foreign_server(SystemRows& rows) {
  for (const auto* server : rows.objects<catalog::ForeignServer>()) {
    rows.add({{"oid", server->oid},
              {"srvname", server->name},
              {"srvowner", server->owner},
              {"srvfdw", server->wrapper},
              {"srvtype", server->type},
              {"srvversion", server->version},
              {"srvacl", server->acl},
              {"srvoptions", server->options}});
  }
}

void pg_user_mapping(SystemRows& rows) {
  for (const auto* mapping : rows.objects<catalog::UserMapping>()) {
    rows.add({{"oid", mapping->oid},
              {"umuser", mapping->user},
              {"umserver", mapping->server},
              {"umoptions", mapping->options}});
  }
}

/// Options may hold passwords, so they are shown only to those whom they are for.
void pg_user_mappings(SystemRows& rows) {
  const catalog::Transaction& catalog = rows.catalog();
  const Oid reader = catalog.role();
  for (const auto* mapping : rows.objects<catalog::UserMapping>()) {
    const auto& server = catalog.get<catalog::ForeignServer>(mapping->server);
    const bool is_public = mapping->user == catalog::public_role;
    const bool owns_server = has_privileges_of(catalog, reader, server.owner);
    const bool may_use = owns_server || held_privileges(catalog, reader, server) != 0;
    const bool is_shown =
        is_superuser(catalog, reader) || (is_public ? owns_server : mapping->user == reader && may_use);
    rows.add({{"umid", mapping->oid},
              {"srvid", server.oid},
              {"srvname", server.name},
              {"umuser", mapping->user},
              {"usename", is_public ? "public" : rows.role_name(mapping->user)},
              {"umoptions", Cell::when(is_shown, mapping->options)}});
  }
}

void pg_foreign_table(SystemRows& rows) {
  if (!rows.catalog().objects().may_have(catalog::ObjectKind::foreign_server)) return;
  for (const catalog::Relation* table : rows.user_relations("ftrelid")) {
    if (table->foreign_server != oid::none)
      rows.add({{"ftrelid", table->oid}, {"ftserver", table->foreign_server}, {"ftoptions", table->foreign_options}});
  }
}

constexpr SystemTable foreign_data_tables[] = {
    {2328, "pg_foreign_data_wrapper", 10076, 10075,
     "oid oid, fdwname name, fdwowner oid, fdwhandler oid, fdwvalidator oid, fdwacl _aclitem?, fdwoptions _text?",
     pg_foreign_data_wrapper},
    {1417, "pg_foreign_server", 10078, 10077,
     "oid oid, srvname name, srvowner oid, srvfdw oid, srvtype text?, srvversion text?, srvacl _aclitem?, "
     "srvoptions _text?",
     pg_foreign_server},
    {1418, "pg_user_mapping", 10080, 10079, "oid oid, umuser oid, umserver oid, umoptions _text?", pg_user_mapping},
    {12327, "pg_user_mappings", 12329, 12328,
     "umid oid, srvid oid, srvname name, umuser oid, usename name, umoptions _text", pg_user_mappings},
    {3118, "pg_foreign_table", 10082, 10081, "*ftrelid oid, ftserver oid, ftoptions _text?", pg_foreign_table},
};

}  // namespace

constinit const Group foreign_data = foreign_data_tables;

}  // namespace pgwisp::system_tables
