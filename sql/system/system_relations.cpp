#include "sql/system/system_relations.h"

#include <algorithm>
#include <charconv>
#include <deque>
#include <mutex>

#include "catalog/built_in/system_objects.h"
#include "catalog/objects/user_type.h"
#include "catalog/privileges.h"
#include "sql/system/computed_table.h"
#include "sql/system/table_groups.h"
#include "types/registry.h"

namespace pgwisp {
namespace {

using catalog::Object;
using catalog::ObjectKind;
using catalog::UserType;

/// PostgreSQL numbers its views from here, after its tables.
constexpr Oid first_view_oid = 12000;

struct StandardDomain {
  std::string_view name;
  Oid oid;
  bound::ValueType base;
};

/// The array type of each has the OID before it.
constexpr StandardDomain standard_domains[] = {
    {"cardinal_number", 13221, {oid::int4}},
    {"character_data", 13224, {oid::varchar, -1, oid::c_collation}},
    {"sql_identifier", 13226, {oid::name, -1, oid::c_collation}},
    {"time_stamp", 13232, {oid::timestamptz, 2}},
    {"yes_or_no", 13234, {oid::varchar, 3 + 4, oid::c_collation}},
};

const std::vector<std::shared_ptr<const UserType>>& domain_types() {
  static const auto types = [] {
    std::vector<std::shared_ptr<const UserType>> made;
    for (const StandardDomain& standard : standard_domains) {
      const Type& base = *registry::find_type(standard.base.oid);
      auto domain = std::make_shared<UserType>();
      domain->oid = standard.oid;
      domain->schema = catalog::information_schema;
      domain->name = standard.name;
      domain->type = {.kind = TypeKind::domain,
                      .category = base.category,
                      .length = base.length,
                      .array = standard.oid - 1,
                      .element = base.oid,
                      .base_typmod = standard.base.typmod,
                      .collation = standard.base.collation,
                      .ops = base.ops};
      domain->seal();
      made.push_back(domain);
      made.push_back(catalog::make_array_type(*domain, "_" + domain->name));
    }
    return made;
  }();
  return types;
}

/// A column of a type that the registry lacks shows as text.
bound::ValueType column_type(std::string_view name) {
  const auto* domain = std::ranges::find(standard_domains, name, &StandardDomain::name);
  if (domain != std::end(standard_domains)) return {domain->oid, -1, domain->base.collation};
  constexpr Oid statistic_array = 10028;
  if (name == "_pg_statistic") return {statistic_array};
  const Type* type = registry::find_type(name);
  if (type == nullptr) type = registry::find_type(oid::text);
  return {type->oid, -1, type->collation != oid::none ? oid::c_collation : oid::none};
}

/// Takes a mark such as " since 16" off the end of a column's text.
void take_version(std::string_view& text, std::string_view mark, std::uint8_t& version) {
  const std::size_t place = text.find(mark);
  if (place == std::string_view::npos) return;
  std::from_chars(text.data() + place + mark.size(), text.data() + text.size(), version);
  text = text.substr(0, place);
}

void add_column(std::string_view text, catalog::Relation& relation, std::vector<int>& keys) {
  if (text.starts_with('*')) {
    text.remove_prefix(1);
    keys.push_back(relation.column_count() + 1);
  }
  const bool nullable = text.ends_with('?');
  text.remove_suffix(nullable ? 1 : 0);
  const std::size_t blank = text.find(' ');
  const std::string_view type = text.substr(blank + 1);
  relation.columns.push_back({.name = std::string(text.substr(0, blank)),
                              .type = column_type(type),
                              .dimensions = type.starts_with('_') ? 1 : 0,
                              .not_null = !nullable && relation.kind == catalog::RelationKind::table});
}

Oid schema_of(const SystemTable& table) {
  return table.oid > catalog::information_schema ? catalog::information_schema : catalog::system_schema;
}

struct SystemRelation {
  const SystemTable& table;
  std::shared_ptr<const catalog::Relation> relation;
  std::shared_ptr<const UserType> row_type;
  std::shared_ptr<const UserType> array_type;
  std::unique_ptr<const ComputedTable> rows;
};

SystemRelation describe(const SystemTable& table) {
  auto relation = std::make_shared<catalog::Relation>();
  relation->oid = table.oid;
  relation->schema = schema_of(table);
  relation->name = table.name;
  const bool is_table = table.oid < first_view_oid || table.name.starts_with("sql_");
  relation->kind = is_table ? catalog::RelationKind::table : catalog::RelationKind::view;
  relation->row_type = table.row_type;
  relation->replica_identity = 'n';
  const bool has_passwords = table.name == "pg_authid" || table.name == "pg_shadow" || table.name == "pg_user_mapping";
  const bool has_values =
      table.name == "pg_statistic" || table.name == "pg_statistic_ext_data" || table.name == "pg_largeobject";
  if (has_passwords || has_values)
    relation->acl = {{relation->owner, relation->owner, catalog::all_privileges(*relation)}};
  std::vector<int> keys;
  ComputedTable::AbsentColumns absent;
  for (std::string_view rest = table.columns; !rest.empty();) {
    std::string_view column = rest.substr(0, rest.find(", "));
    rest.remove_prefix(std::min(rest.size(), column.size() + 2));
    Versions versions;
    take_version(column, " until ", versions.until);
    take_version(column, " since ", versions.since);
    if (versions.apply()) {
      add_column(column, *relation, keys);
    } else {
      absent.emplace_back(column.substr(0, column.find(' ')).substr(column.starts_with('*') ? 1 : 0), versions);
    }
  }
  std::erase_if(absent, [&](const auto& column) { return relation->find_column(column.first) != 0; });
  auto rows = std::make_unique<const ComputedTable>(table, *relation, std::move(keys), std::move(absent));
  relation->virtual_table = rows.get();
  const auto row_type = catalog::make_row_type(relation, table.array_type);
  return {table, relation, row_type, catalog::make_array_type(*row_type, "_" + relation->name), std::move(rows)};
}

/// Finds system tables by name and by any of their OIDs.
class Directory {
 public:
  struct Entry {
    explicit Entry(const SystemTable& which) : table(which) {}

