#include "types/json/versioned_text.h"

#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "conversion/encoding.h"
#include "types/call_context.h"
#include "types/text/strings.h"

namespace pgwisp {
namespace {

constexpr char format_version = 1;

}  // namespace

Datum receive_versioned_text(ByteReader& in, const Io& io) {
  const auto version = in.read<std::uint8_t>();
  if (version != format_version)
    throw SqlError(SqlState::internal_error, "unsupported {} version number {}", io.type.name, version);
  return receive_string(in, io);
}

void send_versioned_text(Buffer& out, Datum value, const Io& io) {
  out.append(format_version);
  const std::size_t start = out.size();
  io.type.ops->output(out, value, io);
  if (const Encoding* encoding = io.context.formats().client_encoding) encoding->encode_tail(out, start);
}

}  // namespace pgwisp
