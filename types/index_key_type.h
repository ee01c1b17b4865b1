#pragma once

#include "types/extension.h"

namespace pgwisp {

extern const TypeOps index_key_ops;
/// Of a key that is made of the indexed values' own bytes.
extern const TypeOps bytes_key_ops;

/// What PostgreSQL keeps in an extension's GiST index. The type has no values, and only shows as that of an index's
/// column. It takes two numbers, as `extension_type_oid` counts them.
constexpr Type index_key_type(std::uint16_t number, std::string_view name, std::string_view io_prefix,
                              std::int16_t length = -1, const TypeOps& ops = index_key_ops) {
  return {.oid = extension_type_oid(number),
          .name = name,
          .length = length,
          .array = extension_type_oid(number + 1),
          .ops = &ops,
          .io_prefix = io_prefix};
}

/// An extension's class, for a method whose indexes are not ordered.
constexpr BuiltinClass searched_class(Oid method, std::string_view name, Oid type, Oid stored_type,
                                      const SearchSupport& search, bool is_default = true) {
  return {.oid = oid::none,
          .method = method,
          .name = name,
          .type = type,
          .family = oid::none,
          .is_default = is_default,
          .stored_type = stored_type,
          .search = &search};
}

}  // namespace pgwisp
