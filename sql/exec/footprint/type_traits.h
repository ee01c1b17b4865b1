#pragma once

#include "types/type.h"

namespace pgwisp {

namespace catalog {
class Transaction;
}

/// How PostgreSQL would store a type's values, as `pg_type` and `pg_attribute` report it.
struct StorageTraits {
  std::int16_t length = -1;
  bool by_value = false;
  char alignment = 'i';
  char storage = 'p';
};

StorageTraits storage_traits(const catalog::Transaction& catalog, Oid type);

}  // namespace pgwisp
