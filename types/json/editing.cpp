#include "types/json/editing.h"

#include <algorithm>

#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/json/extraction.h"
#include "types/json/json_text.h"

namespace pgwisp {
namespace {

enum class Edit : std::uint8_t { remove, replace, create, insert_before, insert_after, assign };

SqlError invalid_argument(std::string_view message) { return {SqlState::invalid_parameter_value, "{}", message}; }

void copy_child(JsonbBuilder& out, Jsonb container, std::size_t index) {
  if (container.kind() == JsonKind::object) out.add_key(container.key(index));
  out.add(container[index]);
}

void copy_children(JsonbBuilder& out, Jsonb container, std::size_t begin, std::size_t end) {
  for (std::size_t index = begin; index < end; ++index) copy_child(out, container, index);
}

/// Copies a document with one change at the end of a path.
class PathEditor {
 public:
  PathEditor(std::span<const Datum> path, Edit edit, Jsonb value) : path_(path), edit_(edit), value_(value) {}

  Jsonb apply(Arena& arena, Jsonb document) {
    copy_edited(document, 0);
    return out_.finish(arena);
  }

 private:
  bool is_last(std::size_t level) const { return level + 1 == path_.size(); }
  bool inserts() const { return edit_ == Edit::insert_before || edit_ == Edit::insert_after; }
  bool adds_missing(std::size_t level) const {
    return edit_ == Edit::assign || (is_last(level) && (edit_ == Edit::create || inserts()));
  }

  void copy_edited(Jsonb node, std::size_t level) {
    check_stack_depth();
    if (path_[level].is_null())
      throw SqlError(SqlState::null_value_not_allowed, "path element at position {} is null", level + 1);
    if (node.is_scalar()) {
      if (edit_ == Edit::assign)
        throw invalid_argument("cannot replace existing key").detail("The path leads into a scalar value.");
      out_.add(node);
      return;
    }
    out_.open(node.kind());
    node.kind() == JsonKind::object ? edit_members(node, level) : edit_elements(node, level);
    out_.close();
  }

  void edit_members(Jsonb object, std::size_t level) {
    const std::string_view key = path_[level].bytes();
    for (std::size_t index = 0; index < object.size(); ++index) {
      if (object.key(index) != key) copy_child(out_, object, index);
    }
    const std::optional<Jsonb> member = object.field(key);
    if (member ? is_last(level) && edit_ == Edit::remove : !adds_missing(level)) return;
    if (member && is_last(level) && inserts())
      throw invalid_argument("cannot replace existing key").hint("jsonb_set replaces the value of a key.");
    out_.add_key(key);
    member && !is_last(level) ? copy_edited(*member, level + 1) : add_new(level + 1);
  }

  void edit_elements(Jsonb array, std::size_t level) {
    const std::optional<std::int32_t> index = json_path_index(path_[level].bytes());
    if (!index)
      throw SqlError(SqlState::invalid_text_representation, "path element at position {} is not an integer: \"{}\"",
                     level + 1, path_[level].bytes());
    const auto size = static_cast<std::int64_t>(array.size());
    const std::int64_t position = *index < 0 ? *index + size : *index;
    if (position < 0 && edit_ == Edit::assign) {
      throw SqlError(SqlState::invalid_parameter_value, "path element at position {} is out of range: {}", level + 1,
                     *index);
    }
    auto rest = static_cast<std::size_t>(std::clamp<std::int64_t>(position, 0, size));
    copy_children(out_, array, 0, rest);
    if (position < 0 || position >= size) {
      if (edit_ == Edit::assign) add_nulls(position - size);
      if (adds_missing(level)) add_new(level + 1);
    } else if (!is_last(level)) {
      copy_edited(array[rest++], level + 1);
    } else {
      if (edit_ == Edit::insert_after) out_.add(array[rest]);
      if (edit_ != Edit::remove) out_.add(value_);
      if (edit_ != Edit::insert_before) ++rest;
    }
    copy_children(out_, array, rest, array.size());
  }

  void add_nulls(std::int64_t count) {
    while (count-- > 0) out_.add(Jsonb());
  }

  /// The new value, inside the containers that the rest of the path asks for.
  void add_new(std::size_t level) {
    for (const Datum step : path_.subspan(level)) {
      const std::optional<std::int32_t> index = json_path_index(step.bytes());
      out_.open(index ? JsonKind::array : JsonKind::object);
      index ? add_nulls(*index) : out_.add_key(step.bytes());
    }
    out_.add(value_);
    for (; level < path_.size(); ++level) out_.close();
  }

