#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/pg_version.h"
#include "types/oid.h"

/// Whether a built-in that was looked for in vain is one that the chosen version has, so that its use must raise 0A000
/// and not say that there is no such thing. The schema is empty if none was given.
namespace pgwisp::postgres {

/// Any function of the name if pgwisp has none, and else just one with these parameters.
bool is_missing_function(std::string_view schema, std::string_view name, std::span<const Oid> parameters = {});
/// `left` is none for a prefix operator.
bool is_missing_operator(std::string_view schema, std::string_view symbol, Oid left, Oid right);
/// Array types, and the row types of relations, too.
bool is_missing_type(std::string_view schema, std::string_view name);
bool is_missing_relation(std::string_view schema, std::string_view name);

// Failing that, the other versions that have it, for a hint.

/// Those with such parameters, or with as many where the chosen version has no function of the name that takes as many.
std::optional<Versions> versions_with_function(std::string_view schema, std::string_view name,
                                               std::span<const Oid> parameters);
std::optional<Versions> versions_with_cast(Oid source, Oid target);
std::optional<Versions> versions_with_type(std::string_view schema, std::string_view name);
std::optional<Versions> versions_with_relation(std::string_view schema, std::string_view name);

}  // namespace pgwisp::postgres
