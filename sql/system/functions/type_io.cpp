#include <algorithm>
#include <deque>
#include <vector>

#include "base/buffer.h"
#include "base/sql_error.h"
#include "sql/exec/footprint/type_traits.h"
#include "sql/system/functions/modules.h"
#include "types/call_frame.h"
#include "types/families.h"
#include "types/value_io.h"

/// The four I/O functions of each type, such as `int4in` and `float8send`, which `pg_type` refers to.
namespace pgwisp {
namespace {

Datum call_input(CallFrame& frame) {
  if (std::ranges::any_of(frame.arguments(), &Datum::is_null)) return Datum::null();
  if (frame.result_type().kind == TypeKind::pseudo) throw not_supported("calling the input function of a pseudo-type");
  const auto typmod = frame.arity() == 3 ? static_cast<std::int32_t>(frame[2].integer()) : -1;
  if (typmod != -1) throw not_supported("calling an input function with a type modifier");
  return ValueIo(frame.context(), frame.arena(), frame.result_type().oid).input(frame[0].bytes());
}

Datum call_output(CallFrame& frame) {
  if (frame[0].is_null()) return Datum::null();
  return Datum::of_bytes(ValueIo(frame.context(), frame.arena(), frame.argument_type(0).oid).text(frame[0]));
}

/// SQL cannot make the value of type `internal` that it takes.
Datum call_receive(CallFrame&) { throw not_supported("calling a type's receive function"); }

Datum call_send(CallFrame& frame) {
  if (frame[0].is_null()) return Datum::null();
  Buffer bytes;
  ValueIo(frame.context(), frame.arena(), frame.argument_type(0).oid).send(bytes, frame[0]);
  return Datum::of_bytes(frame.arena().copy(bytes.view()));
}

constexpr Oid input_parameters[] = {oid::cstring, oid::oid, oid::int4};
constexpr Oid receive_parameters[] = {oid::internal, oid::oid, oid::int4};

/// The functions that serve a whole kind of types.
struct SharedFunctions {
  std::string_view stem;
  Oid type;
  std::size_t reader_arity;
};
constexpr SharedFunctions shared_functions[] = {
    {"array_", oid::anyarray, 3}, {"enum_", oid::anyenum, 2}, {"range_", oid::anyrange, 3}, {"domain_", oid::any, 3}};

class IoFunctions {
 public:
  IoFunctions() {
    for (const Family family :
         {number_family(), text_family(), time_family(), container_family(), json_family(), identifier_family()}) {
      for (const Module* module : family) add_types_of(*module);
    }
    add_types_of(object_identifier_module);
    add_types_of(acl_module);
    for (const SharedFunctions& shared : shared_functions) {
      add_readers(shared.stem, shared.type, shared.reader_arity, true);
      if (shared.type != oid::any) add_writers(shared.stem, shared.type, true);
    }
    module_.functions = functions_;
  }

  const Module& module() const { return module_; }

 private:
  void add_types_of(const Module& module) {
    for (const Type& type : module.types) {
      const bool is_shared = type.kind == TypeKind::range || type.name.starts_with('_') || type.oid == oid::refcursor;
      if (is_shared || !type.extension.empty()) continue;
      const std::string stem = io_function_stem(type);
      const bool takes_modifier = type.ops->parse_modifier != nullptr || type.oid == oid::record;
      add_readers(stem, type.oid, takes_modifier ? 3 : 1, type.ops->receive != nullptr);
      add_writers(stem, type.oid, type.ops->send != nullptr);
    }
  }

  void add_readers(std::string_view stem, Oid type, std::size_t arity, bool has_binary) {
    add(stem, "in", type, std::span(input_parameters, arity), call_input);
    if (has_binary) add(stem, "recv", type, std::span(receive_parameters, arity), call_receive);
  }

  /// The builtins keep the address of `type`.
  void add_writers(std::string_view stem, const Oid& type, bool has_binary) {
    add(stem, "out", oid::cstring, {&type, 1}, call_output);
    if (has_binary) add(stem, "send", oid::bytea, {&type, 1}, call_send);
  }

  void add(std::string_view stem, std::string_view suffix, Oid result, std::span<const Oid> parameters,
           Datum (*call)(CallFrame&)) {
    functions_.push_back({.name = names_.emplace_back(stem).append(suffix),
                          .result = result,
                          .parameters = parameters,
                          .volatility = Volatility::stable,
                          .call = call});
  }

  std::deque<std::string> names_;
  std::vector<Builtin> functions_;
  Module module_;
};

}  // namespace

const Module& io_function_module() {
  static const IoFunctions functions;
  return functions.module();
}

}  // namespace pgwisp
