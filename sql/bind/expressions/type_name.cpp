#include <algorithm>

#include "base/arena.h"
#include "catalog/representations.h"
#include "catalog/transaction.h"
#include "sql/bind/scope.h"
#include "sql/context/statement_context.h"
#include "sql/syntax/parser.h"
#include "types/postgres/missing.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

using binding::catalog_name;

std::int32_t modifier_number(const syntax::Expr& modifier, StatementContext& context) {
  std::string_view text;
  const auto* literal = modifier.as<syntax::Literal>();
  const auto* word = modifier.as<syntax::ColumnRef>();
  if (literal != nullptr && literal->form == syntax::Literal::integer) return literal->value;
  if (literal != nullptr && (literal->form == syntax::Literal::number || literal->form == syntax::Literal::string)) {
    text = literal->text;
  } else if (word != nullptr && word->names.size() == 1 && !word->star) {
    text = word->names[0];
  } else {
    throw SqlError(SqlState::syntax_error, "type modifiers must be simple constants or identifiers");
  }
  Arena arena;
  return static_cast<std::int32_t>(ValueIo(context, arena, oid::int4).input(text).integer());
}

std::int32_t bind_modifier(const syntax::TypeName& name, const Type& type, StatementContext& context) {
  if (name.modifiers.empty()) return -1;
  const Type& scalar = type.is_array() ? context.type(type.element) : type;
  try {
    if (scalar.kind == TypeKind::domain || scalar.ops->parse_modifier == nullptr) {
      throw SqlError(SqlState::syntax_error, "type modifier is not allowed for type \"{}\"", binding::dotted(name));
    }
    std::vector<std::int32_t> numbers;
    numbers.reserve(name.modifiers.size());
    for (const syntax::Expr* modifier : name.modifiers) numbers.push_back(modifier_number(*modifier, context));
    return scalar.ops->parse_modifier(numbers, context);
  } catch (SqlError& error) {
    throw error.at(name.location);
  }
}

bound::ValueType column_type(const syntax::TypeName& name, StatementContext& context) {
  const catalog::Relation* relation = context.catalog().find_relation(catalog_name(name));
  if (relation == nullptr) {
    throw SqlError(SqlState::undefined_table, "relation \"{}\" does not exist", binding::dotted(name))
        .at(name.location);
  }
  if (const int number = relation->find_column(name.column)) return relation->column(number).type;
  throw SqlError(SqlState::undefined_column, "column \"{}\" of relation \"{}\" does not exist", name.column, name.name)
      .at(name.location);
}

}  // namespace

std::optional<bound::ValueType> find_type(const syntax::TypeName& name, StatementContext& context) {
  if (!name.column.empty()) return column_type(name, context);
  const Type* type = context.catalog().find_type(catalog_name(name));
  if (type != nullptr && name.array_dimensions > 0) {
    type = type->array != oid::none ? context.find_type(type->array) : nullptr;
  }
  if (type == nullptr) return std::nullopt;
  return bound::ValueType{type->oid, bind_modifier(name, *type, context), type->collation};
}

bound::ValueType bind_type(const syntax::TypeName& name, StatementContext& context) {
  if (const std::optional<bound::ValueType> type = find_type(name, context)) {
    if (is_shell_type(context.catalog(), type->oid))
      throw SqlError(SqlState::undefined_object, "type \"{}\" is only a shell", binding::dotted(name))
          .at(name.location);
    return *type;
  }
  if (!name.schema.empty()) context.catalog().named_schema(catalog_name(name));
  if (postgres::is_missing_type(name.schema, name.name))
    throw not_supported("type " + std::string(name.name)).at(name.location);
  throw SqlError(SqlState::undefined_object, "type \"{}{}\" does not exist", binding::dotted(name),
                 name.array_dimensions > 0 ? "[]" : "")
      .found_in(postgres::versions_with_type(name.schema, name.name))
      .at(name.location);
}

std::optional<bound::ValueType> find_type(std::string_view text, StatementContext& context) {
  Arena arena;
  syntax::TypeName name = parse_type_name(text, arena);
  name.location = -1;
  return find_type(name, context);
}

bound::ValueType bind_type(std::string_view text, StatementContext& context) {
  Arena arena;
  syntax::TypeName name = parse_type_name(text, arena);
  name.location = -1;
  return bind_type(name, context);
}

}  // namespace pgwisp
