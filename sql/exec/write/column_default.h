#pragma once

#include "catalog/transaction.h"

namespace pgwisp {

/// The column's own default, or else its domain's; null if there is neither.
inline bound::ExprPtr default_of(const catalog::Column& column, const catalog::Transaction& catalog) {
  if (column.default_value != nullptr) return column.default_value;
  const auto* domain = catalog.find<catalog::UserType>(column.type.oid);
  return domain != nullptr ? domain->default_value : nullptr;
}

}  // namespace pgwisp
