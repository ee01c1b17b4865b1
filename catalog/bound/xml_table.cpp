#include "catalog/bound/xml_table.h"

namespace pgwisp::bound {
namespace {

enum XmlColumnFlag : std::uint8_t { xml_ordinality = 1, xml_not_null = 2, xml_has_path = 4, xml_has_default = 8 };

}  // namespace

ExprList XmlTable::to_args() const {
  const auto number = [](std::int64_t value) { return make_constant(Datum::of_integer(value), {oid::int4}); };
  const auto word = [](std::string_view text) { return make_constant(Datum::of_bytes(text), {oid::name}); };
  ExprList args{row_path, document, number(std::ssize(namespaces))};
  for (const Namespace& each : namespaces) args.insert(args.end(), {word(each.prefix), each.uri});
  for (const Column& column : columns) {
    const int flags = (column.is_ordinality ? xml_ordinality : 0) | (column.not_null ? xml_not_null : 0) |
                      (column.path ? xml_has_path : 0) | (column.default_value ? xml_has_default : 0);
    args.insert(args.end(), {word(column.name), make_constant(Datum::null(), column.type), number(flags)});
    if (column.path) args.push_back(column.path);
    if (column.default_value) args.push_back(column.default_value);
  }
  return args;
}

XmlTable XmlTable::from_args(const ExprList& args) {
  auto next = args.begin();
  const auto take_constant = [&] { return (*next++)->as<Constant>()->value.get(); };
  XmlTable table;
  table.row_path = *next++;
  table.document = *next++;
  table.namespaces.resize(take_constant().integer());
  for (Namespace& each : table.namespaces) {
    each.prefix = take_constant().bytes();
    each.uri = *next++;
  }
  while (next != args.end()) {
    Column& column = table.columns.emplace_back();
    column.name = take_constant().bytes();
    column.type = (*next++)->type;
    const std::int64_t flags = take_constant().integer();
    column.is_ordinality = (flags & xml_ordinality) != 0;
    column.not_null = (flags & xml_not_null) != 0;
    if ((flags & xml_has_path) != 0) column.path = *next++;
    if ((flags & xml_has_default) != 0) column.default_value = *next++;
  }
  return table;
}

}  // namespace pgwisp::bound
