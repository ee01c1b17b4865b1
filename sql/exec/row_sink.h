#pragma once

#include <span>

#include "types/datum.h"

namespace pgwisp {

/// Where the rows of a query go: the wire, COPY, a new table or a store.
class RowSink {
 public:
  /// Each row has at least the result's columns, in order, and is valid during the call only.
  virtual void accept(std::span<const Datum* const> rows) = 0;

 protected:
  ~RowSink() = default;
};

}  // namespace pgwisp
