#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Runs a whole statement, between the event triggers that it fires.
void run_with_event_triggers(const syntax::DdlStatement& statement, Command& command);

/// Does the work of a statement, or of an element of one, and adds its steps to the command's log.
void run_logged(const syntax::DdlStatement& statement, Command& command, const std::function<void()>& work);

}  // namespace pgwisp::ddl
