#pragma once

#include <cstdint>
#include <string_view>

#include "types/datum.h"
#include "types/oid.h"

/// Index methods that do nothing but order rows by their distance from an operand. Here the rows are sorted instead,
/// and the index has tokens, by which any query finds all the rows that it holds.
namespace pgwisp {

class CallContext;

inline constexpr Oid ivfflat_method = 6998;
inline constexpr Oid hnsw_method = 6997;

/// An index of one key that is about to be built.
class DistanceIndex {
 public:
  DistanceIndex(CallContext& session, Oid key_type, std::int32_t key_typmod)
      : context(session), type(key_type), typmod(key_typmod) {}

  /// The value in WITH (...), or else `usual`.
  virtual std::int64_t option(std::string_view name, std::int64_t usual) const = 0;
  /// Whether at least so many rows have a key that is not NULL and that counts.
  virtual bool has_keys(std::int64_t least, bool (*counts)(Datum key)) const = 0;

  CallContext& context;
  const Oid type;
  const std::int32_t typmod;

 protected:
  ~DistanceIndex() = default;
};

struct DistanceSupport {
  /// Of the operator, which takes two values of the class's type.
  std::string_view symbol;
  /// Raises an error if the method would refuse the index.
  void (*check)(const DistanceIndex& index);
};

}  // namespace pgwisp
