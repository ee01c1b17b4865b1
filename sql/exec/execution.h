#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "sql/exec/row_sink.h"

namespace pgwisp {

class StatementContext;
struct Plan;

/// One run of a plan, which reads with `context.snapshot()`. It lives in `arena` with all its state,
/// and ends when that is reset; the plan, the snapshot and the parameters' bytes must last until then.
class Execution {
 public:
  static Execution& start(const Plan& plan, std::span<const Datum> parameters, StatementContext& context, Arena& arena);

  /// Sends up to `limit` more rows to the sink, or all if that is 0, and returns how many it sent. Fewer
  /// than `limit` means that the run is over. Writes always finish in the first call.
  virtual std::uint64_t run(RowSink& sink, std::uint64_t limit = 0) = 0;
  /// The rows that INSERT, UPDATE, DELETE or MERGE wrote, for the command tag.
  virtual std::uint64_t rows_written() const = 0;

 protected:
  ~Execution() = default;
};

}  // namespace pgwisp
