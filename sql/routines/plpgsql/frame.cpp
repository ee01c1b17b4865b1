#include "sql/routines/plpgsql/frame.h"

#include <algorithm>

#include "sql/routines/plpgsql/options.h"
#include "sql/routines/routine_context.h"
#include "sql/routines/session_routines.h"

namespace pgwisp::plpgsql {
namespace {

constexpr TypedValue untyped_null{Datum::null(), {oid::text}};

SqlError null_refused(const Variable& variable) {
  return {SqlState::null_value_not_allowed, "null value cannot be assigned to variable \"{}\" declared NOT NULL",
          variable.name};
}

}  // namespace

void Frame::reshape(Slot& slot, const ShapePtr& shape) {
  if (slot.shape == shape) return;
  slot.fields.resize(shape->fields.size());
  slot.shape = shape;
}

const ShapePtr& Frame::require_shape(int variable) {
  Slot& slot = slots_[variable];
  if (slot.shape != nullptr) return slot.shape;
  const Variable& declared = body_.variables[variable];
  if (declared.type.oid == oid::record) {
    throw SqlError(SqlState::object_not_in_prerequisite_state, "record \"{}\" is not assigned yet", declared.name)
        .detail("A record has no fields until it is given a row.");
  }
  reshape(slot, session_.routines().shape_of(declared.type.oid));
  return slot.shape;
}

int Frame::field_number(int variable, std::string_view name) {
  if (const int number = require_shape(variable)->find(name); number >= 0) return number;
  throw SqlError(SqlState::undefined_column, "record \"{}\" has no field \"{}\"", body_.variables[variable].name, name);
}

RowView Frame::row(int variable) {
  const Slot& slot = slots_[variable];
  if (slot.is_null) return {slot.shape};
  const std::span<Datum> values = scratch.make_array<Datum>(slot.fields.size());
  std::ranges::transform(slot.fields, values.begin(), &Cell::get_as_it_lies);
  if (slot.shape->type == oid::record || slot.shape->catalog_version == session_.catalog().version())
    return {slot.shape, values};

  // The type may have been altered since the variable got its value.
  const ShapePtr current = session_.routines().shape_of(slot.shape->type);
  const std::span<Datum> kept = scratch.make_array<Datum>(current->fields.size());
  for (std::size_t index = 0; index < kept.size(); ++index) {
    const bound::ValueType& type = current->fields[index].type;
    kept[index] =
        index >= values.size() || type.oid == oid::none || values[index].is_null()
            ? Datum::null()
            : session_.routines().conversions().convert(values[index], slot.shape->fields[index].type, type, scratch);
  }
  return {current, kept};
}

TypedValue Frame::value(int variable) {
  const Variable& declared = body_.variables[variable];
  if (!declared.is_row) return {slots_[variable].cell.get(), declared.type};
  const RowView view = row(variable);
  const Oid type = declared.type.oid == oid::record && view.shape != nullptr ? view.shape->type : declared.type.oid;
  return {view.values ? view.shape->layout.make(scratch, *view.values) : Datum::null(), {type}};
}

bound::ValueType Frame::type_of(const Target& target) {
  if (target.field.empty()) return body_.variables[target.variable].type;
  const int number = field_number(target.variable, target.field);
  return shape(target.variable)->fields[number].type;
}

ShapePtr Frame::shape_of(Datum record) {
  if (const Oid type = Record(record).type(); type != oid::record) return session_.routines().shape_of(type);
  const std::span<const Field> fields = Record(record).fields(session_, scratch);
  const auto same = [](const Field& field, const bound::SourceColumn& known) {
    return field.name == known.name && field.type == known.type.oid;
  };
  if (last_unpacked_ == nullptr || !std::ranges::equal(fields, last_unpacked_->fields, same)) {
    std::vector<ResultColumn> columns;
    columns.reserve(fields.size());
    for (const Field& field : fields)
      columns.push_back(
          {std::string(field.name), field.dropped ? bound::ValueType() : plain_type(field.type, session_)});
    last_unpacked_ = std::make_shared<RowShape>(columns, session_);
  }
  return last_unpacked_;
}

RowView Frame::unpack(const TypedValue& value) {
  if (value.value.is_null()) return {};
  const Record record(value.value);
  const ShapePtr shape = shape_of(value.value);
  const std::span<Datum> values = scratch.make_array<Datum>(shape->fields.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Oid type = shape->fields[index].type.oid;
    values[index] = type != oid::none ? record.field_as(index, type, session_) : Datum::null();
  }
  return {shape, values};
}

void Frame::clear(int variable) {
  Slot& slot = slots_[variable];
  slot.cell.clear();
  if (slot.shape == nullptr) return;
  for (Cell& field : slot.fields) field.clear();
  slot.shape = nullptr;
  slot.is_null = true;
}

void Frame::release() noexcept {
  for (int variable = 0; std::cmp_less(variable, slots_.size()); ++variable) clear(variable);
  scratch.reset();
}

void Frame::borrow(int variable, Datum value) {
  const Variable& declared = body_.variables[variable];
  if (!declared.is_row) return slots_[variable].cell.borrow(value);
  if (value.is_null()) return clear(variable);
  const RowView view = unpack({value, declared.type});
  borrow_row(variable, view.shape, view.values);
}

void Frame::borrow_row(int variable, const ShapePtr& shape, std::optional<std::span<const Datum>> values) {
  Slot& slot = slots_[variable];
  reshape(slot, shape);
  slot.is_null = !values;
  for (std::size_t index = 0; index < slot.fields.size(); ++index) {
    const bool has_value = values && shape->fields[index].type.oid != oid::none;
    slot.fields[index].borrow(has_value ? (*values)[index] : Datum::null());
  }
}

void Frame::assign(int variable, const TypedValue& value) {
  const Variable& declared = body_.variables[variable];
  if (!declared.is_row) {
    const Datum result = session_.routines().conversions().convert(value.value, value.type, declared.type, scratch);
    if (declared.not_null && result.is_null()) throw null_refused(declared);
    return slots_[variable].cell.set(result);
  }
  const Type& source = session_.base_type(value.type.oid);
  if (value.value.is_null()) {
    if (declared.not_null) throw null_refused(declared);
    if (declared.is_domain) session_.check_domain(session_.type(declared.type.oid), value.value);
    return clear(variable);
  }
  if (source.ops->representation != oid::record)
    throw SqlError(SqlState::datatype_mismatch, "cannot assign non-composite value to a record variable");
  // The value may be one of the variable's own fields.
  const RowView view = unpack({value.value.copy(scratch), value.type});
  assign_row(variable, view.shape, view.values->data());
}

void Frame::assign(const Target& target, const TypedValue& value) {
  if (target.field.empty()) return assign(target.variable, value);
  Slot& slot = slots_[target.variable];
  const int number = field_number(target.variable, target.field);
  const Datum result =
      session_.routines().conversions().convert(value.value, value.type, slot.shape->fields[number].type, scratch);
  if (const Variable& declared = body_.variables[target.variable]; declared.is_domain) {
    const std::span<Datum> values = scratch.make_array<Datum>(slot.fields.size());
    std::ranges::transform(slot.fields, values.begin(), &Cell::get_as_it_lies);
    values[number] = result;
    session_.check_domain(session_.type(declared.type.oid), slot.shape->layout.make(scratch, values));
  }
  slot.fields[number].set(result);
  slot.is_null = false;
}

template <class Put>
void Frame::distribute(const RowShape& shape, const Datum* values, std::size_t count, const Put& put) {
  std::size_t given = 0;
  const auto has_more = [&] {
    while (given < shape.fields.size() && shape.fields[given].type.oid == oid::none) ++given;
    return given < shape.fields.size();
  };
  const auto note_mismatch = [&] {
    if (values == nullptr || !is_checked("strict_multi_assignment", session_)) return;
    report_check("strict_multi_assignment",
                 {SqlState::datatype_mismatch, "number of source and target fields in assignment does not match"},
                 session_);
  };
  for (std::size_t index = 0; index < count; ++index) {
    if (!has_more()) {
      note_mismatch();
      put(index, untyped_null);
      continue;
    }
    put(index, TypedValue{values != nullptr ? values[given] : Datum::null(), shape.fields[given].type});
    ++given;
  }
  if (has_more()) note_mismatch();
}

void Frame::store_row(int variable, const ShapePtr& shape, const Datum* values) {
  const Variable& declared = body_.variables[variable];
  if (declared.is_domain)
    session_.check_domain(session_.type(declared.type.oid),
                          shape->layout.make(scratch, {values, shape->fields.size()}));
  Slot& slot = slots_[variable];
  try {
    reshape(slot, shape);
    slot.is_null = false;
    for (std::size_t index = 0; index < slot.fields.size(); ++index)
      slot.fields[index].set(values != nullptr ? values[index] : Datum::null());
  } catch (...) {
    clear(variable);  // the other fields may be of another shape's types
    throw;
  }
}

void Frame::assign_row(int variable, const ShapePtr& shape, const Datum* values) {
  const Oid type = body_.variables[variable].type.oid;
  if (type == oid::record) return store_row(variable, shape, values);
  const ShapePtr own = session_.routines().shape_of(type);
  if (own == shape && values != nullptr) return store_row(variable, own, values);
  const std::span<Datum> fields = scratch.make_array<Datum>(own->fields.size());
  std::ranges::fill(fields, Datum::null());
  const auto is_live = [](const bound::SourceColumn& field) { return field.type.oid != oid::none; };
  auto field = own->fields.begin();
  distribute(*shape, values, std::ranges::count_if(own->fields, is_live), [&](std::size_t, const TypedValue& value) {
    field = std::find_if(field, own->fields.end(), is_live);
    fields[field - own->fields.begin()] =
        session_.routines().conversions().convert(value.value, value.type, field->type, scratch);
    ++field;
  });
  store_row(variable, own, fields.data());
}

void Frame::assign(const Targets& targets, const ShapePtr& shape, const Datum* values) {
  if (targets.is_row) return assign_row(targets.list[0].variable, shape, values);
  distribute(*shape, values, targets.list.size(),
             [&](std::size_t index, const TypedValue& value) { assign(targets.list[index], value); });
}

}  // namespace pgwisp::plpgsql
