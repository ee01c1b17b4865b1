#include "sql/exec/footprint/type_traits.h"

#include <algorithm>

#include "catalog/transaction.h"

namespace pgwisp {
namespace {

bool is_among(Oid type, std::initializer_list<Oid> types) { return std::ranges::count(types, type) != 0; }

char alignment_of(const catalog::Transaction& catalog, const Type& type) {
  if (type.is_array() || type.category == TypeCategory::range) {
    return alignment_of(catalog, catalog.base_type(type.element)) == 'd' ? 'd' : 'i';
  }
  if (type.length == 1 || type.length == -2 || is_among(type.oid, {oid::name, oid::uuid})) return 'c';
  if (type.length == 2 || type.oid == oid::tid) return 's';
  const bool is_wide = is_among(type.oid, {oid::interval, oid::timetz, oid::record, oid::anyarray, oid::anyrange,
                                           oid::anycompatiblearray, oid::anycompatiblerange, oid::anymultirange,
                                           oid::anycompatiblemultirange, oid::txid_snapshot, oid::pg_snapshot});
  return is_wide || type.kind == TypeKind::composite || (type.length == 8 && type.oid != oid::macaddr8) ? 'd' : 'i';
}

char storage_of(const Type& type) {
  if (type.length != -1 || is_among(type.oid, {oid::int2vector, oid::oidvector, oid::tsquery})) return 'p';
  return is_among(type.oid, {oid::numeric, oid::inet, oid::cidr}) ? 'm' : 'x';
}

}  // namespace

StorageTraits storage_traits(const catalog::Transaction& catalog, Oid type) {
  const Type& base = catalog.base_type(type);
  const bool is_word = base.length == 1 || base.length == 2 || base.length == 4 || base.length == 8;
  return {base.length, is_word && base.oid != oid::macaddr8, alignment_of(catalog, base), storage_of(base)};
}

std::string io_function_stem(const Type& type) {
  switch (type.kind) {
    case TypeKind::composite: return "record_";
    case TypeKind::domain: return "domain_";
    case TypeKind::enumeration: return "enum_";
    case TypeKind::range: return "range_";
    default: break;
  }
  if (type.name.starts_with('_')) return "array_";
  if (type.oid == oid::refcursor) return "text";
  if (type.oid == oid::money) return "cash_";
  const bool is_joined = type.oid <= oid::oidvector || type.name.starts_with("reg") ||
                         is_among(type.oid, {oid::float4, oid::float8, oid::unknown, oid::aclitem, oid::bpchar,
                                             oid::varchar, oid::xid8, oid::tsvector, oid::tsquery});
  return std::string(type.name) + (is_joined ? "" : "_");
}

}  // namespace pgwisp
