#pragma once

#include <optional>
#include <string>

#include "catalog/objects/operator.h"
#include "types/oid.h"

/// The names of objects as SQL spells them: quoted where needed, and with their schema where the search path
/// would not find them.
namespace pgwisp {

namespace catalog {
class Transaction;
struct Object;
struct Routine;
}  // namespace catalog
struct Type;

namespace deparse {

/// Whether its bare name finds it.
bool is_visible(const catalog::Transaction& catalog, const Type& type);

/// As `format_type`, and "???" for a missing type. A modifier of -1 is not the same as none: the first gives
/// "bpchar", which means no length, and the second "character". Messages use none.
std::string type_name(const catalog::Transaction& catalog, Oid type, std::optional<std::int32_t> typmod = {});
/// With its schema, unless the grammar has keywords for it.
std::string qualified_type_name(const catalog::Transaction& catalog, Oid type);

/// Of a relation, routine, collation, schema or role.
std::string object_name(const catalog::Transaction& catalog, const catalog::Object& object);
std::string qualified_name(const catalog::Transaction& catalog, const catalog::Object& object);
/// Of the operator that a built-in implements, such as "=" or "OPERATOR(public.=)".
std::string operator_name(const catalog::Transaction& catalog, Oid operator_oid);
/// As `pg_catalog.+`.
std::string qualified_symbol(const catalog::Transaction& catalog, const catalog::Operator& object);
/// As `+(integer,integer)`.
std::string operator_signature(const catalog::Transaction& catalog, const catalog::Operator& object);
/// As `regprocedure`, such as "lpad(text,integer)".
std::string routine_signature(const catalog::Transaction& catalog, const catalog::Routine& routine);

}  // namespace deparse
}  // namespace pgwisp
