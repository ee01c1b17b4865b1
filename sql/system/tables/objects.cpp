#include "catalog/built_in/amendments.h"
#include "catalog/built_in/registry_objects.h"
#include "catalog/built_in/text_search_objects.h"
#include "catalog/kinds/key_dependencies.h"
#include "catalog/privileges.h"
#include "sql/system/descriptions.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"
#include "types/extension.h"
#include "types/index_method.h"
#include "types/registry.h"

/// The table of schemas, and those that say something of objects of any kind.
namespace pgwisp::system_tables {
namespace {

using catalog::Extension;
using catalog::Object;
using catalog::ObjectClass;
using catalog::ObjectKind;

/// The stored objects of this database. With `part`, only the one that is or holds it.
std::vector<const Object*> database_objects(const SystemRows& rows, std::optional<Oid> part) {
  const catalog::Catalog& stored = rows.catalog().objects();
  std::vector<const Object*> objects;
  if (part) {
    const Object* object = stored.find(*part);
    if (object == nullptr) object = stored.find_holder(*part);
    if (object == nullptr) object = catalog::find_amendment(rows.catalog(), *part);
    if (object != nullptr) objects.push_back(object);
    return objects;
  }
  for (const ObjectKind kind : catalog::object_kinds) {
    const std::vector<const Object*> of_kind = stored.all(kind);
    objects.insert(objects.end(), of_kind.begin(), of_kind.end());
  }
  return objects;
}

void pg_namespace(SystemRows& rows) {
  for (const auto* schema : rows.objects<catalog::Schema>("oid")) {
    rows.add({{"oid", schema->oid}, {"nspname", schema->name}, {"nspowner", schema->owner}, {"nspacl", schema->acl}});
  }
}

void add_members(SystemRows& rows, const Extension& extension) {
  const auto add = [&](Cell member_class, Cell member) {
    rows.add({{"classid", member_class},
              {"objid", member},
              {"refclassid", ObjectClass::extension},
              {"refobjid", extension.oid},
              {"deptype", 'e'}});
  };
  for (const ExtensionDescriptor* available : registry::extensions()) {
    if (available->name == extension.name && available->language != oid::none)
      add(ObjectClass::language, available->language);
  }
  for (const IndexMethod& method : index_methods()) {
    if (method.extension == extension.name) add(ObjectClass::access_method, method.oid);
  }
  for (const Type* type : registry::types()) {
    if (type->extension == extension.name && !type->is_array()) add(ObjectClass::type, type->oid);
  }
  for (const Object* member : catalog::extension_objects(extension.name))
    add(class_of(member->object_kind), member->oid);
}

/// The objects whose dependencies may match the key.
std::vector<const Object*> dependent_objects(const SystemRows& rows) {
  const std::optional<Oid> referenced = rows.key_oid("refobjid");
  if (referenced && rows.catalog().objects().find<catalog::Relation>(*referenced) != nullptr) {
    std::vector<const Object*> objects = rows.catalog().objects().dependents(*referenced);
    std::erase_if(objects, [&](const Object* object) { return object->oid == *referenced; });
    objects.push_back(rows.catalog().objects().find(*referenced));
    return objects;
  }
  // An index gives its constraint a dependency on each included column.
  std::vector<const Object*> objects = database_objects(rows, rows.key_oid("objid"));
  const auto* table = rows.key_oid("objid") && !objects.empty() ? objects.front()->as<catalog::Relation>() : nullptr;
  if (table != nullptr) {
    for (const Oid index : table->indexes) objects.push_back(&rows.catalog().relation(index));
  }
  return objects;
}

void pg_depend(SystemRows& rows) {
  for (const Object* object : dependent_objects(rows)) {
    if (object->object_kind == ObjectKind::amendment) continue;
    for (const auto& [dependent, referenced, kind] : catalog::all_dependencies_of(*object, rows.catalog().objects())) {
      rows.add({{"classid", dependent.object_class},
                {"objid", dependent.oid},
                {"objsubid", dependent.column},
                {"refclassid", referenced.object_class},
                {"refobjid", referenced.oid},
                {"refobjsubid", referenced.column},
                {"deptype", kind}});
    }
  }
  if (rows.key_oid("objid") >= oid::first_user_object) return;
  if (const auto referenced = rows.key_oid("refobjid")) {
    if (const auto* extension = rows.catalog().objects().find<Extension>(*referenced)) add_members(rows, *extension);
    return;
  }
  for (const Extension* extension : rows.objects<Extension>()) add_members(rows, *extension);
}

void pg_description(SystemRows& rows) {
  for (const Object* object : database_objects(rows, rows.key_oid("objoid"))) {
    for (const auto& [address, text] : descriptions_of(*object)) {
      rows.add({{"objoid", address.oid},
                {"classoid", address.object_class},
                {"objsubid", address.column},
                {"description", text}});
    }
  }
  for (const catalog::ObjectPtr& object : catalog::text_search_objects()) {
    if (rows.key_oid("objoid").value_or(object->oid) == object->oid && has_built_in_comment(rows.catalog(), *object))
      rows.add(
          {{"objoid", object->oid}, {"classoid", class_of(object->object_kind)}, {"description", object->comment}});
  }
  for (const catalog::LargeObject& object : rows.large_objects("objoid")) {
    if (object.comment.empty()) continue;
    rows.add(
        {{"objoid", object.oid}, {"classoid", catalog::ObjectClass::large_object}, {"description", object.comment}});
  }
}

void pg_default_acl(SystemRows& rows) {
  for (const auto* defaults : rows.objects<catalog::DefaultPrivileges>()) {
    rows.add({{"oid", defaults->oid},
              {"defaclrole", defaults->owner},
              {"defaclnamespace", defaults->schema},
              {"defaclobjtype", defaults->object_type},
              {"defaclacl", defaults->acl.value_or(catalog::Acl())}});
  }
}

/// pg_dump leaves out the grants that are listed here as those of a new database.
void pg_init_privs(SystemRows& rows) {
  using namespace catalog::privilege;
  for (const auto& [schema, owner] : {std::pair(catalog::system_schema, catalog::bootstrap_superuser),
                                      std::pair(catalog::public_schema, catalog::database_owner_role)}) {
    if (rows.catalog().objects().find(schema) == nullptr) continue;
    const catalog::Acl acl{{owner, owner, usage | create}, {catalog::public_role, owner, usage}};
    rows.add({{"objoid", schema}, {"classoid", ObjectClass::schema}, {"privtype", 'i'}, {"initprivs", acl}});
  }
  for (const Extension* extension : rows.objects<Extension>()) {
    for (const auto& [oid, acl] : extension->initial_acls) {
      if (const Object* member = rows.catalog().find(oid))
        rows.add({{"objoid", oid}, {"classoid", class_of(member->object_kind)}, {"privtype", 'e'}, {"initprivs", acl}});
    }
  }
  for (const auto* amendment : rows.objects<catalog::Amendment>()) {
    const auto* table = rows.catalog().find<catalog::Relation>(amendment->subject);
    if (table == nullptr || !amendment->acl) continue;
    rows.add({{"objoid", table->oid},
              {"classoid", ObjectClass::relation},
              {"privtype", 'i'},
              {"initprivs", table->acl.value_or(catalog::default_acl(*table))}});
  }
}

constexpr SystemTable object_tables[] = {
    {2615, "pg_namespace", 10047, 10046, "*oid oid, nspname name, nspowner oid, nspacl _aclitem?", pg_namespace, 5},
    {2608, "pg_depend", 10051, 10050,
     "classid oid, *objid oid, objsubid int4, refclassid oid, *refobjid oid, refobjsubid int4, deptype char", pg_depend,
     500},
    {2609, "pg_description", 10041, 10040, "*objoid oid, classoid oid, objsubid int4, description text", pg_description,
     50},
    {826, "pg_default_acl", 10088, 10087,
     "oid oid, defaclrole oid, defaclnamespace oid, defaclobjtype char, defaclacl _aclitem", pg_default_acl},
    {3394, "pg_init_privs", 10090, 10089, "objoid oid, classoid oid, objsubid int4, privtype char, initprivs _aclitem",
     pg_init_privs, 2},
};

}  // namespace

constinit const Group objects = object_tables;

}  // namespace pgwisp::system_tables
