#pragma once

#include "base/sql_error.h"
#include "types/builtin.h"

/// The functions that parsers and templates name. They take `internal`, so no statement can call them.
namespace pgwisp::text_search {

inline constexpr Oid internal_parameters[] = {oid::internal, oid::internal, oid::internal, oid::internal};

constexpr Builtin support_function(std::string_view name, std::span<const Oid> parameters, Oid result = oid::internal) {
  return {.name = name, .result = result, .parameters = parameters, .call = [](CallFrame&) -> Datum {
            throw not_supported("calling a support function of text search");
          }};
}

constexpr Builtin support_function(std::string_view name, std::size_t arity, Oid result = oid::internal) {
  return support_function(name, {internal_parameters, arity}, result);
}

}  // namespace pgwisp::text_search
