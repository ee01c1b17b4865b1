#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/pg_version.h"
#include "base/sql_error.h"

/// The grammar is PostgreSQL 18's. This is what an older version lacks of it, and where that version's own would stop.
namespace pgwisp::syntax {

enum class Addition : std::uint8_t {
  /// Words that were plain names before. That alone keeps out all syntax which needs one of them.
  keywords,
  /// Where an older grammar would have stopped sooner, in a text that has a syntax error and so no tree.
  before_error,
  /// What the grammar takes only to refuse it with a message of its own.
  at_refusal,

  number_forms,
  vertical_tab,
  parameter_limit,
  no_recheck,
  /// An error that had no position before.
  error_position,
  /// That about a second LIMIT or OFFSET was at its value.
  limit_position,

  unnamed_subquery,
  at_local,
  json_parse,
  merge_returning,
  returning_aliases,

  column_storage,
  virtual_column,
  domain_not_null,
  table_not_null,
  not_null_no_inherit,
  without_overlaps,
  inherit_constraint,
  set_expression,
  default_storage,
  default_statistics,
  default_access_method,

  unnamed_reindex,
  /// These are known by their words in the statement, since the tree does not show them all.
  in_cluster,
  in_copy_options,
  in_role_grant,
  in_statistics,
  in_vacuum,
};

bool has(int version, Addition addition);

std::vector<std::string_view> keywords_after(int version);

/// The syntax error at the first place where the text is written as something that the version lacks.
/// Only places that begin from the offset `from` up to and including `to` count.
std::optional<SqlError> find_addition(int version, Addition addition, std::string_view text, std::size_t from,
                                      std::size_t to);

/// What the version says in place of an error of the grammar's.
SqlError as_in_version(int version, SqlError error, std::string_view text);

/// The error for a subquery in FROM that has no alias. `inside` is the offset of its first expression or name.
SqlError missing_alias(std::string_view text, int inside, bool is_values);

/// "syntax error at or near" the token at an offset.
SqlError syntax_error_at(std::string_view text, std::size_t offset);

}  // namespace pgwisp::syntax
