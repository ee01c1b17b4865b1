#include "catalog/objects/foreign_data.h"

#include "base/sql_error.h"
#include "catalog/transaction.h"

namespace pgwisp::catalog {

const ForeignDataWrapper& wrapper_of(const Transaction& catalog, Oid server) {
  return catalog.get<ForeignDataWrapper>(catalog.get<ForeignServer>(server).wrapper);
}

SqlError no_handler(const Transaction& catalog, Oid server) {
  const ForeignDataWrapper& wrapper = wrapper_of(catalog, server);
  if (wrapper.handler != oid::none) return not_supported(fmt::format("reaching foreign data through {}", wrapper.name));
  return {SqlState::object_not_in_prerequisite_state, "foreign-data wrapper \"{}\" has no handler", wrapper.name};
}

}  // namespace pgwisp::catalog
