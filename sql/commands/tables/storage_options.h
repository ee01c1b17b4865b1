#pragma once

#include "catalog/objects/operator_class.h"
#include "sql/commands/command.h"

/// The options in WITH (...) and SET (...). They are checked and recorded, and only a view's change anything.
namespace pgwisp::ddl {

void set_storage_options(Relation& relation, syntax::List<syntax::Option> options);
void reset_storage_options(Relation& relation, syntax::List<syntax::Option> options);
void set_column_options(Column& column, syntax::List<syntax::Option> options);
/// Checks those that follow the name of a class.
std::vector<catalog::Option> class_options(const catalog::OperatorClass& taker, syntax::List<syntax::Option> options);
void reset_options(std::vector<catalog::Option>& stored, syntax::List<syntax::Option> options);

}  // namespace pgwisp::ddl
