#include "types/xml/forms.h"

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/memory_budget.h"
#include "runtime/interrupts.h"
#include "types/define.h"
#include "types/text/strings.h"
#include "types/xml/changes.h"
#include "types/xml/declaration.h"
#include "types/xml/indentation.h"
#include "types/xml/markup.h"
#include "types/xml/well_formed.h"

namespace pgwisp::xml {
namespace {

Io io_of(CallFrame& frame, std::size_t index) { return {frame.context(), frame.arena(), frame.argument_type(index)}; }

/// A call's buffer, which keeps its room from row to row.
Buffer& empty_buffer(CallFrame& frame) {
  auto& out = frame.cache<Buffer>();
  out.clear();
  return out;
}

Datum result_of(CallFrame& frame, Buffer& out) {
  constexpr std::size_t most_kept = 64 << 10;
  const Datum result = finished(frame.arena(), out).to_datum();
  if (out.size() > most_kept) out.release();
  return result;
}

Datum concatenated(Arena& arena, std::span<const Datum> values) {
  std::optional<Declaration> shared;
  for (const Datum value : values) {
    if (value.is_null()) continue;
    const Declaration declaration = Declaration::of(value.bytes());
    shared = shared.value_or(declaration).shared_with(declaration);
  }
  if (!shared) return Datum::null();
  Buffer out;
  shared->write(out);
  for (const Datum value : values) {
    check_interrupts();
    if (!value.is_null()) out.append(Declaration::of(value.bytes()).body);
  }
  return finished(arena, out).to_datum();
}

Datum concat(CallFrame& frame) { return concatenated(frame.arena(), frame.arguments()); }

DatumOf<oid::xml> concat_two(CallFrame& frame, std::optional<Xml> left, std::optional<Xml> right) {
  if (left && right) return {concat(frame)};
  return {frame[left ? 0 : 1]};
}

/// `xmlagg` gives what `concat_two` would, step by step, but copies each value once.
class Concatenation {
 public:
  void add(Xml value) {
    const Declaration added = Declaration::of(value);
    if (!head_) {
      head_ = value.substr(0, value.size() - added.body.size());
    } else if (!head_->empty()) {
      Buffer shared;
      Declaration::of(*head_).shared_with(added).write(shared);
      head_ = shared.view();
    }
    check_value_size(bodies_.size() + added.body.size());
    bodies_.append(added.body);
  }

  std::optional<Xml> result(CallFrame& frame) const {
    if (!head_) return std::nullopt;
    return concatenate(frame.arena(), {*head_, bodies_.view()});
  }

