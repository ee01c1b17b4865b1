#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sql/exec/plan.h"
#include "types/containers/record.h"

namespace pgwisp::plpgsql {

/// The fields of the rows that a variable holds: those of a composite type, or the columns of a query.
struct RowShape {
  RowShape(const Type& composite, StatementContext& context);
  RowShape(std::span<const ResultColumn> columns, StatementContext& context);

  /// -1 if there is none.
  int find(std::string_view name) const;
  /// Whether the fields have the same names and types.
  bool is_like(const RowShape& other) const;

  /// A composite type, or `record`.
  Oid type;
  /// A dropped field keeps its place, and has no type.
  std::vector<bound::SourceColumn> fields;
  RecordLayout layout;
  /// When it was made.
  std::uint64_t catalog_version;
};

using ShapePtr = std::shared_ptr<const RowShape>;

/// A value for each field of the shape. A NULL row has no values, and may have no shape.
struct RowView {
  ShapePtr shape;
  std::optional<std::span<const Datum>> values;
};

/// The values of `row` for the fields of `wanted`, by position, in the arena. Their types must be the same, or it
/// raises 42804 with `complaint` as the message.
std::span<const Datum> fit_row(const RowShape& shape, std::span<const Datum> row, const RowShape& wanted,
                               std::string_view complaint, Arena& arena, StatementContext& context);

}  // namespace pgwisp::plpgsql
