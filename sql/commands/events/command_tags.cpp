#include "sql/commands/events/command_tags.h"

#include <algorithm>
#include <span>

#include "sql/commands/events/changes.h"

namespace pgwisp::ddl {
namespace {

// clang-format off
/// What follows CREATE, ALTER or DROP.
constexpr std::string_view watched_nouns[] = {
    "ACCESS METHOD", "AGGREGATE", "CAST", "COLLATION", "CONSTRAINT", "CONVERSION", "DOMAIN", "EXTENSION",
    "FOREIGN DATA WRAPPER", "FOREIGN TABLE", "FUNCTION", "INDEX", "LANGUAGE", "MATERIALIZED VIEW", "OPERATOR",
    "OPERATOR CLASS", "OPERATOR FAMILY", "POLICY", "PROCEDURE", "PUBLICATION", "ROUTINE", "RULE", "SCHEMA", "SEQUENCE",
    "SERVER", "STATISTICS", "SUBSCRIPTION", "TABLE", "TEXT SEARCH CONFIGURATION", "TEXT SEARCH DICTIONARY",
    "TEXT SEARCH PARSER", "TEXT SEARCH TEMPLATE", "TRANSFORM", "TRIGGER", "TYPE", "USER MAPPING", "VIEW"};
constexpr std::string_view unwatched_nouns[] = {"DATABASE", "EVENT TRIGGER", "ROLE", "TABLESPACE"};

constexpr std::string_view watched_tags[] = {
    "ALTER DEFAULT PRIVILEGES", "ALTER LARGE OBJECT", "COMMENT", "CREATE TABLE AS", "DROP OWNED", "GRANT",
    "IMPORT FOREIGN SCHEMA", "REFRESH MATERIALIZED VIEW", "REVOKE", "SECURITY LABEL", "SELECT INTO"};
constexpr std::string_view unwatched_tags[] = {
    "ALTER SYSTEM", "ANALYZE", "BEGIN", "CALL", "CHECKPOINT", "CLOSE", "CLOSE CURSOR", "CLOSE CURSOR ALL", "CLUSTER",
    "COMMIT", "COMMIT PREPARED", "COPY", "COPY FROM", "DEALLOCATE", "DEALLOCATE ALL", "DECLARE CURSOR", "DELETE",
    "DISCARD", "DISCARD ALL", "DISCARD PLANS", "DISCARD SEQUENCES", "DISCARD TEMP", "DO", "EXECUTE", "EXPLAIN", "FETCH",
    "GRANT ROLE", "INSERT", "LISTEN", "LOAD", "LOCK TABLE", "MERGE", "MOVE", "NOTIFY", "PREPARE", "PREPARE TRANSACTION",
    "REASSIGN OWNED", "REINDEX", "RELEASE", "RESET", "REVOKE ROLE", "ROLLBACK", "ROLLBACK PREPARED", "SAVEPOINT",
    "SELECT", "SELECT FOR KEY SHARE", "SELECT FOR NO KEY UPDATE", "SELECT FOR SHARE", "SELECT FOR UPDATE", "SET",
    "SET CONSTRAINTS", "SHOW", "START TRANSACTION", "TRUNCATE TABLE", "UNLISTEN", "UPDATE", "VACUUM"};
// clang-format on

bool is_among(std::string_view tag, std::span<const std::string_view> nouns, std::span<const std::string_view> tags) {
  for (const std::string_view verb : {"CREATE ", "ALTER ", "DROP "}) {
    if (tag.starts_with(verb) && std::ranges::count(nouns, tag.substr(verb.size())) != 0) return true;
  }
  return std::ranges::count(tags, tag) != 0;
}

}  // namespace

bool fires_event_triggers(std::string_view tag) {
  return is_among(tag, watched_nouns, watched_tags) || (tag == "REINDEX" && changes::reindex_events.apply()) ||
         (tag == "LOGIN" && changes::login_events.apply());
}

bool may_rewrite_table(std::string_view tag) {
  return tag == "ALTER TABLE" || tag == "ALTER TYPE" || tag == "ALTER MATERIALIZED VIEW";
}

bool is_command_tag(std::string_view tag) {
  return fires_event_triggers(tag) || is_among(tag, unwatched_nouns, unwatched_tags);
}

}  // namespace pgwisp::ddl
