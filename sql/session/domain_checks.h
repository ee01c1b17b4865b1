#pragma once

#include <map>
#include <memory>

#include "types/type.h"

namespace pgwisp {

class StatementContext;

/// Tests values against the constraints of domains, which it plans once for each version of the catalog.
class DomainChecks {
 public:
  /// Raises 23502 or 23514.
  void check(const Type& domain, Datum value, StatementContext& context);

 private:
  struct Constraints;

  std::shared_ptr<const Constraints> constraints_of(Oid domain, StatementContext& context);

  std::uint64_t catalog_version_ = 0;
  std::map<Oid, std::shared_ptr<const Constraints>> planned_;
};

}  // namespace pgwisp
