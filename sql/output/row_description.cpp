#include "conversion/encoding.h"
#include "protocol/backend.h"
#include "sql/context/client_channel.h"
#include "sql/context/statement_context.h"
#include "sql/output/row_writer.h"

namespace pgwisp {

std::int16_t format_of_column(std::span<const std::int16_t> formats, std::size_t column) {
  if (formats.empty()) return 0;
  return formats[formats.size() == 1 ? 0 : column];
}

void write_row_description(std::span<const ResultColumn> columns, std::span<const std::int16_t> formats,
                           StatementContext& context) {
  const Encoding* encoding = context.formats().client_encoding;
  Buffer body;
  body.append_big_endian(static_cast<std::int16_t>(columns.size()));
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const ResultColumn& column = columns[index];
    const Type* type = &context.type(column.type.oid);
    std::int32_t typmod = column.type.typmod;
    for (; type->kind == TypeKind::domain; type = &context.type(type->element)) typmod = type->base_typmod;
    (encoding == nullptr ? Encoding::utf8() : *encoding).encode(column.name, body);
    body.append('\0');
    body.append_big_endian(column.origin_table);
    body.append_big_endian(static_cast<std::int16_t>(column.origin_column));
    body.append_big_endian(type->oid);
    body.append_big_endian(type->length);
    body.append_big_endian(typmod);
    body.append_big_endian(format_of_column(formats, index));
  }
  protocol::write_message(context.client().output(), protocol::Backend::row_description, body.view());
}

}  // namespace pgwisp
