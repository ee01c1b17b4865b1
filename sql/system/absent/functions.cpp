#include "base/sql_error.h"
#include "sql/system/functions/modules.h"
#include "types/define.h"

/// The functions that ask about kinds of objects of which there can be none. Whoever adds a feature takes
/// its entries out of this file and of tables.cpp.
namespace pgwisp {
namespace {

/// No OID names one.
std::optional<bool> is_absent_object_visible(Oid) { return std::nullopt; }

/// There are only the two built-in tablespaces.
Text tablespace_location(Oid) { return {"", 0}; }

/// `pg_language` names these three, by which psql knows a procedural language.
template <Oid Result, Oid... Parameters>
DatumOf<Result> language_handler(DatumOf<Parameters>...) {
  throw not_supported("calling the handler of a language");
}

constexpr Oid language_handler_type = 2280;

constexpr auto absent_feature_functions =
    builtins(function<is_absent_object_visible>("pg_conversion_is_visible").stable(),
             function<tablespace_location>("pg_tablespace_location").stable(),
             function<language_handler<language_handler_type>>("plpgsql_call_handler").volatile_(),
             function<language_handler<oid::void_type, oid::internal>>("plpgsql_inline_handler").volatile_(),
             function<language_handler<oid::void_type, oid::oid>>("plpgsql_validator").volatile_());

}  // namespace

constinit const Module absent_feature_module{.functions = absent_feature_functions};

}  // namespace pgwisp