    const SystemRelation& described() {
      std::call_once(once, [this] { description.emplace(describe(table)); });
      return *description;
    }

    const SystemTable& table;
    std::once_flag once;
    std::optional<SystemRelation> description;
  };

  static Directory& instance() {
    static Directory directory;
    return directory;
  }

  std::deque<Entry>& entries() { return entries_; }
  Entry* find(Oid oid) const { return find_in(by_oid_, oid); }
  Entry* find(Oid schema, std::string_view name) const {
    Entry* entry = find_in(by_name_, name);
    return entry != nullptr && schema_of(entry->table) == schema ? entry : nullptr;
  }

 private:
  template <class Key>
  using Index = std::vector<std::pair<Key, Entry*>>;

  Directory() {
    using namespace system_tables;
    for (const Group group : {relations,
                              constraints,
                              types,
                              routines,
                              access_methods,
                              objects,
                              extension_tables,
                              cluster,
                              triggers,
                              absent_features,
                              relation_views,
                              activity_views,
                              statistics_views,
                              idle_views,
                              unreadable_tables,
                              value_statistics,
                              statement_history,
                              large_object_tables,
                              text_search_tables,
                              rules_and_policies,
                              standard_relations,
                              standard_constraints,
                              standard_objects,
                              standard_privileges,
                              standard_types,
                              standard_usage,
                              foreign_data,
                              publications,
                              role_dependencies,
                              standard_foreign_data}) {
      for (const SystemTable& table : group) {
        if (!table.versions.apply()) continue;
        Entry& entry = entries_.emplace_back(table);
        by_name_.emplace_back(table.name, &entry);
        for (const Oid oid : {table.oid, table.row_type, table.array_type}) by_oid_.emplace_back(oid, &entry);
      }
    }
    std::ranges::sort(by_oid_);
    std::ranges::sort(by_name_);
  }

  template <class Key>
  static Entry* find_in(const Index<Key>& index, Key key) {
    const auto found = std::ranges::lower_bound(index, key, {}, &std::pair<Key, Entry*>::first);
    return found != index.end() && found->first == key ? found->second : nullptr;
  }

  std::deque<Entry> entries_;
  Index<Oid> by_oid_;
  Index<std::string_view> by_name_;
};

class SystemRelations final : public catalog::SystemObjects {
 public:
  const Object* find(Oid oid) const override;
  const Object* find(ObjectKind kind, Oid schema, std::string_view name) const override;
  std::vector<const Object*> all(ObjectKind kind) const override;
};

const Object* SystemRelations::find(Oid oid) const {
  if (Directory::Entry* entry = Directory::instance().find(oid)) {
    const SystemRelation& found = entry->described();
    if (oid == found.table.oid) return found.relation.get();
    return oid == found.table.row_type ? found.row_type.get() : found.array_type.get();
  }
  if (oid < catalog::information_schema) return nullptr;
  const auto found = std::ranges::find(domain_types(), oid, &UserType::oid);
  return found != domain_types().end() ? found->get() : nullptr;
}

const Object* SystemRelations::find(ObjectKind kind, Oid schema, std::string_view name) const {
  if (schema != catalog::information_schema && (schema != catalog::system_schema || name.find("pg") > 1)) {
    return nullptr;
  }
  if (kind == ObjectKind::relation) {
    Directory::Entry* entry = Directory::instance().find(schema, name);
    return entry != nullptr ? entry->described().relation.get() : nullptr;
  }
  if (kind != ObjectKind::type) return nullptr;
  // Some views have names like those of arrays.
  const bool is_array = name.starts_with('_') && Directory::instance().find(schema, name) == nullptr;
  if (Directory::Entry* entry = Directory::instance().find(schema, name.substr(is_array ? 1 : 0))) {
    return (is_array ? entry->described().array_type : entry->described().row_type).get();
  }
  const auto found = std::ranges::find(domain_types(), name, &UserType::name);
  return schema == catalog::information_schema && found != domain_types().end() ? found->get() : nullptr;
}

std::vector<const Object*> SystemRelations::all(ObjectKind kind) const {
  std::vector<const Object*> objects;
  for (Directory::Entry& entry : Directory::instance().entries()) {
    if (kind == ObjectKind::relation) objects.push_back(entry.described().relation.get());
    if (kind != ObjectKind::type) continue;
    objects.push_back(entry.described().row_type.get());
    objects.push_back(entry.described().array_type.get());
  }
  if (kind == ObjectKind::type) {
    for (const auto& type : domain_types()) objects.push_back(type.get());
  }
  return objects;
}

}  // namespace

const catalog::SystemObjects& system_relations() {
  static constexpr SystemRelations relations;
  return relations;
}

}  // namespace pgwisp
