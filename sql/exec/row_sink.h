#pragma once

#include <span>

#include "types/datum.h"

namespace pgwisp {

struct Plan;

/// Where the rows of a query go: the wire, COPY, a new table or a store.
class RowSink {
 public:
  /// Each row has at least the result's columns, in order, and is valid during the call only.
  virtual void accept(std::span<const Datum* const> rows) = 0;
  /// Where the rows of a rule's action go, which are no part of the statement's result; null if nobody wants them.
  virtual RowSink* open_side_result(const Plan&) { return nullptr; }

 protected:
  ~RowSink() = default;
};

}  // namespace pgwisp
