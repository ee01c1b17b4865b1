#include <array>

#include "base/sql_error.h"
#include "types/builtin.h"
#include "types/containers/shared_ops.h"
#include "types/text/strings.h"

namespace pgwisp {
namespace {

constexpr TypeOps unordered_string_ops(Oid type) {
  return {.representation = type,
          .wire_form = WireForm::string,
          .input = input_string,
          .output = output_string,
          .receive = receive_string,
          .send = send_string};
}

constexpr TypeOps unknown_ops = unordered_string_ops(oid::unknown);
constexpr TypeOps cstring_ops = unordered_string_ops(oid::cstring);

void write_nothing(Buffer&, Datum, const Io&) {}

constexpr TypeOps void_ops{.representation = oid::void_type,
                           .wire_form = WireForm::ascii,
                           .input = [](std::string_view, const Io&) { return Datum::of_bytes(""); },
                           .output = write_nothing,
                           .receive = [](ByteReader&, const Io&) { return Datum::of_bytes(""); },
                           .send = write_nothing};

Datum refuse_input(std::string_view, const Io& io) {
  throw SqlError(SqlState::feature_not_supported, "cannot accept a value of type {}", io.type.name);
}

void refuse_output(Buffer&, Datum, const Io& io) {
  throw SqlError(SqlState::feature_not_supported, "cannot display a value of type {}", io.type.name);
}

/// For the types that only ever appear in signatures.
constexpr TypeOps valueless_ops{.representation = oid::any, .input = refuse_input, .output = refuse_output};

constexpr TypeOps command_ops{.representation = oid::any,
                              .input = refuse_input,
                              .output = refuse_output,
                              .receive = [](ByteReader&, const Io& io) { return refuse_input({}, io); },
                              .send = refuse_output};

constexpr Type pseudo_type(Oid type, std::string_view name, std::int16_t length = 4,
                           const TypeOps* ops = &valueless_ops, Oid array = oid::none) {
  return {.oid = type,
          .name = name,
          .sql_name = type == oid::any ? "\"any\"" : "",
          .kind = TypeKind::pseudo,
          .category = type == oid::unknown ? TypeCategory::unknown : TypeCategory::pseudo,
          .length = length,
          .array = array,
          .ops = ops};
}

constexpr std::array types{
    pseudo_type(oid::unknown, "unknown", -2, &unknown_ops),
    pseudo_type(oid::cstring, "cstring", -2, &cstring_ops, oid::cstring_array),
    pseudo_type(oid::void_type, "void", 4, &void_ops),
    pseudo_type(oid::record, "record", -1, &record_ops, oid::record_array),
    pseudo_type(oid::trigger, "trigger"),
    pseudo_type(oid::event_trigger, "event_trigger"),
    pseudo_type(oid::internal, "internal", 8),
    pseudo_type(2280, "language_handler"),
    pseudo_type(oid::fdw_handler, "fdw_handler"),
    pseudo_type(oid::pg_ddl_command, "pg_ddl_command", 8, &command_ops),
    pseudo_type(325, "index_am_handler"),
    pseudo_type(269, "table_am_handler"),
    pseudo_type(3310, "tsm_handler"),
    pseudo_type(oid::any, "any"),
    pseudo_type(oid::anyelement, "anyelement"),
    pseudo_type(oid::anynonarray, "anynonarray"),
    pseudo_type(oid::anyarray, "anyarray", -1, &array_ops),
    pseudo_type(oid::anyenum, "anyenum", 4, &enum_ops),
    pseudo_type(oid::anyrange, "anyrange", -1, &range_ops),
    pseudo_type(oid::anymultirange, "anymultirange", -1, &multirange_ops),
    pseudo_type(oid::anycompatible, "anycompatible"),
    pseudo_type(oid::anycompatiblenonarray, "anycompatiblenonarray"),
    pseudo_type(oid::anycompatiblearray, "anycompatiblearray", -1, &array_ops),
    pseudo_type(oid::anycompatiblerange, "anycompatiblerange", -1, &range_ops),
    pseudo_type(oid::anycompatiblemultirange, "anycompatiblemultirange", -1, &multirange_ops),
};

}  // namespace

extern constinit const Module pseudo_type_module{.types = types};

}  // namespace pgwisp
