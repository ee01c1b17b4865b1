#include "catalog/objects/foreign_data.h"

#include "base/sql_error.h"
#include "catalog/transaction.h"

namespace pgwisp::catalog {

const ForeignDataWrapper& wrapper_of(const Transaction& catalog, Oid server) {
  return catalog.get<ForeignDataWrapper>(catalog.get<ForeignServer>(server).wrapper);
}

SqlError no_handler(const Transaction& catalog, Oid server) {
  return {SqlState::object_not_in_prerequisite_state, "foreign-data wrapper \"{}\" has no handler",
          wrapper_of(catalog, server).name};
}

}  // namespace pgwisp::catalog
