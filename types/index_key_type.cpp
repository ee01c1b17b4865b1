#include "types/index_key_type.h"

#include "base/sql_error.h"

namespace pgwisp {
namespace {

Datum refuse_key_input(std::string_view, const Io& io) {
  throw SqlError(SqlState::feature_not_supported, "cannot accept a value of type {}", io.type.name);
}

void refuse_key_output(Buffer&, Datum, const Io& io) {
  throw SqlError(SqlState::feature_not_supported, "cannot display a value of type {}", io.type.name);
}

}  // namespace

constinit const TypeOps index_key_ops{
    .representation = oid::any, .input = refuse_key_input, .output = refuse_key_output};
constinit const TypeOps bytes_key_ops{
    .representation = oid::bytea, .input = refuse_key_input, .output = refuse_key_output};

}  // namespace pgwisp
