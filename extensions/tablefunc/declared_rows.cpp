#include "extensions/tablefunc/declared_rows.h"

#include "base/sql_error.h"
#include "runtime/interrupts.h"

namespace pgwisp::tablefunc {
namespace {

bool has_named_type(const CallFrame& frame) { return frame.result_type().kind == TypeKind::composite; }

}  // namespace

DeclaredRows::DeclaredRows(CallFrame& frame)
    : frame_(frame),
      fields_(has_named_type(frame) ? frame.result_type().fields : frame.site().result_fields),
      layout_(has_named_type(frame) ? RecordLayout(frame.context(), frame.result_type())
                                    : RecordLayout(frame.context(), fields_)) {
  if (fields_.empty()) {
    throw SqlError(SqlState::feature_not_supported,
                   "function returning record called in context that cannot accept type record");
  }
  for (const Field& field : fields_) {
    if (!field.dropped) columns_.push_back(&field);
  }
}

std::span<Cell> DeclaredRows::add() {
  check_interrupts();
  return rows_.emplace_back(frame_.arena().make_array<Cell>(width()));
}

std::optional<Record> DeclaredRows::next(Arena& arena) {
  if (next_row_ == rows_.size()) return std::nullopt;
  const Cell* cell = rows_[next_row_++].data();
  const std::span<Datum> values = arena.make_array<Datum>(fields_.size());
  std::ranges::fill(values, Datum::null());
  for (const Field* field : columns_) {
    const ValueIo reader(frame_.context(), arena, field->type, field->typmod);
    const Cell& text = *cell++;
    values[field - fields_.data()] = text ? reader.input(*text) : reader.null();
  }
  return Record(layout_.make(arena, values));
}

}  // namespace pgwisp::tablefunc
