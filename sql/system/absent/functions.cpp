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

constexpr auto absent_feature_functions =
    builtins(function<is_absent_object_visible>("pg_conversion_is_visible").stable(),
             function<tablespace_location>("pg_tablespace_location").stable());

}  // namespace

constinit const Module absent_feature_module{.functions = absent_feature_functions};

}  // namespace pgwisp
