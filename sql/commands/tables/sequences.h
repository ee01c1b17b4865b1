#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// The nextval of identity columns, which needs no privilege on the sequence.
inline constexpr std::string_view identity_function = "pg_identity_nextval";

/// The sequence of a serial or identity column; see `add_identity`.
Oid create_column_sequence(Command& command, const Relation& table, int column, bool is_identity,
                           syntax::List<syntax::Option> options = {}, const Relation* model = nullptr);
/// Applies options of ALTER SEQUENCE. The counter is replaced, so that a rollback brings the old one back.
void alter_sequence(Command& command, Oid sequence, syntax::List<syntax::Option> options);
void restart_sequence(Command& command, Oid sequence);

/// Those that belong to the table's columns.
std::vector<Oid> owned_sequences(const Command& command, Oid table);

}  // namespace pgwisp::ddl
