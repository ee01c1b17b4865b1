#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <set>
#include <string>
#include <vector>

#include "types/oid.h"

namespace pgwisp::catalog {
class SystemObjects;
}

/// A file has the OIDs of the process that wrote it, and says what those of them meant that depend on the build.
namespace pgwisp::saved {

/// PostgreSQL's own source fixes all the OIDs below this.
inline constexpr Oid first_unsettled_oid = 6500;

struct BuiltIn {
  /// Its OID in the file.
  std::int64_t number = 0;
  std::string kind;
  std::string extension;
  std::string name;
  /// What tells it from its namesakes: the names of types, of an index method or of a schema.
  std::string detail;
};

/// The OIDs that a file uses.
class UsedOids {
 public:
  /// Returns it.
  Oid note(Oid oid);
  std::vector<BuiltIn> built_ins(const catalog::SystemObjects& system) const;

 private:
  std::set<Oid> noted_;
};

/// From a file's OIDs to this process's. Users' objects keep theirs, unless a built-in type has taken one since.
class OidMap {
 public:
  OidMap() = default;
  /// Throws the name of a built-in that this release lacks. `next_oid` is past all of the file's.
  OidMap(const std::vector<BuiltIn>& built_ins, Oid next_oid, const catalog::SystemObjects& system);

  Oid operator()(Oid oid) const {
    if (oid < first_unsettled_oid) return oid;
    const auto found = changed_.find(oid);
    return found != changed_.end() ? found->second : oid;
  }
  Oid next_oid() const { return next_oid_; }

 private:
  boost::unordered_flat_map<Oid, Oid> changed_;
  Oid next_oid_ = oid::first_user_object;
};

}  // namespace pgwisp::saved
