#pragma once

#include "types/builtin.h"

/// The forms of SQL/XML are calls of built-ins that SQL cannot name. What the syntax says is in constant arguments,
/// here in capitals. Names are already escaped.
///
///     xml_concat       values...
///     xml_element      NAME, ATTRIBUTE_COUNT, (NAME, value)..., contents...
///     xml_forest       (NAME, value)...
///     xml_is_document  value
///     xml_parse        text, IS_DOCUMENT, PRESERVES_WHITESPACE
///     xml_pi           NAME [, text]
///     xml_root         value, version, STANDALONE
///     xml_serialize    value, IS_DOCUMENT, TYPE, TYPE_MODIFIER, INDENTS
///     xml_table        see `catalog/bound/xml_table.h`
namespace pgwisp::xml {

constexpr bool is_form(Intrinsic intrinsic) {
  return intrinsic >= Intrinsic::xml_concat && intrinsic <= Intrinsic::xml_table;
}

constexpr std::string_view name_of(Intrinsic form) {
  constexpr std::string_view names[] = {"xmlconcat", "xmlelement", "xmlforest",    "xmlisdocument", "xmlparse",
                                        "xmlpi",     "xmlroot",    "xmlserialize", "xmltable"};
  return names[static_cast<int>(form) - static_cast<int>(Intrinsic::xml_concat)];
}

/// XMLROOT's STANDALONE when the clause is left out; the others are those of `Standalone`.
inline constexpr int standalone_omitted = 3;

}  // namespace pgwisp::xml
