#pragma once

#include "catalog/objects/object.h"
#include "types/sql_value.h"

namespace pgwisp {

/// An `aclitem` is held inline: both roles in the first word, and both sets of privileges in the second.
template <>
struct SqlValue<catalog::AclItem> {
  static constexpr Oid type = oid::aclitem;

  static catalog::AclItem from(Datum value) {
    return {.grantee = static_cast<Oid>(value.integer() >> 32),
            .grantor = static_cast<Oid>(value.integer()),
            .privileges = static_cast<catalog::Privileges>(value.second_word()),
            .grant_options = static_cast<catalog::Privileges>(value.second_word() >> 16)};
  }
  static Datum to_datum(const catalog::AclItem& item) {
    return Datum::of_words(static_cast<std::int64_t>(std::uint64_t{item.grantee} << 32 | item.grantor),
                           std::uint32_t{item.grant_options} << 16 | item.privileges);
  }
};

/// In the order of their bits.
inline constexpr std::string_view privilege_names[] = {"INSERT",     "SELECT",  "UPDATE",  "DELETE",       "TRUNCATE",
                                                       "REFERENCES", "TRIGGER", "EXECUTE", "USAGE",        "CREATE",
                                                       "TEMPORARY",  "CONNECT", "SET",     "ALTER SYSTEM", "MAINTAIN"};

}  // namespace pgwisp
