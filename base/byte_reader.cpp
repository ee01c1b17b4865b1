#include "base/byte_reader.h"

#include "base/sql_error.h"

namespace pgwisp {

void ByteReader::fail(std::string_view message) { throw SqlError(SqlState::protocol_violation, "{}", message); }

}  // namespace pgwisp
