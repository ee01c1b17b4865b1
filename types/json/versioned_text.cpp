#include "types/json/versioned_text.h"

#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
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
  Buffer text;
  io.type.ops->output(text, value, io);
  out.append(format_version);
  send_string(out, Datum::of_bytes(text.view()), io);
}

}  // namespace pgwisp
