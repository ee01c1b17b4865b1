#include "sql/exec/footprint/type_traits.h"

#include "catalog/transaction.h"
#include "types/postgres/facts.h"

namespace pgwisp {

StorageTraits storage_traits(const catalog::Transaction& catalog, Oid type) {
  const Type& base = catalog.base_type(type);
  if (const auto* facts = postgres::find_type(base.oid))
    return {facts->length, facts->by_value, facts->alignment, facts->storage};
  if (const auto* made = catalog.objects().find<catalog::UserType>(base.oid); made != nullptr && made->base)
    return {base.length, made->base->by_value, made->base->alignment, made->base->storage};
  const bool has_elements = base.is_array() || base.category == TypeCategory::range;
  const bool is_wide = has_elements ? storage_traits(catalog, base.element).alignment == 'd'
                                    : base.kind == TypeKind::composite || base.length == 8;
  const char alignment = is_wide ? 'd' : base.length == 1 ? 'c' : base.length == 2 ? 's' : 'i';
  const bool is_word = base.length == 1 || base.length == 2 || base.length == 4 || base.length == 8;
  // An extension's types that have no binary format, such as the keys of indexes, are compressed only if they are
  // bytes.
  const bool is_plain = !base.extension.empty() && base.ops->send == nullptr && base.ops->representation != oid::bytea;
  const bool is_never_compressed = base.extension == "vector" && !base.is_array();
  return {base.length, is_word, alignment, base.length != -1 || is_plain ? 'p' : is_never_compressed ? 'e' : 'x'};
}

}  // namespace pgwisp
