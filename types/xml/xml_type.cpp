#include "base/buffer.h"
#include "base/byte_reader.h"
#include "conversion/encoding.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/text/padded_char.h"
#include "types/text/strings.h"
#include "types/xml/declaration.h"
#include "types/xml/markup.h"
#include "types/xml/well_formed.h"
#include "types/xml/xpath.h"

// The xml type, its casts, and the functions that have no syntax of their own.
namespace pgwisp {
namespace xml {

extern const Module form_module;

namespace {

constexpr Oid xml_array = 143;

Datum input_xml(std::string_view text, const Io& io) {
  require_shape(io.context, text, default_shape(io.context));
  return Datum::of_bytes(text);
}

void output_xml(Buffer& out, Datum value, const Io&) { write_shown(out, value.bytes()); }

/// The binary form is in the encoding that it declares, whatever the client's is.
Datum receive_xml(ByteReader& in, const Io& io) {
  const std::string_view bytes = in.take_rest();
  const std::string_view ascii_start = bytes.substr(0, utf8::ascii_prefix_size(bytes));
  const std::string_view name = Declaration::of(ascii_start).encoding.value_or("UTF8");
  const Encoding* encoding = Encoding::find(name);
  if (encoding == nullptr) throw SqlError(SqlState::invalid_parameter_value, "invalid encoding name \"{}\"", name);
  return input_xml(encoding->decode(bytes, io.arena), io);
}

void send_xml(Buffer& out, Datum value, const Io& io) {
  const Encoding* encoding = io.context.formats().client_encoding;
  if (encoding == nullptr || encoding->passes_through()) return write_shown(out, value.bytes());
  const std::size_t start = out.size();
  write_shown(out, value.bytes(), encoding->name());
  encoding->encode_tail(out, start);
}

constexpr TypeOps xml_ops{
    .representation = oid::xml, .input = input_xml, .output = output_xml, .receive = receive_xml, .send = send_xml};

template <class String>
Xml of_string(CallFrame& frame, String text) {
  require_shape(frame.context(), text, default_shape(frame.context()));
  return text.view();
}

Xml of_padded(CallFrame& frame, PaddedChar text) { return of_string(frame, Text(text.padded(frame.arena()))); }

PaddedChar to_padded(Xml value) { return PaddedChar::of(value); }

Xml comment(Arena& arena, Text text) {
  if (text.find("--") != Text::npos || text.ends_with('-'))
    throw SqlError(SqlState::invalid_xml_comment, "invalid XML comment");
  return concatenate(arena, {"<!--", text, "-->"});
}

Xml text_node(Arena& arena, Text text) {
  Buffer out;
  for (std::size_t at = text.find_first_of("\"\r"); at != Text::npos; at = text.find_first_of("\"\r")) {
    check_interrupts();
    write_text(out, text.substr(0, at));
    out.append(text[at] == '"' ? "&quot;" : "&#13;");
    text.remove_prefix(at + 1);
  }
  write_text(out, text);
  return finished(arena, out);
}

template <Shape Wanted>
bool has_shape(CallFrame& frame, Text text) {
  return !find_fault(frame.context(), text, Wanted);
}

bool has_default_shape(CallFrame& frame, Text text) {
  return !find_fault(frame.context(), text, default_shape(frame.context()));
}

/// PostgreSQL has the function, and refuses every call of it.
bool validate(Xml, Text) { throw SqlError(SqlState::feature_not_supported, "xmlvalidate is not implemented"); }

std::vector<Namespace> namespaces_in(const Array& pairs) {
  if (!pairs.empty() && (pairs.rank() != 2 || pairs.dimension(1).length != 2)) {
    throw SqlError(SqlState::data_exception, "invalid array for XML namespace mapping")
        .detail("It must have two dimensions, with a prefix and a URI in each row.");
  }
  if (pairs.has_nulls()) throw SqlError(SqlState::null_value_not_allowed, "neither namespace name nor URI may be null");
  std::vector<Namespace> namespaces;
  for (std::size_t index = 0; index < pairs.size(); index += 2) {
    check_interrupts();
    namespaces.push_back({std::string(pairs[index].bytes()), std::string(pairs[index + 1].bytes())});
  }
  return namespaces;
}

DatumOf<xml_array> xpath(CallFrame& frame, Text path, Xml document) {
  return {find_all(frame.context(), frame.arena(), {document, std::string(path)})};
}

DatumOf<xml_array> xpath_with(CallFrame& frame, Text path, Xml document, TextArray namespaces) {
  return {find_all(frame.context(), frame.arena(), {document, std::string(path), namespaces_in(namespaces)})};
}

bool exists(CallFrame& frame, Text path, Xml document) {
  return finds_any(frame.context(), {document, std::string(path)});
}

bool exists_with(CallFrame& frame, Text path, Xml document, TextArray namespaces) {
  return finds_any(frame.context(), {document, std::string(path), namespaces_in(namespaces)});
}

constexpr std::array types{Type{.oid = oid::xml, .name = "xml", .array = xml_array, .ops = &xml_ops}};

constexpr auto functions =
    builtins(function<of_string<Text>>("xml").stable().as_cast(CastContext::explicit_only),
             function<of_string<Varchar>>("xml").stable().as_cast(CastContext::explicit_only),
             function<of_padded>("xml").stable().as_cast(CastContext::explicit_only),
             function<to_padded>("bpchar").as_cast(CastContext::assignment), function<comment>("xmlcomment"),
             function<text_node>("xmltext"), function<has_default_shape>("xml_is_well_formed").stable(),
             function<has_shape<Shape::document>>("xml_is_well_formed_document"),
             function<has_shape<Shape::content>>("xml_is_well_formed_content"), function<validate>("xmlvalidate"),
             function<xpath>("xpath"), function<xpath_with>("xpath"), function<exists>("xmlexists"),
             function<exists>("xpath_exists"), function<exists_with>("xpath_exists"));

constexpr std::array relabel_casts{RelabelCast{oid::xml, oid::text, CastContext::assignment},
                                   RelabelCast{oid::xml, oid::varchar, CastContext::assignment}};

constexpr Module type_module{.types = types, .functions = functions, .relabel_casts = relabel_casts};

}  // namespace
}  // namespace xml

Family xml_family() {
  static constexpr std::array modules{&xml::type_module, &xml::form_module};
  return modules;
}

}  // namespace pgwisp
