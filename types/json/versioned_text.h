#pragma once

#include "types/type.h"

/// The binary format of jsonb and jsonpath: a version byte, and then their text in the client's encoding.
namespace pgwisp {

Datum receive_versioned_text(ByteReader& in, const Io& io);
void send_versioned_text(Buffer& out, Datum value, const Io& io);

}  // namespace pgwisp
