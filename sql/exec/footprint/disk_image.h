#pragma once

#include <string>

#include "types/datum.h"
#include "types/oid.h"

namespace pgwisp {

class StatementContext;

/// Bytes that are as many as PostgreSQL stores for the value, less the header with its length, and that compress about
/// as well. The value is not NULL.
std::string disk_image(StatementContext& context, Oid type, Datum value);

/// The first offset from this one on that has the alignment, which is given as in `pg_type.typalign`.
constexpr std::size_t aligned_offset(std::size_t offset, char alignment) {
  const std::size_t step = alignment == 'd' ? 8 : alignment == 'i' ? 4 : alignment == 's' ? 2 : 1;
  return (offset + step - 1) / step * step;
}

}  // namespace pgwisp
