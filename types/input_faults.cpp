#include "types/input_faults.h"

#include "types/type.h"

namespace pgwisp {

bool is_input_fault(const SqlError& error, const Type& type) {
  if (error.fields().severity != Severity::error || dynamic_cast<const CheckFailure*>(&error) != nullptr) return false;
  switch (error.state()) {
    // What the grammar or a type's modifier refuses in the name of an object counts as the statement's own fault.
    case SqlState::syntax_error:
      return !type.ops->names_objects || error.fields().message.starts_with("invalid type name");
    case SqlState::invalid_parameter_value: return !type.ops->names_objects;
    case SqlState::insufficient_privilege: return false;
    case SqlState::feature_not_supported: return type.oid == oid::record;
    case SqlState::invalid_schema_name:
    case SqlState::program_limit_exceeded:
    case SqlState::too_many_arguments: return true;
    default: break;
  }
  const std::string code = sql_state_code(error.state());
  return code.starts_with("22") || code.starts_with("23") || code.starts_with("42");
}

}  // namespace pgwisp
