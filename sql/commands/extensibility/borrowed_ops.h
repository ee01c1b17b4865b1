#pragma once

#include "catalog/objects/user_type.h"

namespace pgwisp::ddl {

/// The operations of a user's base type: its lender's, less those that it has no function for. They last as long as the
/// process, since indexes and domains point at them.
const TypeOps& borrowed_ops(const catalog::BaseType& base);

}  // namespace pgwisp::ddl
