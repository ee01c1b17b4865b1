#pragma once

#include "sql/commands/command.h"

/// One function for each kind of statement, under the folder that has it.
namespace pgwisp::ddl {

// tables/
void run(const ast::CreateTable& statement, Command& command);
void run(const ast::CreateTableAs& statement, Command& command);
void run(const ast::RefreshView& statement, Command& command);
void run(const ast::CreateView& statement, Command& command);
void run(const ast::CreateIndex& statement, Command& command);
void run(const ast::Reindex& statement, Command& command);
void run(const ast::Cluster& statement, Command& command);
void run(const ast::AlterRelation& statement, Command& command);
void run(const ast::Truncate& statement, Command& command);
void run(const ast::CreateSequence& statement, Command& command);
void run(const ast::AlterSequence& statement, Command& command);

// statistics/
void run(const ast::CreateStatistics& statement, Command& command);
void run(const ast::AlterStatistics& statement, Command& command);

// triggers/
void run(const ast::CreateTrigger& statement, Command& command);

// rewriting/
void run(const ast::CreatePolicy& statement, Command& command);
void run(const ast::AlterPolicy& statement, Command& command);
void run(const ast::CreateRule& statement, Command& command);

// definitions/
void run(const ast::CreateSchema& statement, Command& command);
void run(const ast::CreateEnum& statement, Command& command);
void run(const ast::AlterEnum& statement, Command& command);
void run(const ast::CreateComposite& statement, Command& command);
void run(const ast::CreateRange& statement, Command& command);
void run(const ast::CreateDomain& statement, Command& command);
void run(const ast::AlterDomain& statement, Command& command);
void run(const ast::CreateCollation& statement, Command& command);
void run(const ast::RefreshCollation& statement, Command& command);
void run(const ast::CreateRoutine& statement, Command& command);
void run(const ast::AlterRoutine& statement, Command& command);

// extensibility/
void run(const ast::CreateAggregate& statement, Command& command);
void run(const ast::CreateOperator& statement, Command& command);
void run(const ast::AlterOperator& statement, Command& command);
void run(const ast::CreateBaseType& statement, Command& command);
void run(const ast::AlterBaseType& statement, Command& command);
void run(const ast::CreateCast& statement, Command& command);
void run(const ast::CreateOperatorClass& statement, Command& command);
void run(const ast::CreateOperatorFamily& statement, Command& command);
void run(const ast::AlterOperatorFamily& statement, Command& command);

// extensions/
void run(const ast::CreateExtension& statement, Command& command);
void run(const ast::UpdateExtension& statement, Command& command);
void run(const ast::AlterExtensionMember& statement, Command& command);
void run(const ast::DependOnExtension& statement, Command& command);

// text_search/
void run(const ast::CreateTextSearch& statement, Command& command);
void run(const ast::AlterTextDictionary& statement, Command& command);
void run(const ast::AlterTextMapping& statement, Command& command);

// events/
void run(const ast::CreateEventTrigger& statement, Command& command);
void run(const ast::AlterEventTrigger& statement, Command& command);

// external/
void run(const ast::DefineWrapper& statement, Command& command);
void run(const ast::DefineServer& statement, Command& command);
void run(const ast::DefineUserMapping& statement, Command& command);
void run(const ast::DropUserMapping& statement, Command& command);
void run(const ast::ImportForeignSchema& statement, Command& command);
void run(const ast::CreatePublication& statement, Command& command);
void run(const ast::AlterPublication& statement, Command& command);

// objects/
void run(const ast::Drop& statement, Command& command);
void run(const ast::Rename& statement, Command& command);
void run(const ast::SetSchema& statement, Command& command);
void run(const ast::SetOwner& statement, Command& command);
void run(const ast::Comment& statement, Command& command);

// access/
void run(const ast::CreateDatabase& statement, Command& command);
void run(const ast::AlterDatabase& statement, Command& command);
void run(const ast::DropDatabase& statement, Command& command);
void run(const ast::AlterSettings& statement, Command& command);
void run(const ast::DefineRole& statement, Command& command);
void run(const ast::DropRole& statement, Command& command);
void run(const ast::DisposeOwned& statement, Command& command);
void run(const ast::Grant& statement, Command& command);
void run(const ast::GrantRole& statement, Command& command);
void run(const ast::AlterDefaultPrivileges& statement, Command& command);

void run(const syntax::DdlStatement& statement, Command& command);

}  // namespace pgwisp::ddl
