#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// The relation with its indexes and the sequences of its columns, which share its schema and its owner.
std::vector<Oid> with_attachments(const Command& command, const Relation& relation);

/// OWNER TO, for an object that the user owns.
void change_owner(Command& command, const Object& object, Oid owner);
/// The same with no checks, and for just this object. Its privileges pass to the new owner.
void transfer(Command& command, Oid object, Oid owner);

void require_member_of(const Command& command, Oid role);

}  // namespace pgwisp::ddl
