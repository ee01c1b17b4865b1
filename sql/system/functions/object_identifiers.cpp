#include <algorithm>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "catalog/objects/text_search.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/system/changes.h"
#include "sql/system/functions/modules.h"
#include "sql/system/object_lookup.h"
#include "types/define_comparisons.h"
#include "types/input_faults.h"
#include "types/registry.h"

/// regclass and its relatives: OIDs that are read and written as the names of their objects.
namespace pgwisp {
namespace {

using catalog::Routine;

/// The value of a text that is a number or a dash, and no name.
std::optional<Datum> unnamed_identifier(std::string_view text, const Io& io) {
  const bool is_operator = io.type.oid == oid::regoper || io.type.oid == oid::regoperator;
  if (text == "-" && !is_operator) return Datum::of_integer(oid::none);
  if (!text.empty() && std::ranges::all_of(text, ascii::is_digit)) return registry::ops_of(oid::oid).input(text, io);
  return std::nullopt;
}

Datum input(std::string_view text, const Io& io) {
  if (const std::optional<Datum> value = unnamed_identifier(text, io)) return *value;
  return Datum::of_integer(read_object_identifier(static_cast<StatementContext&>(io.context), io.type.oid, text));
}

std::optional<std::string> spell_operator(const catalog::Transaction& catalog, Oid kind, Oid oid) {
  const auto* object = catalog.find<catalog::Operator>(oid);
  if (object == nullptr || !catalog.is_installed(*object)) return std::nullopt;
  if (kind == oid::regoperator) return deparse::operator_signature(catalog, *object);
  const bool is_only_one = catalog.find_operators({.name = object->name}) == std::vector{object};
  return is_only_one ? object->name : deparse::qualified_symbol(catalog, *object);
}

std::optional<std::string> spell_routine(const catalog::Transaction& catalog, Oid kind, const Routine& routine) {
  if (catalog.schema_of(routine) == oid::none) return std::nullopt;
  if (kind == oid::regprocedure) return deparse::routine_signature(catalog, routine);
  const std::vector<const Routine*> namesakes = catalog.find_routines({.name = routine.name});
  return namesakes.size() == 1 ? deparse::object_name(catalog, routine) : deparse::qualified_name(catalog, routine);
}

/// Nothing if no object of the kind has this OID.
std::optional<std::string> spell(const catalog::Transaction& catalog, Oid kind, Oid oid) {
  const catalog::Object* object = nullptr;
  switch (kind) {
    case oid::regtype:
      return catalog.find_type(oid) != nullptr ? std::optional(deparse::type_name(catalog, oid)) : std::nullopt;
    case oid::regoper:
    case oid::regoperator: return spell_operator(catalog, kind, oid);
    case oid::regclass: object = catalog.find<catalog::Relation>(oid); break;
    case oid::regnamespace: object = catalog.find<catalog::Schema>(oid); break;
    case oid::regcollation: object = catalog.find<catalog::CollationDefinition>(oid); break;
    case catalog::regconfig_oid: object = catalog.find<catalog::TextConfiguration>(oid); break;
    case catalog::regdictionary_oid: object = catalog.find<catalog::TextDictionary>(oid); break;
    case oid::regrole: object = catalog.cluster_objects().find<catalog::Role>(oid); break;
    default:
      if (const auto* routine = catalog.find<Routine>(oid)) return spell_routine(catalog, kind, *routine);
  }
  if (object == nullptr || !catalog.is_installed(*object)) return std::nullopt;
  return deparse::object_name(catalog, *object);
}

void output(Buffer& out, Datum value, const Io& io) {
  const auto oid = static_cast<Oid>(value.integer());
  if (oid == oid::none) return out.append(io.type.oid == oid::regoper || io.type.oid == oid::regoperator ? '0' : '-');
  const auto name = spell(static_cast<StatementContext&>(io.context).catalog(), io.type.oid, oid);
  out.append(name ? *name : std::to_string(oid));
}

Datum receive(ByteReader& in, const Io&) { return Datum::of_integer(in.read<Oid>()); }
void send(Buffer& out, Datum value, const Io&) { out.append_big_endian(static_cast<Oid>(value.integer())); }

constexpr TypeOps ops{.representation = oid::regclass,
                      .names_objects = true,
                      .input = input,
                      .output = output,
                      .receive = receive,
                      .send = send,
                      .compare = compare_integers,
                      .hash = hash_integer,
                      .order_prefix = integer_prefix,
                      .prefix_decides = true};

constexpr Type identifier_type(Oid oid, std::string_view name, Oid array) {
  return {.oid = oid, .name = name, .category = TypeCategory::numeric, .length = 4, .array = array, .ops = &ops};
}

constexpr Type types[] = {
    identifier_type(oid::regproc, "regproc", 1008),
    identifier_type(oid::regprocedure, "regprocedure", 2207),
    identifier_type(oid::regoper, "regoper", 2208),
    identifier_type(oid::regoperator, "regoperator", 2209),
    identifier_type(oid::regclass, "regclass", 2210),
    identifier_type(oid::regtype, "regtype", oid::regtype_array),
    identifier_type(oid::regnamespace, "regnamespace", 4090),
    identifier_type(oid::regrole, "regrole", 4097),
    identifier_type(oid::regcollation, "regcollation", 4192),
    identifier_type(catalog::regconfig_oid, "regconfig", 3735),
    identifier_type(catalog::regdictionary_oid, "regdictionary", 3770),
};

Datum from_integer(CallFrame& frame) {
  if (frame[0].is_null()) return Datum::null();
  const auto oid = static_cast<Oid>(frame[0].integer());
  if (frame.argument_type(0).oid == oid::int8 && oid != frame[0].integer()) {
    throw SqlError(SqlState::numeric_value_out_of_range, "OID out of range");
  }
  return Datum::of_integer(oid);
}

Datum to_int4(CallFrame& frame) {
  return frame[0].is_null() ? Datum::null() : Datum::of_integer(static_cast<std::int32_t>(frame[0].integer()));
}

Datum find_or_null(CallFrame& frame) {
  if (frame[0].is_null()) return Datum::null();
  const Io io{frame.context(), frame.arena(), frame.result_type()};
  const bool is_lenient = changes::lenient_object_identifiers.apply();
  try {
    if (const auto value = is_lenient ? unnamed_identifier(frame[0].bytes(), io) : std::nullopt) return *value;
    const auto found = look_up_object(statement_context(frame), io.type.oid, frame[0].bytes(), false);
    return found ? Datum::of_integer(*found) : Datum::null();
  } catch (const SqlError& error) {
    if (!is_lenient || !is_input_fault(error, io.type)) throw;
    return Datum::null();
  }
}

template <class String>
IntegerOf<oid::regclass, Oid> to_relation(CallFrame& frame, String name) {
  return {*look_up_object(statement_context(frame), oid::regclass, name)};
}

constexpr Oid integer_types[] = {oid::int2, oid::int4, oid::int8};
constexpr Oid text_type[] = {oid::text};

/// For each type: its casts from the three integers and to int4, and for the first ones a `to_reg...` function.
constexpr auto functions_of_each_type() {
  constexpr std::string_view finders[] = {"to_regproc",      "to_regprocedure", "to_regoper",
                                          "to_regoperator",  "to_regclass",     "to_regtype",
                                          "to_regnamespace", "to_regrole",      "to_regcollation"};
  std::array<Builtin, std::size(types) * 4 + std::size(finders)> all;
  Builtin* next = all.data();
  const std::string_view* finder = finders;
  for (const Type& type : types) {
    for (const Oid& source : integer_types) {
      *next++ =
          Builtin{.name = type.name, .result = type.oid, .parameters = {&source, 1}, .call = from_integer}.as_cast(
              CastContext::implicit);
    }
    *next++ = Builtin{.name = "int4", .result = oid::int4, .parameters = {&type.oid, 1}, .call = to_int4}.as_cast(
        CastContext::assignment);
    if (finder == std::end(finders)) continue;
    *next++ = Builtin{.name = *finder++, .result = type.oid, .parameters = text_type, .call = find_or_null}.stable();
  }
  return all;
}

constexpr auto identifier_functions =
    builtins(functions_of_each_type(), function<to_relation<Text>>("regclass").stable().as_cast(CastContext::implicit),
             function<to_relation<Varchar>>("regclass").stable().as_cast(CastContext::implicit));

constexpr auto relabel_casts = [] {
  std::array<RelabelCast, std::size(types) * 3 + 4> all{};
  RelabelCast* next = all.data();
  const auto both_ways = [&](Oid one, Oid other) {
    *next++ = {one, other, CastContext::implicit};
    *next++ = {other, one, CastContext::implicit};
  };
  for (const Type& type : types) {
    both_ways(type.oid, oid::oid);
    *next++ = {type.oid, oid::int8, CastContext::assignment};
  }
  both_ways(oid::regproc, oid::regprocedure);
  both_ways(oid::regoper, oid::regoperator);
  return all;
}();

}  // namespace

constinit const Module object_identifier_module{
    .types = types, .functions = identifier_functions, .relabel_casts = relabel_casts};

}  // namespace pgwisp
