#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "sql/exec/plan.h"
#include "sql/exec/row_sink.h"

namespace pgwisp {

class ClientChannel;

/// `formats` is as in Bind: empty for all text, one code for all, or one each.
std::int16_t format_of_column(std::span<const std::int16_t> formats, std::size_t column);

/// Appends a RowDescription.
void write_row_description(std::span<const ResultColumn> columns, std::span<const std::int16_t> formats,
                           StatementContext& context);

/// A sink that frames DataRows in the client's send buffer, and flushes it as it fills. After an error
/// the buffer holds whole messages only. It lives in `arena`.
RowSink& make_data_row_writer(std::span<const ResultColumn> columns, std::span<const std::int16_t> formats,
                              StatementContext& context, Arena& arena);

/// The same where there is no statement.
RowSink& make_data_row_writer(std::span<const ResultColumn> columns, std::span<const std::int16_t> formats,
                              ClientChannel& client, CallContext& context, Arena& arena);

/// The same for the rows of binary COPY, without its header and trailer.
RowSink& make_binary_copy_writer(std::span<const ResultColumn> columns, StatementContext& context, Arena& arena);

}  // namespace pgwisp
