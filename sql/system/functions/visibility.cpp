#include "catalog/kinds/kind.h"
#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/system/functions/modules.h"
#include "types/define.h"

/// The functions that tell whether the session reaches an object by its bare name.
namespace pgwisp {
namespace {

using catalog::Relation;

template <class T>
std::optional<bool> is_visible(CallFrame& frame, Oid oid) {
  const T* object = statement_context(frame).catalog().find<T>(oid);
  return object != nullptr ? std::optional(catalog::is_visible(statement_context(frame).catalog(), *object))
                           : std::nullopt;
}

std::optional<bool> is_type_visible(CallFrame& frame, Oid oid) {
  const Type* type = statement_context(frame).catalog().find_type(oid);
  return type != nullptr ? std::optional(deparse::is_visible(statement_context(frame).catalog(), *type)) : std::nullopt;
}

bool is_others_temporary_schema(CallFrame& frame, Oid oid) {
  const auto* schema = statement_context(frame).catalog().find<catalog::Schema>(oid);
  return schema != nullptr && schema->is_temporary && oid != statement_context(frame).catalog().temporary_schema();
}

constexpr auto visibility_functions =
    builtins(function<is_visible<Relation>>("pg_table_is_visible").stable(),
             function<is_visible<catalog::Routine>>("pg_function_is_visible").stable(),
             function<is_visible<catalog::Operator>>("pg_operator_is_visible").stable(),
             function<is_visible<catalog::CollationDefinition>>("pg_collation_is_visible").stable(),
             function<is_type_visible>("pg_type_is_visible").stable(),
             function<is_visible<catalog::OperatorClass>>("pg_opclass_is_visible").stable(),
             function<is_visible<catalog::OperatorFamily>>("pg_opfamily_is_visible").stable(),
             function<is_others_temporary_schema>("pg_is_other_temp_schema").stable());

}  // namespace

constinit const Module visibility_module{.functions = visibility_functions};

}  // namespace pgwisp