 private:
  /// The declaration, or empty, once there is a value.
  std::optional<std::string> head_;
  Buffer bodies_;
};

Datum element(CallFrame& frame) {
  Buffer& out = empty_buffer(frame);
  const std::string_view name = frame[0].bytes();
  append_all(out, {"<", name});
  const std::size_t first_content = 2 + 2 * static_cast<std::size_t>(frame[1].integer());
  for (std::size_t index = 2; index < first_content; index += 2) {
    if (frame[index + 1].is_null()) continue;
    append_all(out, {" ", frame[index].bytes(), "=\""});
    write_attribute_value(out, frame[index + 1], io_of(frame, index + 1));
    out.append('"');
  }
  bool has_content = false;
  for (std::size_t index = first_content; index < frame.arity(); ++index) {
    if (frame[index].is_null()) continue;
    if (!std::exchange(has_content, true)) out.append('>');
    write_content(out, frame[index], io_of(frame, index));
  }
  has_content ? append_all(out, {"</", name, ">"}) : out.append("/>");
  return result_of(frame, out);
}

Datum forest(CallFrame& frame) {
  Buffer& out = empty_buffer(frame);
  for (std::size_t index = 0; index < frame.arity(); index += 2) {
    if (frame[index + 1].is_null()) continue;
    append_all(out, {"<", frame[index].bytes(), ">"});
    write_content(out, frame[index + 1], io_of(frame, index + 1));
    append_all(out, {"</", frame[index].bytes(), ">"});
  }
  return out.empty() ? Datum::null() : result_of(frame, out);
}

Datum is_document(CallFrame& frame) {
  if (frame[0].is_null()) return Datum::null();
  return Datum::of_bool(!find_fault(frame.context(), frame[0].bytes(), Shape::document));
}

Datum parse(CallFrame& frame) {
  if (!frame[0].is_null())
    require_shape(frame.context(), frame[0].bytes(), frame[1].is_true() ? Shape::document : Shape::content);
  return frame[0];
}

Datum instruction(CallFrame& frame) {
  const std::string_view target = frame[0].bytes();
  if (ascii::equal_ignoring_case(target, "xml")) {
    throw SqlError(
        changes::classed_xml_errors.apply() ? SqlState::invalid_xml_processing_instruction : SqlState::syntax_error,
        "invalid XML processing instruction")
        .detail("Its target cannot be \"{}\".", target);
  }
  if (frame.arity() == 1) return Datum::of_bytes(concatenate(frame.arena(), {"<?", target, "?>"}));
  if (frame[1].is_null()) return Datum::null();
  std::string_view text = frame[1].bytes();
  if (text.find("?>") != std::string_view::npos) {
    throw SqlError(SqlState::invalid_xml_processing_instruction, "invalid XML processing instruction")
        .detail("Its text cannot have \"?>\".");
  }
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return Datum::of_bytes(concatenate(frame.arena(), {"<?", target, " ", text, "?>"}));
}

Datum root(CallFrame& frame) {
  if (frame[0].is_null()) return Datum::null();
  const Declaration before = Declaration::of(frame[0].bytes());
  Declaration after{.standalone = before.standalone};
  if (!frame[1].is_null()) after.version = frame[1].bytes();
  if (frame[2].integer() != standalone_omitted) after.standalone = static_cast<Standalone>(frame[2].integer());
  Buffer& out = empty_buffer(frame);
  after.write(out);
  out.append(before.body);
  return result_of(frame, out);
}

Datum serialize(CallFrame& frame) {
  if (!frame[0].is_null() && frame[4].is_true()) {
    const Shape shape = frame[1].is_true() ? Shape::document : Shape::content;
    return Datum::of_bytes(concatenate(frame.arena(), {indented(frame.context(), frame[0].bytes(), shape)}));
  }
  if (!frame[0].is_null() && frame[1].is_true() && !is_document(frame).is_true())
    throw SqlError(SqlState::not_an_xml_document, "not an XML document");
  return frame[0];
}

/// Its rows come from a scan of its own, which evaluates a default only where one is needed.
Datum table_outside_from(CallFrame&) { throw SqlError(SqlState::syntax_error, "XMLTABLE must be an item of FROM"); }

constexpr Oid form_parameters[] = {oid::internal};

constexpr Builtin form(Intrinsic which, Datum (*call)(CallFrame&), Oid result = oid::xml) {
  return {.name = name_of(which),
          .result = result,
          .parameters = form_parameters,
          .strict = false,
          .intrinsic = which,
          .call = call};
}

constexpr auto functions =
    builtins(form(Intrinsic::xml_concat, concat), form(Intrinsic::xml_element, element),
             form(Intrinsic::xml_forest, forest), form(Intrinsic::xml_is_document, is_document, oid::boolean),
             form(Intrinsic::xml_parse, parse), form(Intrinsic::xml_pi, instruction), form(Intrinsic::xml_root, root),
             form(Intrinsic::xml_serialize, serialize, oid::text),
             form(Intrinsic::xml_table, table_outside_from, oid::record).stable(), function<concat_two>("xmlconcat2"),
             aggregate<Concatenation>("xmlagg"));

}  // namespace

extern constinit const Module form_module{.functions = functions};

}  // namespace pgwisp::xml
