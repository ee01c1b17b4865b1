#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "base/pg_version.h"

namespace pgwisp {

class Arena;

namespace syntax {

struct CopyStatement;
struct DdlStatement;
struct Expr;
struct Query;
struct TypeName;
struct UtilityStatement;

struct Statement {
  std::variant<const Query*, const DdlStatement*, const UtilityStatement*, const CopyStatement*> body;
  /// The part of the parsed text that holds it, without the semicolon, and where that begins. A statement
  /// inside another has those of the outer one.
  std::string_view text;
  int location = 0;

  /// Null if it is of another family.
  template <class Family>
  const Family* as() const {
    const auto* found = std::get_if<const Family*>(&body);
    return found != nullptr ? *found : nullptr;
  }
};

}  // namespace syntax

struct ParseOptions {
  bool standard_conforming_strings = true;
  /// The major version of PostgreSQL whose syntax it is, from 15 to 18.
  int version = pg_version();
};

/// The statements in a UTF-8 text, which the arena gets a copy of. Any thread may call it at any time.
std::span<const syntax::Statement> parse(std::string_view text, Arena& arena, ParseOptions options = {});

/// A text that is one type name or one expression, and nothing more. Its locations mean nothing to the caller.
const syntax::TypeName& parse_type_name(std::string_view text, Arena& arena);
const syntax::Expr& parse_expression(std::string_view text, Arena& arena);

}  // namespace pgwisp