  std::span<const Datum> path_;
  Edit edit_;
  Jsonb value_;
  JsonbBuilder out_;
};

void require_list(const Array& array) {
  if (array.rank() > 1) throw SqlError(SqlState::array_subscript_error, "wrong number of array subscripts");
}

Jsonb edit_path(Arena& arena, Jsonb document, const Array& path, Edit edit, Jsonb value = {}) {
  require_list(path);
  if (document.is_scalar())
    throw invalid_argument(edit == Edit::remove ? "cannot delete path in scalar" : "cannot set path in scalar");
  if (path.empty() || (document.size() == 0 && edit <= Edit::replace)) return document;
  return PathEditor(path.unpack(arena), edit, value).apply(arena, document);
}

Jsonb set(Arena& arena, Jsonb document, TextArray path, Jsonb value, bool creates) {
  return edit_path(arena, document, path, creates ? Edit::create : Edit::replace, value);
}

Jsonb insert(Arena& arena, Jsonb document, TextArray path, Jsonb value, bool after) {
  return edit_path(arena, document, path, after ? Edit::insert_after : Edit::insert_before, value);
}

Jsonb delete_path(Arena& arena, Jsonb document, TextArray path) {
  return edit_path(arena, document, path, Edit::remove);
}

Jsonb set_lax(Arena& arena, Jsonb document, TextArray path, std::optional<Jsonb> value, bool creates,
              std::optional<Text> treatment) {
  if (treatment && (value || *treatment == "use_json_null"))
    return set(arena, document, path, value.value_or(Jsonb()), creates);
  if (treatment == "delete_key") return delete_path(arena, document, path);
  if (treatment == "return_target") return document;
  if (treatment == "raise_exception") throw SqlError(SqlState::null_value_not_allowed, "JSON value must not be null");
  throw invalid_argument(
      R"(null_value_treatment must be "delete_key", "return_target", "use_json_null", or "raise_exception")");
}

/// The container without the children for whose index `drops` holds.
template <class Drops>
Jsonb without(Arena& arena, Jsonb container, Drops drops) {
  if (container.is_scalar()) throw invalid_argument("cannot delete from scalar");
  JsonbBuilder out;
  out.open(container.kind());
  for (std::size_t index = 0; index < container.size(); ++index) {
    if (!drops(index)) copy_child(out, container, index);
  }
  out.close();
  return out.finish(arena);
}

bool is_named(Jsonb container, std::size_t index, std::string_view name) {
  if (container.kind() == JsonKind::object) return container.key(index) == name;
  return container[index].kind() == JsonKind::string && container[index].string() == name;
}

Jsonb delete_key(Arena& arena, Jsonb document, Text key) {
  return without(arena, document, [&](std::size_t index) { return is_named(document, index, key); });
}

Jsonb delete_keys(Arena& arena, Jsonb document, TextArray keys) {
  require_list(keys);
  const std::span<const Datum> names = keys.unpack(arena);
  return without(arena, document, [&](std::size_t index) {
    check_interrupts(static_cast<int>(names.size()));
    return std::ranges::any_of(names,
                               [&](Datum name) { return !name.is_null() && is_named(document, index, name.bytes()); });
  });
}

Jsonb delete_index(Arena& arena, Jsonb document, std::int32_t position) {
  if (document.kind() == JsonKind::object) throw invalid_argument("cannot delete from object using integer index");
  return without(arena, document,
                 [&](std::size_t index) { return index == position + (position < 0 ? document.size() : 0); });
}

Jsonb concatenate(Arena& arena, Jsonb left, Jsonb right) {
  const JsonKind kind =
      left.kind() == JsonKind::object && right.kind() == JsonKind::object ? JsonKind::object : JsonKind::array;
  JsonbBuilder out;
  out.open(kind);
  for (const Jsonb side : {left, right}) side.kind() == kind ? copy_children(out, side, 0, side.size()) : out.add(side);
  out.close();
  return out.finish(arena);
}

template <class Document>
void write_without_nulls(Arena& arena, Buffer& out, const Document& value, bool in_arrays) {
  check_stack_depth();
  check_interrupts();
  if (value.is_scalar()) {
    value.kind() == JsonKind::string ? write_json_string(out, value.string(arena)) : out.append(value.text(arena));
    return;
  }
  const bool is_object = value.kind() == JsonKind::object;
  out.append(is_object ? '{' : '[');
  for (const std::size_t start = out.size(); const JsonChild<Document>& child : value.children(arena)) {
    if ((is_object || in_arrays) && child.value.kind() == JsonKind::null) continue;
    if (out.size() > start) out.append(',');
    if (is_object) {
      write_json_string(out, child.key);
      out.append(':');
    }
    write_without_nulls(arena, out, child.value, in_arrays);
  }
  out.append(is_object ? '}' : ']');
}

template <class Document>
Document strip_nulls(Arena& arena, Document document, bool in_arrays) {
  Buffer out;
  write_without_nulls(arena, out, document, in_arrays);
  return Document::parse(arena, arena.copy(out.view()));
}

template <class Document>
Document strip_null_members(Arena& arena, Document document) {
  return strip_nulls(arena, document, false);
}

Text pretty(Arena& arena, Jsonb document) {
  Buffer out;
  document.write(out, 0);
  return arena.copy(out.view());
}

constexpr auto functions = builtins(
    function<set>("jsonb_set").named("jsonb_in,path,replacement,create_if_missing").with_defaults("true;"),
    function<set_lax>("jsonb_set_lax")
        .named("jsonb_in,path,replacement,create_if_missing,null_value_treatment")
        .with_defaults("true;use_json_null;"),
    function<insert>("jsonb_insert").named("jsonb_in,path,replacement,insert_after").with_defaults("false;"),
    function<delete_path>("jsonb_delete_path").as_operator("#-"), function<delete_key>("jsonb_delete").as_operator("-"),
    function<delete_keys>("jsonb_delete").variadic().as_operator("-"),
    function<delete_index>("jsonb_delete").as_operator("-"), function<concatenate>("jsonb_concat").as_operator("||"),
    function<strip_null_members<Json>>("json_strip_nulls"), function<strip_null_members<Jsonb>>("jsonb_strip_nulls"),
    function<strip_nulls<Json>>("json_strip_nulls").named("target,strip_in_arrays").with_defaults("false;"),
    function<strip_nulls<Jsonb>>("jsonb_strip_nulls").named("target,strip_in_arrays").with_defaults("false;"),
    function<pretty>("jsonb_pretty"));

}  // namespace

Jsonb assign_jsonb_path(Arena& arena, Jsonb document, std::span<const Datum> path, Jsonb value) {
  return PathEditor(path, Edit::assign, value).apply(arena, document);
}

extern constinit const Module json_editing_module{.functions = functions};

}  // namespace pgwisp
