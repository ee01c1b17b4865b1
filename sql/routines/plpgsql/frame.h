#pragma once

#include "base/arena.h"
#include "sql/routines/plpgsql/body.h"
#include "sql/routines/plpgsql/cell.h"
#include "sql/routines/plpgsql/row_shape.h"

namespace pgwisp {
class RoutineContext;
}

namespace pgwisp::plpgsql {

/// A value, with the type that it turned out to have.
struct TypedValue {
  Datum value;
  bound::ValueType type;
};

/// The variables of one call. It serves one call after another. Assignments convert values and check NOT NULL and
/// domains. What it returns lasts until the variable changes or `scratch` is reset.
class Frame {
 public:
  Frame(const Body& body, RoutineContext& session) : body_(body), session_(session), slots_(body.variables.size()) {}

  /// Of a variable that is no row.
  Cell& cell(int variable) { return slots_[variable].cell; }
  /// Null for a `record` that has had no value.
  const ShapePtr& shape(int variable) const { return slots_[variable].shape; }
  /// Gives a composite variable its shape if it has none yet; raises 55000 for such a `record`.
  const ShapePtr& require_shape(int variable);
  /// Raises 42703.
  int field_number(int variable, std::string_view name);
  Datum field(int variable, int number) const { return slots_[variable].fields[number].get_as_it_lies(); }
  RowView row(int variable);
  /// Any variable as one value.
  TypedValue value(int variable);
  bound::ValueType type_of(const Target& target);
  /// The fields of a value of any composite type.
  RowView unpack(const TypedValue& value);

  /// Makes a variable NULL, with no checks.
  void clear(int variable);
  /// Gives a variable a value of its own type, whose bytes outlast the call.
  void borrow(int variable, Datum value);
  void borrow_row(int variable, const ShapePtr& shape, std::optional<std::span<const Datum>> values);
  void assign(const Target& target, const TypedValue& value);
  void assign(int variable, const TypedValue& value);
  /// The values, or NULLs if there are none, must not borrow from the targets.
  void assign(const Targets& targets, const ShapePtr& shape, const Datum* values);
  /// Call when the call has ended.
  void release() noexcept;

  /// Reset as each statement starts, and as each query ends.
  Arena scratch;
  Arena query_arena;

 private:
  struct Slot {
    Cell cell;
    ShapePtr shape;
    /// All NULL if the row is.
    std::vector<Cell> fields;
    bool is_null = true;
  };

  static void reshape(Slot& slot, const ShapePtr& shape);
  ShapePtr shape_of(Datum record);
  void assign_row(int variable, const ShapePtr& shape, const Datum* values);
  void store_row(int variable, const ShapePtr& shape, const Datum* values);
  /// Calls `put(index, value)` with the next live value of the row, or NULL, for each of `count` targets.
  template <class Put>
  void distribute(const RowShape& shape, const Datum* values, std::size_t count, const Put& put);

  const Body& body_;
  RoutineContext& session_;
  std::vector<Slot> slots_;
  ShapePtr last_unpacked_;
};

}  // namespace pgwisp::plpgsql
