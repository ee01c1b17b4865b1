#include "types/registry/io_functions.h"

#include <algorithm>

#include "base/buffer.h"
#include "base/sql_error.h"
#include "types/call_frame.h"
#include "types/postgres/facts.h"
#include "types/value_io.h"

namespace pgwisp::registry {
namespace {

Datum call_input(CallFrame& frame) {
  if (std::ranges::any_of(frame.arguments(), &Datum::is_null)) return Datum::null();
  if (frame.result_type().kind == TypeKind::pseudo) throw not_supported("calling the input function of a pseudo-type");
  const auto typmod = frame.arity() == 3 ? static_cast<std::int32_t>(frame[2].integer()) : -1;
  if (typmod != -1 && frame.result_type().extension.empty())
    throw not_supported("calling an input function with a type modifier");
  return ValueIo(frame.context(), frame.arena(), frame.result_type().oid, typmod).input(frame[0].bytes());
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

constexpr std::pair<std::string_view, Oid> shared_prefixes[] = {{"array_", oid::anyarray},
                                                                {"enum_", oid::anyenum},
                                                                {"range_", oid::anyrange},
                                                                {"multirange_", oid::anymultirange},
                                                                {"domain_", oid::any}};

}  // namespace

std::string_view io_prefix(const Type& type) {
  switch (type.kind) {
    case TypeKind::composite: return "record_";
    case TypeKind::domain: return "domain_";
    case TypeKind::enumeration: return "enum_";
    case TypeKind::multirange: return "multirange_";
    case TypeKind::range: return "range_";
    case TypeKind::base:
    case TypeKind::pseudo: break;
  }
  if (const auto* facts = postgres::find_type(type.oid)) return facts->io_prefix;
  if (!type.io_prefix.empty()) return type.io_prefix;
  return type.is_array() ? "array_" : type.name;
}

std::span<const Builtin> IoFunctions::of(const Type& type) {
  const std::string_view prefix = io_prefix(type);
  // refcursor has the functions of text.
  if (type.category == TypeCategory::range || (prefix == "text" && type.oid != oid::text)) return {};
  groups_.emplace_back();
  const bool is_known = postgres::find_type(type.oid) != nullptr;
  add_all(prefix, type.oid, is_known, type.ops->send != nullptr);
  // An extension's type that takes a modifier is told of it.
  if (!is_known && type.ops->parse_modifier != nullptr) groups_.back().front().parameters = input_parameters;
  return groups_.back();
}

std::span<const Builtin> IoFunctions::shared() {
  groups_.emplace_back();
  for (const auto& [prefix, type] : shared_prefixes) add_all(prefix, type, true, true);
  return groups_.back();
}

/// For one of PostgreSQL's types, just the functions that it has, with as many parameters.
void IoFunctions::add_all(std::string_view prefix, const Oid& type, bool is_known, bool has_binary) {
  const auto add = [&](std::string_view suffix, Oid result, std::span<const Oid> parameters,
                       Datum (*call)(CallFrame&)) {
    const std::string_view name = names_.emplace_back(prefix).append(suffix);
    for (std::size_t arity = 1; arity <= parameters.size(); ++arity) {
      if (is_known && postgres::find_function(name, parameters.first(arity)) == nullptr) continue;
      groups_.back().push_back({.name = name,
                                .result = result,
                                .parameters = parameters.first(arity),
                                .volatility = Volatility::stable,
                                .call = call});
      return;
    }
  };
  add("in", type, input_parameters, call_input);
  add("out", oid::cstring, {&type, 1}, call_output);
  if (!has_binary) return;
  add("recv", type, receive_parameters, call_receive);
  add("send", oid::bytea, {&type, 1}, call_send);
}

}  // namespace pgwisp::registry
