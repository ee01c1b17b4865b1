#include "sql/routines/plpgsql/row_shape.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"

namespace pgwisp::plpgsql {
namespace {

std::vector<Field> as_fields(std::span<const ResultColumn> columns) {
  std::vector<Field> fields;
  fields.reserve(columns.size());
  for (const ResultColumn& column : columns)
    fields.push_back(
        {column.name, column.type.oid, column.type.typmod, column.type.collation, column.type.oid == oid::none});
  return fields;
}

bool is_live(const bound::SourceColumn& field) { return field.type.oid != oid::none; }

}  // namespace

RowShape::RowShape(const Type& composite, StatementContext& context)
    : type(composite.oid), layout(context, composite), catalog_version(context.catalog().version()) {
  fields.resize(composite.fields.size());
  std::ranges::transform(composite.fields, fields.begin(), [](const Field& field) -> bound::SourceColumn {
    if (field.dropped) return {};
    return {std::string(field.name), {field.type, field.typmod, field.collation}};
  });
}

RowShape::RowShape(std::span<const ResultColumn> columns, StatementContext& context)
    : type(oid::record), layout(context, as_fields(columns)), catalog_version(context.catalog().version()) {
  fields.reserve(columns.size());
  for (const ResultColumn& column : columns) fields.push_back({column.name, column.type});
}

int RowShape::find(std::string_view name) const {
  const auto found = std::ranges::find(fields, name, &bound::SourceColumn::name);
  return found != fields.end() ? static_cast<int>(found - fields.begin()) : -1;
}

bool RowShape::is_like(const RowShape& other) const {
  const auto same = [](const bound::SourceColumn& left, const bound::SourceColumn& right) {
    return left.name == right.name && left.type == right.type;
  };
  return this == &other || (type == other.type && std::ranges::equal(fields, other.fields, same));
}

std::span<const Datum> fit_row(const RowShape& shape, std::span<const Datum> row, const RowShape& wanted,
                               std::string_view complaint, Arena& arena, StatementContext& context) {
  if (&shape == &wanted) return row;
  const auto mismatch = [&] { return SqlError(SqlState::datatype_mismatch, "{}", complaint); };
  const std::span<Datum> values = arena.make_array<Datum>(wanted.fields.size());
  auto given = std::ranges::find_if(shape.fields, is_live);
  bool runs_out = false;
  for (std::size_t index = 0, number = 1; index < values.size(); ++index) {
    const bound::ValueType& type = wanted.fields[index].type;
    values[index] = Datum::null();
    if (type.oid == oid::none) continue;
    runs_out = given == shape.fields.end();
    if (runs_out) break;
    if (given->type.oid != type.oid || (type.typmod >= 0 && given->type.typmod != type.typmod)) {
      throw mismatch().detail("Returned type {} does not match expected type {} in column {}.",
                              context.type_name(given->type.oid, given->type.typmod),
                              context.type_name(type.oid, type.typmod), number);
    }
    values[index] = row[given - shape.fields.begin()];
    given = std::find_if(given + 1, shape.fields.end(), is_live);
    ++number;
  }
  if (!runs_out && given == shape.fields.end()) return values;
  throw mismatch().detail("Number of returned columns ({}) does not match expected column count ({}).",
                          std::ranges::count_if(shape.fields, is_live), std::ranges::count_if(wanted.fields, is_live));
}

}  // namespace pgwisp::plpgsql
